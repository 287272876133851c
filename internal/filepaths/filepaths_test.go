package filepaths_test

import (
	"errors"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mullion/mullion/internal/filepaths"
)

func TestAPathIsFoundAsWindowsWouldFindIt(t *testing.T) {
	files := fstest.MapFS{"Art/Hero.png": {}, "Art/a.png": {}, "Art/A.png": {}, "maps/one.tmx": {}}
	for written, want := range map[string]string{
		"one.tmx": "maps/one.tmx", `..\art\HERO.PNG`: "Art/Hero.png", "./../art//a.png": "Art/a.png", "../art/A.png": "Art/A.png",
	} {
		if got, err := filepaths.Resolve(files, "maps", written); got != want {
			t.Errorf("%s is %q (%v), want %s", written, got, err, want)
		}
	}
	if _, err := filepaths.Resolve(files, "maps", "two.tmx"); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "maps/two.tmx") {
		t.Errorf("a missing file gives %v", err)
	}
}

func TestAPathCannotLeave(t *testing.T) {
	for written, want := range map[string]string{
		"../../x": "leaves", `a\..\..\..\x`: "leaves", "/x": "absolute", `C:\x`: "absolute", `\\host\x`: "absolute",
		"file:///x": "absolute", "a\x1b": "control", strings.Repeat("a", 5000): "limit",
	} {
		if _, err := filepaths.Join("maps", written); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q gives %v, want %s", written, err, want)
		}
	}
}

func TestReadRefusesWhatIsLargeOrNoFile(t *testing.T) {
	files := fstest.MapFS{"fits": {Data: make([]byte, 1<<20)}, "large": {Data: make([]byte, 1<<20+1)}, "pipe": {Mode: fs.ModeNamedPipe}}
	if content, err := filepaths.Read(files, "fits", 1<<20); len(content) != 1<<20 {
		t.Error(err)
	}
	for name, want := range map[string]string{"large": "large is over the limit of 1 MiB", "pipe": "pipe is not a regular file"} {
		if _, err := filepaths.Read(files, name, 1<<20); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
