package ui

import (
	"cmp"
	"unicode"
	"unicode/utf8"

	"github.com/mullion/mullion/engine/gfx"
)

// Text that has no room is made smaller, by shrinkStep at a time, down to leastShare of its size.
const shrinkStep, leastShare = 0.92, 0.3

// scaled is the one place where widgets learn how large text is.
func (u *UI) scaled(size float32) float32 {
	if u.onPhone {
		size *= phoneTextScale
	}
	return u.Theme.Scaled(size)
}

// style returns running text of a size that was chosen for the default theme.
func (u *UI) style(size float32, color gfx.Color) gfx.TextStyle {
	return gfx.TextStyle{Font: u.Theme.Font, Size: u.scaled(size), Color: color}
}

// controlStyle is the style of the text on a control.
func (u *UI) controlStyle(state State) gfx.TextStyle {
	if state.Disabled {
		return u.style(textSize, u.Theme.Muted.Fade(0.6))
	}
	return u.style(textSize, u.Theme.Text)
}

// controlHeight is that of a control with one line.
func (u *UI) controlHeight() float32 {
	if u.onPhone {
		return max(controlHeight, max(phoneControlHeight, 1.5*u.scaled(textSize))*u.shrunk())
	}
	return max(controlHeight, 1.5*u.scaled(textSize)*u.shrunk())
}

// shrunk returns the share of its size that text has in what is being laid out.
func (u *UI) shrunk() float32 { return cmp.Or(u.share, 1) }

// widening returns how much wider the theme's text is than the default's, from 1 to 1.6.
func (u *UI) widening() float32 {
	const sample, usualWidth = "Start the next match", 10 * textSize
	return min(max(u.app.Canvas.TextWidth(sample, u.style(textSize, gfx.Color{}))/usualWidth, 1), 1.6)
}

// line draws text within area, on one line if it can.
func (u *UI) line(text string, area gfx.Rect, style gfx.TextStyle, align gfx.Align) float32 {
	style.Align = align
	return u.app.Canvas.TextIn(text, area, style)
}

func lineHeight(style gfx.TextStyle) float32 { return style.Size * 1.4 }

// paragraph returns the height of text wrapped to the area's width, and draws it there if asked.
func (u *UI) paragraph(text string, area gfx.Rect, style gfx.TextStyle, draw bool) (height float32) {
	for text != "" {
		var line string
		line, text = u.app.Canvas.WrapText(text, area.W, style)
		if draw {
			x, y := anchor(gfx.Rect{X: area.X, Y: area.Y + height, W: area.W, H: lineHeight(style)}, style.Align)
			u.app.Canvas.Text(line, x, y, style)
		}
		height += lineHeight(style)
	}
	return height
}

// keepingWords returns the style, made up to half as large if a word would otherwise be broken.
func (u *UI) keepingWords(text string, width float32, style gfx.TextStyle) gfx.TextStyle {
	for tried := style; tried.Size > style.Size/2; tried.Size *= shrinkStep {
		if !u.breaksWord(text, width, tried) {
			return tried
		}
	}
	return style
}

func (u *UI) breaksWord(text string, width float32, style gfx.TextStyle) bool {
	for text != "" {
		line, rest := u.app.Canvas.WrapText(text, width, style)
		last, _ := utf8.DecodeLastRuneInString(line)
		if rest != "" && len(line)+len(rest) == len(text) && unicode.In(last, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Nd) {
			return true
		}
		text = rest
	}
	return false
}

// block returns the style in which wrapped text fits an area, and the part of the area that it then takes.
func (u *UI) block(text string, area gfx.Rect, style gfx.TextStyle) (gfx.TextStyle, gfx.Rect) {
	for least := style.Size * leastShare; ; style.Size *= shrinkStep {
		height := u.paragraph(text, area, style, false)
		if spare := lineHeight(style) - style.Size; height-spare <= area.H || style.Size <= least {
			return style, area.Inset(0, (area.H-height)/2)
		}
	}
}
