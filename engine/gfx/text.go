package gfx

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Align says which part of a line of text lies at the x that it is drawn at.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Center
	Right
)

// capitalMiddle is how far above the baseline the middle of a capital lies, as a share of the text's size.
const capitalMiddle = 0.36

// TextStyle says how text looks.
type TextStyle struct {
	Font Font
	// Size is the font's em, in canvas units. Each size is rasterised anew: animate with [Canvas.Scale] instead.
	Size  float32
	Color Color
	Align Align
	// Spacing is added between characters, in canvas units.
	Spacing float32
	// MaxWidth, if not zero, cuts a longer line short with an ellipsis.
	MaxWidth float32
}

// Text draws one line with the middle of its capitals at y, and returns its width. Control characters are skipped.
// The text is not kept, so passing string(buffer) of up to 32 bytes allocates nothing.
func (c *Canvas) Text(text string, x, y float32, style TextStyle) float32 {
	width, tail := c.TextWidth(text, style), ""
	if style.MaxWidth > 0 && width > style.MaxWidth+0.5 {
		tail = "…"
		text = text[:c.TextFit(text, style.MaxWidth-c.TextWidth(tail, style), style)]
		width = c.TextWidth(text, style) + c.TextWidth(tail, style)
	}
	x -= width * float32(style.Align) / 2
	y += style.Size * capitalMiddle
	c.drawGlyphs(tail, c.drawGlyphs(text, x, y, &style), y, &style)
	return width
}

func (c *Canvas) drawGlyphs(text string, x, baseline float32, style *TextStyle) (endX float32) {
	wanted := style.Size * c.scale
	pixels := min(max(round(wanted), 1), largestGlyphPixels)
	// Unless the text is stretched or turned, texels land exactly on pixels.
	sharp := abs(pixels-wanted) <= 0.5 && c.matrix.a == c.scale && c.matrix.d == c.scale
	for _, char := range text {
		if unicode.IsControl(char) {
			continue
		}
		if g := c.glyphs.glyph(c, glyphKey{char, uint16(style.Font), uint16(pixels)}); g.source.W > 0 {
			unit := style.Size / pixels
			m := c.matrix.times(matrix{a: unit, d: unit, x: x, y: baseline})
			if sharp {
				m = matrix{a: 1, d: 1, x: round(m.x), y: round(m.y)}
			}
			c.use(c.glyphs.texture)
			c.quad(&m, Rect{g.offset.X, g.offset.Y, g.source.W, g.source.H}, g.source, style.Color)
		}
		x += c.advance(char, style)
	}
	return x
}

func (c *Canvas) advance(char rune, style *TextStyle) float32 {
	if unicode.IsControl(char) {
		return 0
	}
	return c.glyphs.advance(style.Font, char)*style.Size + style.Spacing
}

// TextWidth returns the width of one line, whatever the style's MaxWidth.
func (c *Canvas) TextWidth(text string, style TextStyle) (width float32) {
	for _, char := range text {
		width += c.advance(char, &style)
	}
	return width
}

// TextFit returns how many bytes of text, in whole characters, fit in width.
func (c *Canvas) TextFit(text string, width float32, style TextStyle) int {
	for i, char := range text {
		width -= c.advance(char, &style)
		if width < -0.01 {
			return i
		}
	}
	return len(text)
}

// WrapText splits off the first line of text that fits in width, at a newline or a space if there is one.
func (c *Canvas) WrapText(text string, width float32, style TextStyle) (line, rest string) {
	_, first := utf8.DecodeRuneInString(text)
	end := max(c.TextFit(text, width, style), first)
	reach := text[:min(end+1, len(text))]
	if i := strings.IndexByte(reach, '\n'); i >= 0 {
		return text[:i], text[i+1:]
	}
	if i := strings.LastIndexByte(reach, ' '); i > 0 && end < len(text) {
		return text[:i], text[i+1:]
	}
	return text[:end], text[end:]
}
