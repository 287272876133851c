package ui

import "github.com/mullion/mullion/engine/gfx"

// LogLine is something said, or, with no Speaker, something that happened.
type LogLine struct {
	Speaker, Text string
	// Color is that of the speaker's name; the theme's accent if zero.
	Color gfx.Color
}

// Log shows a conversation with its newest line at the bottom. The wheel, Page Up and Down, and the triggers
// scroll it without taking the focus. Give it a Height, or let it Grow.
type Log struct {
	Element
	Lines []LogLine
	// Empty is shown when there are no lines.
	Empty string
	// Bare leaves out the background, for use over a game.
	Bare bool
	// OnTop is called when the player scrolls to the oldest line.
	OnTop func()

	window scrollWindow
	// back is how far the view is from the newest line.
	back float32
}

func (*Log) measure(*UI, float32) float32 { return 4 * controlHeight }

func (l *Log) scrollBy(distance float32) {
	limit := max(l.window.total-l.window.shown, 0)
	l.back = min(max(l.back-distance, 0), limit)
	if l.back == limit && distance < 0 {
		call(l.OnTop)
	}
}

func (l *Log) overhear(_ *Screen, cmd command) bool {
	switch cmd {
	case pageUp:
		l.scrollBy(-l.window.shown * 0.8)
	case pageDown:
		l.scrollBy(l.window.shown * 0.8)
	default:
		return false
	}
	return true
}

func (l *Log) draw(u *UI) {
	c, area := u.app.Canvas, l.bounds.Inset(textPadding, 14)
	if !l.Bare {
		u.box(PartField, l.bounds, State{})
	}
	if len(l.Lines) == 0 {
		(&List{Empty: l.Empty}).drawEmpty(u, area)
	}
	c.Save()
	c.Clip(area.Inset(-haloMargin, 0))
	total := float32(0)
	for i := len(l.Lines) - 1; i >= 0; i-- {
		height := l.line(u, l.Lines[i], area, false)
		total += height
		if top := area.Y + area.H + l.back - total; top+height > area.Y && top < area.Y+area.H {
			l.line(u, l.Lines[i], gfx.Rect{X: area.X, Y: top, W: area.W}, true)
		}
	}
	c.Restore()
	l.back = min(l.back, max(total-area.H, 0))
	l.window = scrollWindow{offset: total - area.H - l.back, shown: area.H, total: total}
	if !l.Bare {
		l.window.draw(u, l.bounds.Inset(listPadding, listPadding))
	}
}

// line returns the height of a line at the area's width, and draws it there if asked. The text hangs beside the
// name, so that no message can pass for the start of someone else's.
func (l *Log) line(u *UI, line LogLine, area gfx.Rect, draw bool) float32 {
	const size, gap = smallTextSize + 2, 14
	c, style, name := u.app.Canvas, u.style(size, u.Theme.Muted), u.style(size, line.Color)
	name.Font = u.Theme.StrongFont
	var indent float32
	if line.Speaker != "" {
		style.Color, indent = u.Theme.Text, min(c.TextWidth(line.Speaker, name), area.W/2)+gap
	}
	text := gfx.Rect{X: area.X + indent, Y: area.Y, W: area.W - indent}
	height := max(u.paragraph(line.Text, text, style, false), lineHeight(style))
	if !draw {
		return height + 4
	}
	if l.Bare {
		shade := gfx.Rect{X: area.X, Y: area.Y, W: min(indent+c.TextWidth(line.Text, style), area.W), H: height}
		c.RoundRect(shade.Inset(-haloMargin, 0), haloMargin, gfx.Color{A: 0.55}, gfx.Color{A: 0.55})
	}
	if name.Color == (gfx.Color{}) {
		name.Color = u.Theme.Accent
	}
	u.line(line.Speaker, gfx.Rect{X: area.X, Y: area.Y, W: indent - gap, H: lineHeight(name)}, name, gfx.Left)
	u.paragraph(line.Text, text, style, true)
	return height + 4
}
