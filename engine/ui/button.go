package ui

import (
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
)

// Button acts when it is accepted, or when the mouse is pressed and released on it.
type Button struct {
	Element
	Text string
	// Detail is a smaller second line.
	Detail  string
	Primary bool
	OnClick func()
}

func (b *Button) measure(*UI, float32) float32 {
	if b.Detail != "" {
		return controlHeight + 36
	}
	return controlHeight
}

func (b *Button) obey(s *Screen, cmd command) bool {
	if cmd == accept {
		s.accepted(b)
		call(b.OnClick)
	}
	return cmd == accept
}

func (b *Button) point(s *Screen, e input.MouseEvent) {
	if clicked(e, b.visible) {
		b.obey(s, accept)
	}
}

func (b *Button) draw(u *UI) {
	part, area, style := PartButton, b.bounds.Inset(10, 0), u.controlStyle(b.state)
	if b.Primary {
		part = PartPrimary
	}
	u.box(part, b.bounds, b.state)
	if b.state.Pressed {
		area.Y += 2
	}
	if b.Detail != "" {
		area.Y += 20
		u.line(b.Detail, area, u.style(smallTextSize-1, style.Color.Fade(0.72)), gfx.Center)
		area.Y -= 37
	}
	style.Font, style.Size = u.Theme.StrongFont, min(textSize, area.H*0.46)
	u.line(b.Text, area, style, gfx.Center)
}
