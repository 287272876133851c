package mapview

import (
	"math"
	"strings"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/tilemap/internal/tiled"
)

const maxGlyphPixels = 128

// The measures of a line of text, as parts of its size.
const (
	lineHeight     = 1.17
	capitalsMiddle = 0.57
	underlineTop   = 1.0
	strikeOutTop   = 0.62
	ruleThickness  = 0.07
)

// drawText uses the canvas's own font, whichever the map names.
func drawText(f *frame, o *tiled.Object, at point) {
	c, text := f.canvas, o.Text
	// Glyphs are made for the zoom, in steps of two, so that they are sharp and come in few sizes.
	pixelsPerUnit := min(math.Sqrt(math.Abs(f.toPixels.Determinant())), maxGlyphPixels/float64(text.Size))
	zoom := math.Exp2(math.Round(math.Log2(pixelsPerUnit / float64(c.PixelsPerUnit()))))
	size := toPoint(o.Size.Times(point{X: zoom, Y: zoom}))
	style := gfx.TextStyle{Size: float32(float64(text.Size) * zoom), Color: toColor(text.Color).Fade(f.opacity * float32(o.Opacity))}
	if text.Bold {
		style.Font = gfx.Bold
	}
	split := func(words string) (line, rest string) {
		if text.Wrap {
			return c.WrapText(words, size.X, style)
		}
		line, rest, _ = strings.Cut(words, "\n")
		return line, rest
	}
	c.Save()
	defer c.Restore()
	c.Translate(float32(at.X), float32(at.Y))
	c.Rotate(float32(o.Degrees * math.Pi / 180))
	c.Scale(float32(1/zoom), float32(1/zoom))
	if math.Mod(o.Degrees, 90) == 0 && size.X > 0 && size.Y > 0 { // a clip cannot be turned
		c.Clip(gfx.Rect{W: size.X, H: size.Y})
	}
	var height float32
	for rest := text.Words; rest != ""; height += lineHeight * style.Size {
		_, rest = split(rest)
	}
	y := (size.Y - height) * float32(text.Anchor.Y)
	for rest := text.Words; rest != ""; y += lineHeight * style.Size {
		var line string
		line, rest = split(rest)
		width := c.TextWidth(line, style)
		x := (size.X - width) * float32(text.Anchor.X)
		c.Text(line, x, y+capitalsMiddle*style.Size, style)
		if text.Underline {
			c.Rect(gfx.Rect{X: x, Y: y + underlineTop*style.Size, W: width, H: ruleThickness * style.Size}, style.Color)
		}
		if text.StrikeOut {
			c.Rect(gfx.Rect{X: x, Y: y + strikeOutTop*style.Size, W: width, H: ruleThickness * style.Size}, style.Color)
		}
	}
}
