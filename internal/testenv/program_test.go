package testenv_test

import (
	"errors"
	"testing"

	"github.com/mullion/mullion/internal/testenv"
)

// verdict notes how a test would have ended.
type verdict struct {
	testing.TB
	ended string
}

func (v *verdict) Fatalf(string, ...any) { v.ended = "failed" }
func (v *verdict) Skipf(string, ...any)  { v.ended = "skipped" }

func TestWhatIsMissingSkipsOnALaptopAndFailsInCI(t *testing.T) {
	for _, c := range []struct {
		ci      string
		missing error
		want    string
	}{
		{"", nil, ""},
		{"true", nil, ""},
		{"", errors.New("no abacus"), "skipped"},
		{"true", errors.New("no abacus"), "failed"},
	} {
		t.Setenv("CI", c.ci)
		got := &verdict{TB: t}
		testenv.Need(got, c.missing)
		if got.ended != c.want {
			t.Errorf("with CI=%q and %v: got %q, want %q", c.ci, c.missing, got.ended, c.want)
		}
	}
}
