package gfx

import (
	"fmt"

	"github.com/mullion/mullion/engine/gfx/internal/typeset"
	"github.com/mullion/mullion/internal/private/hook"
)

// Font is a typeface of a canvas. A character that it lacks is taken from the fonts that have been added, in their
// order, then from the built-in ones, and then from the system's. If none has it, it is drawn as a box.
//
// Bold text tries the bold fonts first. The system's fonts are searched in the background when first needed, and the
// character is blank until then. Nothing is written to disk. In a browser, the browser draws the word.
type Font uint8

// The built-in fonts cover Latin, Greek and Cyrillic.
const (
	Regular Font = iota
	Bold
	SmallCaps
	Mono
)

// FontOptions say how a font file is used.
type FontOptions struct {
	// Pixels marks a pixel font, and is the size at which it was designed, such as 8. Its text then takes a near size
	// at which each of its pixels covers whole pixels of the window, and is not smoothed.
	// So its width can change with the window. Turned or stretched, it is smoothed.
	Pixels int
	// Index picks a face of a collection, counting from 0.
	Index int
}

// systemFontsChooser is a [Window] whose pictures must not depend on the machine or on timing, as in a test. On any other,
// the system's fonts are searched in the background, and a character stays blank for the few frames that this takes.
type systemFontsChooser interface {
	// UsesSystemFonts reports whether text may fall back on the system's fonts. If so, drawing waits for them.
	UsesSystemFonts() bool
}

func systemFontUse(window Window) typeset.SystemUse {
	switch chooser, chooses := window.(systemFontsChooser); {
	case !chooses:
		return typeset.InBackground
	case chooser.UsesSystemFonts():
		return typeset.Waiting
	default:
		return typeset.Never
	}
}

// AddFont makes a TrueType or OpenType font, or the first of a collection, available on this canvas.
func (c *Canvas) AddFont(data []byte) (Font, error) { return c.AddFontWith(data, FontOptions{}) }

// AddFontWith is [Canvas.AddFont] with options.
func (c *Canvas) AddFontWith(data []byte, options FontOptions) (Font, error) {
	number, err := c.setter.Add(data, options.internal())
	if err != nil {
		return Regular, fmt.Errorf("read font: %w", err)
	}
	return Font(number), nil
}

func init() { hook.ReplaceFont = (*Canvas).replaceFont }

// replaceFont gives a font of this canvas, which may be a built-in one, another file. If that fails, nothing changes.
func (c *Canvas) replaceFont(font Font, data []byte, options FontOptions) error {
	c.setter.Face(uint8(font)) // panics for a font of another canvas
	if err := c.setter.Replace(uint8(font), data, options.internal()); err != nil {
		return fmt.Errorf("read font: %w", err)
	}
	return nil
}

func (o FontOptions) internal() typeset.Options {
	if o.Pixels < 0 || o.Pixels > largestGlyphPixels {
		panic(fmt.Sprintf("gfx: FontOptions.Pixels is %d; give the size that the font was designed at, such as 8", o.Pixels))
	}
	return typeset.Options{Index: o.Index, Grid: o.Pixels}
}
