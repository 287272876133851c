package kit

import (
	"math"
	"time"

	"github.com/mullion/mullion/engine/atlas"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// Theme returns the glass look of every menu. It follows the kit's colour mode.
func (k *Kit) Theme() *ui.Theme {
	t := ui.DefaultTheme()
	t.Text, t.Muted, t.Accent, t.Seats = gfx.RGB(0xfff8ea), gfx.RGB(0xb4bede), Gold(), k.seats[:]
	t.Box = k.drawBox
	t.Heading = func(c *gfx.Canvas, text string, area gfx.Rect, align gfx.Align) {
		k.Heading(c, text, area, align, Gold())
	}
	t.Backdrop = func(c *gfx.Canvas, clock time.Duration) {
		seconds := clock.Seconds()
		k.DrawWindow(c, &Window{
			Theme: state.Rose, Seconds: seconds, Scroll: 30 * seconds, Dim: 0.3, Bright: 0.55, Lit: 0.55 + 0.25*float32(math.Sin(seconds/3)),
		})
		k.ShadeEdges(c)
	}
	return t
}

// ShadeEdges darkens the top and bottom of a background, where a page has its title and its hints.
func (k *Kit) ShadeEdges(c *gfx.Canvas) {
	const depth = 220
	c.Gradient(gfx.Rect{W: gfx.Width, H: depth}, Shadow(0.85), gfx.Color{})
	c.Gradient(gfx.Rect{Y: gfx.Height - depth, W: gfx.Width, H: depth}, gfx.Color{}, Shadow(0.95))
}

// DrawLogo draws the game's name about a point, with a gleam that crosses it every few seconds.
func (k *Kit) DrawLogo(c *gfx.Canvas, x, y, seconds float32) {
	at := At(x, y, 1)
	k.Logo.Halo.Draw(c, at, gfx.White().Light())
	k.Logo.Draw(c, at, gfx.White())
	gleam := x - 1000 + 600*float32(math.Mod(float64(seconds), 5))
	k.Logo.DrawPanes(c, at, func(_ *atlas.Pane, paneX, paneY float32) gfx.Color {
		off := (paneX + (paneY-y)/2 - gleam) / 150
		return gfx.White().Fade(0.7 * Unit(1-off*off)).Light()
	})
}

func (k *Kit) drawBox(c *gfx.Canvas, part ui.Part, area gfx.Rect, s ui.State) {
	if s.Disabled && part != ui.PartField {
		c.Save()
		defer c.Restore()
		c.Fade(0.45)
	}
	switch part {
	case ui.PartPanel:
		k.Panel(c, area.Inset(7, 7), gfx.RGB(0x1c2552))
	case ui.PartButton:
		k.drawButton(c, area, gfx.RGB(0x283c90), gfx.RGB(0x3068f0), s)
	case ui.PartPrimary:
		k.drawButton(c, area, gfx.RGB(0xa82030), gfx.RGB(0xe02c34), s)
	case ui.PartTab:
		if s.Selected {
			k.drawButton(c, area, gfx.RGB(0x1c7c84), gfx.RGB(0x1c949c), s)
		} else {
			k.drawButton(c, area, gfx.RGB(0x202a58), gfx.RGB(0x3068f0), s)
		}
	case ui.PartField, ui.PartTrack:
		c.RoundRect(area, 8, gfx.RGB(0x070a1c).Fade(0.92), gfx.RGB(0x0e1430).Fade(0.92))
		c.StrokeRoundRect(area, 8, 5, Shadow(1))
		c.StrokeRoundRect(area.Inset(2, 2), 6, 1.5+1.5*s.Glow, gfx.RGB(0x4c5890).Mix(Gold(), s.Glow))
	case ui.PartRow:
		glass := gfx.RGB(0x222e64)
		if s.Selected {
			glass = gfx.RGB(0x30489c).Mix(gfx.RGB(0x3068f0), s.Glow)
		}
		k.Gauge(c, area.Inset(3, 3), 1, 1, glass)
	case ui.PartFill:
		k.Gauge(c, area, 1, 1, Gold())
	case ui.PartKnob:
		x, y := area.Center()
		k.Trim.Gem.Draw(c, At(x, y, area.H/30), gfx.White())
	}
}

// drawButton lights a button from behind, and gilds its ends, as it takes the focus.
func (k *Kit) drawButton(c *gfx.Canvas, area gfx.Rect, dim, lit gfx.Color, s ui.State) {
	glass := dim.Mix(lit, s.Glow)
	if s.Pressed {
		glass = glass.Shade(0.7)
	} else if s.Hovered {
		glass = glass.Shade(1.2)
	}
	x, y := area.Center()
	if s.Glow > 0.01 {
		k.Glow.Draw(c, gfx.Placement{X: x, Y: y, ScaleX: area.W / 90, ScaleY: area.H / 55}, Gold().Fade(0.7*s.Glow).Light())
	}
	k.Bar(c, area, glass, gfx.RGB(0x38a8a8).Mix(gfx.RGB(0xffc838), s.Glow))
	if s.Glow > 0.01 {
		inner := area.Inset(capWidth(area)-3, 5)
		c.StrokeRoundRect(inner, 1, 2.5, Gold().Fade(s.Glow))
	}
}
