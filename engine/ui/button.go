package ui

import (
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
)

const buttonPadding = 10

// Button acts when it is accepted, or when the mouse is pressed and released on it.
type Button struct {
	Element
	Text string
	// Detail is a smaller second line.
	Detail  string
	Primary bool
	OnClick func()
}

func (b *Button) measure(u *UI, width float32) float32 {
	if b.Detail == "" {
		return u.controlHeight()
	}
	detail := u.style((smallTextSize-1)*u.shrunk(), gfx.Color{})
	return u.controlHeight() + max(36, min(u.paragraph(b.Detail, gfx.Rect{W: width - 2*buttonPadding}, detail, false), 2*lineHeight(detail)))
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

// padding keeps the label off the ends of the box, where a theme may have ornaments. Large text reaches them sooner.
func (b *Button) padding(u *UI) float32 {
	padding := buttonPadding * u.widening() * u.widening()
	if u.onPhone {
		padding += buttonPadding
	}
	return min(padding, b.bounds.W/8)
}

func (b *Button) draw(u *UI) {
	part, area, style := PartButton, b.bounds.Inset(b.padding(u), 0), u.controlStyle(b.state)
	if b.Primary {
		part = PartPrimary
	}
	u.box(part, b.bounds, b.state)
	if b.state.Pressed {
		area.Y += 2
	}
	style.Font, style.Size = u.Theme.StrongFont, min(u.scaled(min(textSize, area.H*0.46)), area.H*0.66)
	if b.Detail != "" {
		const margin = 10
		detail := area.Inset(0, margin)
		area.Y, area.H = detail.Y, min(u.scaled(50)*b.share, detail.H*0.6)
		detail.Y, detail.H = detail.Y+area.H-margin/2, detail.H-area.H+margin/2
		u.line(b.Detail, detail, u.style((smallTextSize-1)*b.share, style.Color.Fade(0.72)), gfx.Center)
	}
	u.line(b.Text, area, style, gfx.Center)
}
