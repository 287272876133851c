package onscreen

import (
	"strings"
	"time"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/touchlayer"
)

const (
	// dimTime is how long a control stays lit, so that the shortest tap is seen.
	dimTime = 160 * time.Millisecond
	// restOpacity lets the match show through what is not held.
	restOpacity = 0.72
	knobShare   = 0.4
)

// Update dims what has been let go.
func (cs *Controls) Update(elapsed time.Duration) {
	for _, c := range cs.controls {
		c.lit = max(c.lit-float32(elapsed)/float32(dimTime), 0)
		if c.held {
			c.lit = 1
		}
	}
}

// Draw draws the controls in the colours, the font and the language of the menus.
func (cs *Controls) Draw(canvas *gfx.Canvas, u *ui.UI) {
	layer := touchlayer.Of(canvas)
	cs.fit(layer)
	canvas.Save()
	defer canvas.Restore()
	layer.Enter()
	for _, c := range cs.controls {
		canvas.Save()
		canvas.Fade(restOpacity + (1-restOpacity)*c.lit)
		if c.button {
			c.drawButton(canvas, u)
		} else {
			c.drawStick(canvas, u)
		}
		canvas.Restore()
	}
}

func (c *control) drawButton(canvas *gfx.Canvas, u *ui.UI) {
	rim := u.Theme.Muted
	if c.Radius > buttonRadius {
		rim = rim.Mix(u.Theme.Accent, 0.8)
	}
	touchlayer.DrawGlass(canvas, c.Bounds().Inset(4*c.lit, 4*c.lit), rim, u.Theme.Accent, c.lit)
	drawName(canvas, u.Language.Text(c.name), c.Disc, gfx.TextStyle{Font: u.Theme.StrongFont, Color: u.Theme.Text})
}

func (c *control) drawStick(canvas *gfx.Canvas, u *ui.UI) {
	theme, base := u.Theme, c.Disc
	if c.held {
		base.Point = c.center
	}
	area, knob := base.Bounds(), touchlayer.Disc{Point: base.Point, Radius: knobShare * c.Radius}
	if !c.upright {
		area = area.Inset(0, c.Radius-knob.Radius-14)
	}
	canvas.Save()
	canvas.Fade(0.7)
	touchlayer.DrawGlass(canvas, area, theme.Muted, theme.Accent, 0.25*c.lit)
	canvas.Restore()
	for _, way := range [...]gfx.Point{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}} {
		if way.X != 0 && c.across || way.Y != 0 && c.upright {
			at := gfx.Point{X: base.X + 0.76*c.Radius*way.X, Y: base.Y + 0.76*c.Radius*way.Y}
			touchlayer.DrawChevron(canvas, at, way, 15, theme.Text.Mix(theme.Accent, max(way.X*c.push.X+way.Y*c.push.Y, 0)))
		}
	}
	knob.X, knob.Y = knob.X+travel*c.Radius*c.push.X, knob.Y+travel*c.Radius*c.push.Y
	canvas.Glow(knob.X, knob.Y+8, 1.5*knob.Radius, gfx.Color{A: 0.6})
	touchlayer.DrawGlass(canvas, knob.Bounds(), theme.Muted.Mix(theme.Accent, 0.8), theme.Accent, c.lit)
	if c.name == "" {
		theme.Box(canvas, ui.PartKnob, knob.Bounds().Inset(0.66*knob.Radius, 0.66*knob.Radius), ui.State{})
	}
	drawName(canvas, u.Language.Text(c.name), knob, gfx.TextStyle{Font: theme.StrongFont, Color: theme.Text})
}

// drawName fits a name into a disc, on one line or on two.
func drawName(canvas *gfx.Canvas, name string, in touchlayer.Disc, style gfx.TextStyle) {
	const smallest = 20
	style.Size, style.Align, style.MaxWidth = 0.44*in.Radius, gfx.Center, 1.7*in.Radius
	first, second := name, ""
	if canvas.TextWidth(name, style) > style.MaxWidth {
		first, second = halves(name)
	}
	widest := max(canvas.TextWidth(first, style), canvas.TextWidth(second, style), 1)
	style.Size = max(style.Size*min((style.MaxWidth-8)/widest, 1), smallest)
	if second != "" {
		in.Y -= 0.56 * style.Size
		canvas.Text(second, in.X, in.Y+1.12*style.Size, style)
	}
	canvas.Text(first, in.X, in.Y, style)
}

// halves splits a name at the space that is nearest to its middle, if it has one.
func halves(name string) (first, second string) {
	middle := len(name) / 2
	at := strings.LastIndexByte(name[:middle], ' ')
	if after := strings.IndexByte(name[middle:], ' '); after >= 0 && (at < 0 || after < middle-at) {
		at = middle + after
	}
	if at < 0 {
		return name, ""
	}
	return name[:at], name[at+1:]
}
