package asset_test

import (
	"testing"
	"testing/fstest"
	"time"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/mullion/mullion/engine/asset"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/internal/pixelfont"
)

func TestASavedFontReloadsIntoTheFontThatAGameHolds(t *testing.T) {
	files, e := fstest.MapFS{}, newEasel()
	art := asset.NewLibrary(files, gfx.Nearest)
	style := gfx.TextStyle{Font: art.Font(e.Canvas, `Fonts\A.ttf`), Size: 100}
	expectError(t, art.Err(), "A.ttf")
	var modified time.Time
	save := func(data []byte, ems float32) error {
		t.Helper()
		modified = modified.Add(time.Second)
		files["fonts/a.ttf"] = &fstest.MapFile{Data: data, ModTime: modified}
		_ = art.Reload(time.Second)
		err := art.Reload(time.Second)
		// The second text is shaped, and so comes from the cache of lines.
		for _, text := range []string{"i", "i\u200b"} {
			if width := e.TextWidth(text, style); int(width) != int(100*ems) || art.Reload(time.Second) != nil {
				t.Errorf("%+q is %v wide, want %v", text, width, 100*ems)
			}
		}
		return err
	}
	if err := save(gomono.TTF, 0.6); err != nil || art.Err() != nil {
		t.Error(err, art.Err())
	}
	expectError(t, save(gomono.TTF[:5000], 0.6), "A.ttf", "cut short")
	expectError(t, save(make([]byte, 64<<20+1), 0.6), "a.ttf")
	if err := save(pixelfont.TTF(), 1); err != nil || art.Err() != nil {
		t.Error(err, art.Err())
	}
}
