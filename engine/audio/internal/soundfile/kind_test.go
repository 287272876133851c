package soundfile_test

import (
	"os"
	"strings"
	"testing"

	"github.com/mullion/mullion/engine/audio/internal/soundfile"
)

func TestAKindThatIsNotLinkedNamesItsImport(t *testing.T) {
	for name, pkg := range map[string]string{"mono-8000.ogg": "ogg", "stereo-44100.mp3": "mp3", "mono-48000.mp3": "mp3"} {
		_, err := soundfile.Open(os.DirFS("../../testdata"), name)
		want := `add import _ "github.com/mullion/mullion/engine/audio/` + pkg + `"`
		if err == nil || !strings.HasPrefix(err.Error(), name) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
