package asset

import (
	"fmt"
	"io/fs"

	"golang.org/x/image/font/gofont/gomedium"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/internal/filewatch"
	"github.com/mullion/mullion/internal/private/hook"
)

var replaceFont = hook.ReplaceFont.(func(*gfx.Canvas, gfx.Font, []byte, gfx.FontOptions) error)

const maxFontBytes = 64 << 20

type font struct {
	name    string
	options gfx.FontOptions
	canvas  *gfx.Canvas
	// number is [gfx.Regular] if the canvas had no room.
	number gfx.Font
	watch  *filewatch.Watch
	err    error
}

// Font adds a TrueType or OpenType file, or the first font of a collection, to the canvas. Text in other fonts then takes
// from it the characters that they lack. A font that cannot be loaded looks like [gfx.Regular].
func (l *Library) Font(c *gfx.Canvas, name string) gfx.Font {
	return l.FontWith(c, name, gfx.FontOptions{})
}

// FontWith is [Library.Font] with options, as for a pixel font.
func (l *Library) FontWith(c *gfx.Canvas, name string, options gfx.FontOptions) gfx.Font {
	for _, f := range l.fonts {
		if f.name == name && f.options == options {
			return f.number
		}
	}
	f := &font{name: name, options: options, canvas: c, watch: filewatch.New(l.stat, name)}
	l.fonts = append(l.fonts, f)
	// The stand-in gives the font a number of its own, which a file that is mended later can take over.
	f.number, f.err = c.AddFont(gomedium.TTF)
	f.read(l.files)
	return f.number
}

func (f *font) read(files fs.FS) {
	if f.number == gfx.Regular {
		return
	}
	var data []byte
	data, f.err = readFile(files, f.name, maxFontBytes)
	if f.err != nil {
		return
	}
	if err := replaceFont(f.canvas, f.number, data, f.options); err != nil {
		f.err = fmt.Errorf("%s is not a usable TrueType or OpenType file: %w", f.name, err)
	}
}
