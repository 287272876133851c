//go:build !js

package typeset

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/mullion/mullion/internal/testenv"
)

func TestNoFrameWaitsForTheSystemsFonts(t *testing.T) {
	folder, slowDisk := t.TempDir(), make(chan struct{})
	font := testenv.Font(t, "truetype/noto/NotoSansArabic-Regular.ttf")
	for name, data := range map[string][]byte{"Good.TTF": font, "cut.ttf": font[:2000], "empty.otf": nil} {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	s := &Setter{System: InBackground}
	s.system.catalog = &catalog{folders: func() []string {
		<-slowDisk
		return []string{folder, filepath.Join(folder, "none")}
	}}
	frame := func() []Cluster {
		s.Poll()
		return s.Set("aب山", "", regular).Clusters
	}
	for range 3 {
		if line := frame(); line[0].Face != s.Face(regular) || line[1].Face != s.system.pending {
			t.Fatal("the letter is not blank while its font is looked for")
		}
	}
	close(slowDisk)
	for frame()[1].Face == s.system.pending {
		runtime.Gosched()
	}
	if line := frame(); !line[1].Face.has('ب') || line[2].Face != s.Face(regular) || s.system.searching != nil {
		t.Error("the font that has the letter is not used, or the search for the other goes on")
	}
}

func TestTheCacheIsBoundedAndKeepsWhatIsInUse(t *testing.T) {
	s := &Setter{}
	kept := s.Set("山", "", regular)
	for char := range rune(1500) {
		s.Set(strings.Repeat("a", 200)+string('一'+char), "", regular)
		if s.Set("山", "", regular) != kept {
			t.Fatal("a line in use was set anew")
		}
	}
	if lines := len(s.recent) + len(s.older); lines > 2*generationBytes/200 {
		t.Errorf("%d lines are kept", lines)
	}
}
