package ui

import (
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
)

const tabHeight, tabGap = 60, 8

// Tabs is a strip of titles above the selected one's page.
type Tabs struct {
	Element
	Titles []string
	// Pages has a widget for each title, or is empty for a bare strip.
	Pages    []Widget
	Selected int
	OnChange func(selected int)

	page gfx.Rect
}

func (t *Tabs) measure(u *UI, width float32) float32 {
	if t.Selected >= len(t.Pages) {
		return tabHeight
	}
	return tabHeight + 2*defaultGap + heightOf(u, t.Pages[t.Selected], width)
}

// arrange shrinks the bounds to the strip, which is all that takes focus and clicks.
func (t *Tabs) arrange(p placer) {
	t.page = t.bounds
	t.page.Y, t.page.H = t.page.Y+tabHeight+2*defaultGap, t.page.H-tabHeight-2*defaultGap
	t.bounds.H, t.visible.H = tabHeight, min(t.visible.H, tabHeight)
	if t.Selected < len(t.Pages) {
		p.place(t.Pages[t.Selected], t.page)
	}
}

func (t *Tabs) tab(i int) gfx.Rect {
	pitch := (t.bounds.W + tabGap) / float32(len(t.Titles))
	return gfx.Rect{X: t.bounds.X + float32(i)*pitch, Y: t.bounds.Y, W: pitch - tabGap, H: tabHeight}
}

func (t *Tabs) open(s *Screen, i int) {
	if count := len(t.Titles); count > 0 && (i+count)%count != t.Selected {
		t.Selected = (i + count) % count
		s.cue(CueMove)
		tell(t.OnChange, t.Selected)
	}
}

func (t *Tabs) obey(s *Screen, cmd command) bool {
	if cmd.step() != 0 {
		t.open(s, t.Selected+cmd.step())
	}
	return cmd.step() != 0
}

func (t *Tabs) overhear(s *Screen, cmd command) bool {
	return !t.state.Disabled && (cmd == nextTab && t.obey(s, right) || cmd == previousTab && t.obey(s, left))
}

func (t *Tabs) point(s *Screen, e input.MouseEvent) {
	for i := range t.Titles {
		if e.Down && t.tab(i).Contains(e.X, e.Y) {
			t.open(s, i)
		}
	}
}

// titleSize returns one size for all the titles: that at which the longest fits, unless that is much the smaller.
func (t *Tabs) titleSize(u *UI, padding float32) float32 {
	style, share := gfx.TextStyle{Font: u.Theme.StrongFont, Size: u.scaled(textSize - 2)}, float32(1)
	for i, title := range t.Titles {
		share = min(share, (t.tab(i).W-2*padding)/max(u.app.Canvas.TextWidth(title, style), 1))
	}
	return style.Size * max(share, 0.65)
}

func (t *Tabs) draw(u *UI) {
	padding := 8 * u.widening()
	size := t.titleSize(u, padding)
	for i, title := range t.Titles {
		area, style := t.tab(i), gfx.TextStyle{Font: u.Theme.Font, Size: size, Color: u.Theme.Muted}
		state := State{Disabled: t.state.Disabled, Hovered: t.state.Hovered && area.Contains(u.app.Input.Mouse())}
		if i == t.Selected {
			state.Selected, state.Focused, state.Glow = true, t.state.Focused, t.state.Glow
			style.Font, style.Color = u.Theme.StrongFont, u.Theme.Text
		}
		u.box(PartTab, area, state)
		u.line(title, area.Inset(padding, 0), style, gfx.Center)
	}
	if t.Selected < len(t.Pages) {
		drawAll(u, t.Pages[t.Selected])
	}
}
