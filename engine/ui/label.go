package ui

import (
	"cmp"

	"github.com/mullion/mullion/engine/gfx"
)

// Tone picks one of the theme's colours for text.
type Tone uint8

// The tones.
const (
	Plain Tone = iota
	Muted
	Accent
	Good
	Bad
)

func (t Tone) color(theme *Theme) gfx.Color {
	return [...]gfx.Color{theme.Text, theme.Muted, theme.Accent, theme.Good, theme.Bad}[t]
}

// Label is text, wrapped to its width and centred in its height. It shrinks if that is too low.
type Label struct {
	Element
	Text  string
	Tone  Tone
	Align gfx.Align
	// Size is that of running text if zero. It is scaled by [Theme.Scaled].
	Size   float32
	Strong bool
}

// Note returns a small, muted label.
func Note(text string) *Label { return &Label{Text: text, Tone: Muted, Size: smallTextSize} }

func (l *Label) style(u *UI, width, share float32) gfx.TextStyle {
	style := u.style(cmp.Or(l.Size, textSize)*share, l.Tone.color(u.Theme))
	style.Align = l.Align
	if l.Strong {
		style.Font = u.Theme.StrongFont
	}
	return u.keepingWords(l.Text, width, style)
}

func (l *Label) measure(u *UI, width float32) float32 {
	return u.paragraph(l.Text, gfx.Rect{W: width}, l.style(u, width, u.shrunk()), false)
}

func (l *Label) draw(u *UI) {
	style, area := u.block(l.Text, l.bounds, l.style(u, l.bounds.W, l.share))
	u.paragraph(l.Text, area, style, true)
}

// Heading is a title, drawn by the theme at the widget's height.
type Heading struct {
	Element
	Text  string
	Align gfx.Align
}

func (h *Heading) measure(*UI, float32) float32 { return 84 }

func (h *Heading) draw(u *UI) { u.Theme.Heading(u.app.Canvas, h.Text, h.bounds, h.Align) }

// Custom is an area that the game draws itself. Give it a Height, or let it Grow.
type Custom struct {
	Element
	Paint func(c *gfx.Canvas, area gfx.Rect)
}

func (*Custom) measure(*UI, float32) float32 { return 0 }

func (w *Custom) draw(u *UI) {
	if w.Paint != nil {
		w.Paint(u.app.Canvas, w.bounds)
	}
}
