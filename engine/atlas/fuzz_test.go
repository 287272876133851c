package atlas_test

import (
	"strings"
	"testing"

	"github.com/mullion/mullion/engine/atlas"
)

// A malformed drawing may panic, but only with a message that names it.
func FuzzTrace(f *testing.F) {
	f.Add("M 0,0 10 0 L 5 5 Q 1 2 3 4 C 1 2 3 4 5 6 Z M 1 1")
	f.Fuzz(func(t *testing.T, drawing string) {
		defer func() {
			if cause := recover(); cause != nil {
				if message, _ := cause.(string); !strings.HasPrefix(message, "atlas.Trace: ") {
					t.Errorf("%q: %v", drawing, cause)
				}
			}
		}()
		if lines := len(atlas.Trace(drawing)); lines != strings.Count(drawing, "M") {
			t.Errorf("%q has %d lines", drawing, lines)
		}
	})
}
