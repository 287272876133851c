package kit

import (
	"math"

	"github.com/mullion/mullion/engine/atlas"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/games/vitrail/view/internal/art"
)

// Bar draws a strip of glass with pointed ends over an area.
func (k *Kit) Bar(c *gfx.Canvas, area gfx.Rect, body, ends gfx.Color) {
	down := area.H / art.BarHeight
	across := capWidth(area) / art.CapWidth
	inner := area.Inset(capWidth(area)-5, -3*down)
	k.glaze(c, gfx.Rect{Y: -35, W: art.BarSpan, H: 70}, inner, body)
	sheen := inner.Inset(3, 6*down)
	sheen.H /= 2
	c.Gradient(sheen, body.Mix(gfx.White().Fade(body.A), 0.5).Fade(0.1).Light(), gfx.Color{})
	_, y := area.Center()
	k.Trim.Cap.Draw(c, gfx.Placement{X: inner.X, Y: y, ScaleX: -across, ScaleY: down}, ends)
	k.Trim.Cap.Draw(c, gfx.Placement{X: inner.X + inner.W, Y: y, ScaleX: across, ScaleY: down}, ends)
}

// glaze fills an area with part of the bar's glass. The glass is grey, to leave room for its streaks, so a second,
// added coat brings it up to the colour.
func (k *Kit) glaze(c *gfx.Canvas, part, area gfx.Rect, colour gfx.Color) {
	stretch(c, k.Trim.Span, part, area, colour)
	stretch(c, k.Trim.Span, part, area, colour.Fade(0.15).Light())
}

// capWidth is narrow enough to stay clear of a widget's text.
func capWidth(area gfx.Rect) float32 { return min(0.4*area.H, 21, area.W/6) }

// Gauge draws a row of panes over an area, alight from the left as far as a share.
func (k *Kit) Gauge(c *gfx.Canvas, area gfx.Rect, panes int, share float32, colour gfx.Color) {
	const lead = 3
	c.RoundRect(area.Inset(-lead, -lead), 2*lead, Shadow(0.95), Shadow(0.95))
	pitch := (area.W + lead) / float32(panes)
	source := gfx.Rect{Y: -28, W: art.BarSpan, H: 56}
	for i := range panes {
		pane := gfx.Rect{X: area.X + float32(i)*pitch, Y: area.Y, W: pitch - lead, H: area.H}
		stretch(c, k.Trim.Span, source, pane, colour.Mix(gfx.White(), 0.4).Shade(0.2))
		pane.W *= Unit(share*float32(panes) - float32(i))
		if pane.W > 0 {
			k.glaze(c, source, pane, colour)
		}
	}
}

// Panel draws a leaded window with a coloured border over an area.
func (k *Kit) Panel(c *gfx.Canvas, area gfx.Rect, glass gfx.Color) {
	c.StrokeRoundRect(area.Inset(-12, -12), 20, 22, Shadow(0.35))
	for y := float32(0); y < area.H; y += art.QuarrySize {
		for x := float32(0); x < area.W; x += art.QuarrySize {
			w, h := min(art.QuarrySize, area.W-x), min(art.QuarrySize, area.H-y)
			stretch(c, k.Trim.Quarry, gfx.Rect{W: w, H: h}, gfx.Rect{X: area.X + x, Y: area.Y + y, W: w, H: h}, glass)
		}
	}
	c.Gradient(area, glass.Fade(0.55), glass.Shade(0.4).Fade(0.7)) // softens the leading behind text
	scale := min(area.H/200, 0.9)
	corners := [...]gfx.Point{{X: area.X, Y: area.Y}, {X: area.X + area.W, Y: area.Y}, {X: area.X + area.W, Y: area.Y + area.H}, {X: area.X, Y: area.Y + area.H}}
	for i, from := range corners {
		Repeat(c, k.Trim.Border, from, corners[(i+1)%len(corners)], art.BorderLength, scale, gfx.White().Shade(0.85))
	}
	for _, at := range corners {
		k.Trim.Corner.Draw(c, Turned(at.X, at.Y, scale, math.Pi/4), gfx.White())
	}
}

// Repeat lays a whole number of copies of a sprite, which is length long, from one point to another.
func Repeat(c *gfx.Canvas, sprite *atlas.Sprite, from, to gfx.Point, length, scale float32, tint gfx.Color) {
	dx, dy := to.X-from.X, to.Y-from.Y
	distance := Hypot(dx, dy)
	if distance < 1 {
		return
	}
	copies := max(float32(int(distance/(length*scale)+0.5)), 1)
	at := gfx.Placement{Angle: float32(math.Atan2(float64(dy), float64(dx))), ScaleX: distance / copies / length, ScaleY: scale}
	for i := float32(0); i < copies; i++ {
		at.X, at.Y = from.X+dx*i/copies, from.Y+dy*i/copies
		sprite.Draw(c, at, tint)
	}
}

// stretch draws part of a figure over an area.
func stretch(c *gfx.Canvas, sprite *atlas.Sprite, part, area gfx.Rect, tint gfx.Color) {
	texture, left, top := sprite.Texel(part.X, part.Y)
	_, right, bottom := sprite.Texel(part.X+part.W, part.Y+part.H)
	c.Image(texture, gfx.Rect{X: left, Y: top, W: right - left, H: bottom - top}, area, tint)
}
