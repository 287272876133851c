package text_test

import (
	"testing"

	"github.com/mullion/mullion/net/internal/service/hub/text"
)

func TestALineKeepsItsMarksAndJoiners(t *testing.T) {
	for _, typed := range []string{"はい", "よろしく、葛\U000E0100城さん！", "مَرْحَبًا بِكُمْ", "می\u200Cخواهم", "नमस्ते लक्\u200Dष्मी", "👩\u200D👩\u200D👧"} {
		if got, err := text.Line("A message", typed, 1, 256); got != typed || err != nil {
			t.Errorf("%+q became %+q, %v", typed, got, err)
		}
	}
}
