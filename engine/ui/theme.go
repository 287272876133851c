package ui

import (
	"math"
	"time"

	"github.com/mullion/mullion/engine/gfx"
)

// Part is a kind of surface that a theme draws. Widgets put their text on top.
type Part uint8

// The parts.
const (
	PartPanel   Part = iota // behind a group of widgets, a dialog or a toast
	PartButton              // also behind a slider, toggle or choice
	PartPrimary             // the button that the screen is there for
	PartField               // a hollow that holds text or a list
	PartRow                 // a list's selected or hovered row
	PartTab
	PartTrack // the groove of a slider or toggle, and a scroll bar
	PartFill  // its filled share
	PartKnob
)

// State is how a part stands with the player.
type State struct {
	Hovered, Pressed, Focused, Disabled bool
	// Selected marks the open tab and the chosen row.
	Selected bool
	// Glow eases to 1 with focus and back to 0 without.
	Glow float32
}

// Theme is the look of every widget. Start from [DefaultTheme] and replace what should differ.
type Theme struct {
	// Text must be readable on every part. Muted is for what matters less.
	Text, Muted, Accent, Good, Bad gfx.Color
	// Seats are the players' colours, repeated if there are more seats.
	Seats []gfx.Color
	// Font is for running text, and StrongFont for buttons and labels that stand out.
	Font, StrongFont gfx.Font
	// TextSize is the size of running text in canvas units, and 30 if zero. All other text but headings keeps its
	// proportion to it. Widgets wrap or shrink what would not fit.
	TextSize float32

	// Backdrop fills the canvas behind a screen. Clock is the time since the program started.
	Backdrop func(c *gfx.Canvas, clock time.Duration)
	// Box draws a part over an area.
	Box func(c *gfx.Canvas, part Part, area gfx.Rect, state State)
	// Heading draws a title as high as area, aligned within it.
	Heading func(c *gfx.Canvas, text string, area gfx.Rect, align gfx.Align)
}

// Seat returns the colour of a seat, or Muted for a negative one.
func (t *Theme) Seat(seat int) gfx.Color {
	if seat < 0 || len(t.Seats) == 0 {
		return t.Muted
	}
	return t.Seats[seat%len(t.Seats)]
}

// Scaled returns what becomes, at the theme's TextSize, of a size that suits running text of 30 units.
func (t *Theme) Scaled(size float32) float32 {
	if t.TextSize <= 0 {
		return size
	}
	return size * t.TextSize / textSize
}

// DefaultTheme returns a dark blue theme with amber focus, in front of a slowly shimmering lattice.
func DefaultTheme() *Theme {
	t := &Theme{
		Text: gfx.RGB(0xf2f4fa), Muted: gfx.RGB(0x9ba6c4), Accent: gfx.RGB(0xffc65c),
		Good: gfx.RGB(0x72e3ad), Bad: gfx.RGB(0xff8f8f),
		Seats: []gfx.Color{
			gfx.RGB(0x5cc8ff), gfx.RGB(0xffc65c), gfx.RGB(0x72e3ad), gfx.RGB(0xff86b8),
			gfx.RGB(0xb79bff), gfx.RGB(0xff9a62), gfx.RGB(0xd9f06e), gfx.RGB(0xe8ecf5),
		},
		Font: gfx.Regular, StrongFont: gfx.Bold, Backdrop: drawLattice,
	}
	t.Box, t.Heading = t.drawBox, t.drawHeading
	return t
}

func drawLattice(c *gfx.Canvas, clock time.Duration) {
	const halfWidth, halfHeight = 96, 135
	c.Gradient(gfx.Screen(), gfx.RGB(0x0a0f24), gfx.RGB(0x151233))
	seconds := clock.Seconds()
	for row := range gfx.Height/halfHeight + 1 {
		for column := row % 2; column <= gfx.Width/halfWidth; column += 2 {
			x, y := float32(column*halfWidth), float32(row*halfHeight)
			wave := math.Sin(seconds*0.35+float64(column)*0.31-float64(row)*0.47) + math.Sin(seconds*0.2+float64(column*7+row*13))
			light := gfx.RGB(0x2f7bff).Mix(gfx.RGB(0xb052e8), x/gfx.Width).Light().Fade(0.075 + 0.03*float32(wave))
			const w, h = halfWidth - 4, halfHeight - 6
			c.Polygon([]gfx.Point{{X: x, Y: y - h}, {X: x + w, Y: y}, {X: x, Y: y + h}, {X: x - w, Y: y}}, light, light.Fade(0.45))
		}
	}
}

func (t *Theme) drawBox(c *gfx.Canvas, part Part, area gfx.Rect, state State) {
	radius, edge := float32(12), gfx.White().Fade(0.1)
	var top, bottom gfx.Color
	switch part {
	case PartPanel:
		radius, top, bottom = 22, gfx.RGB(0x161d3b).Fade(0.95), gfx.RGB(0x0f142c).Fade(0.95)
		c.StrokeRoundRect(area.Inset(-3, -3), radius+3, 6, gfx.Color{A: 0.25})
	case PartButton:
		top, bottom = gfx.RGB(0x2b3663), gfx.RGB(0x222b52)
	case PartPrimary:
		top, bottom, edge = gfx.RGB(0x3f6cf0), gfx.RGB(0x2f4fc4), gfx.White().Fade(0.22)
	case PartField:
		top, bottom = gfx.RGB(0x080c1d), gfx.RGB(0x0b1025)
	case PartRow, PartTab:
		top, bottom, edge = gfx.RGB(0x1c2449), gfx.RGB(0x182040), gfx.Color{}
		if state.Selected {
			top, bottom = gfx.RGB(0x33478f), gfx.RGB(0x2a3a78)
		}
	case PartTrack:
		radius, top, bottom = area.H, gfx.RGB(0x0b1025), gfx.RGB(0x0b1025)
	case PartFill:
		radius, top, bottom, edge = area.H, t.Accent, t.Accent.Shade(0.85), gfx.Color{}
	case PartKnob:
		radius, top, bottom, edge = area.H, t.Text, t.Text.Shade(0.85), gfx.Color{A: 0.4}
	}
	brightness := 1 + 0.18*state.Glow
	switch {
	case state.Disabled:
		top, bottom, edge = top.Fade(0.35), bottom.Fade(0.35), edge.Fade(0.5)
	case state.Pressed:
		brightness = 0.75
	case state.Hovered:
		brightness = 1.25
	}
	c.RoundRect(area, radius, top.Shade(brightness), bottom.Shade(brightness))
	c.StrokeRoundRect(area.Inset(1, 1), radius-1, 1.5, edge)
	if state.Glow > 0.01 {
		c.StrokeRoundRect(area.Inset(-2, -2), radius+2, 8, t.Accent.Light().Fade(0.14*state.Glow))
		c.StrokeRoundRect(area, radius, 3, t.Accent.Fade(state.Glow))
	}
}

func (t *Theme) drawHeading(c *gfx.Canvas, text string, area gfx.Rect, align gfx.Align) {
	style := gfx.TextStyle{Font: t.StrongFont, Size: area.H * 0.68, Color: gfx.Color{A: 0.5}, Align: align}
	shadow := area
	shadow.Y += area.H * 0.04
	c.TextIn(text, shadow, style)
	style.Color = t.Text
	c.TextIn(text, area, style)
}

// anchor returns where to draw text so that it is aligned within area.
func anchor(area gfx.Rect, align gfx.Align) (x, y float32) {
	return area.X + area.W*float32(align)/2, area.Y + area.H/2
}
