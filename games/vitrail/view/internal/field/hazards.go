package field

import (
	"math"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/view/internal/art"
	"github.com/mullion/mullion/games/vitrail/view/internal/kit"
)

// arm is one bar of a hazard. It is drawn from the origin along the x axis.
type arm struct {
	length, width float32
	warning, on   bool
	// imminence rises from 0 to 1 through the warning.
	imminence float32
}

// hazardLayer draws the hazards, and the warnings of them and of a boss's lunge.
type hazardLayer struct {
	*source
	hammers joints
}

func (l *hazardLayer) update() {
	for e, row := range l.hazards.All() {
		if row.A.Kind == state.Hammer {
			on := oneIf(row.A.On(l.now))
			l.approach(&l.hammers.of(e, false, false).open, on, 16+40*on)
		}
	}
}

func (l *hazardLayer) drawHazards(c *gfx.Canvas) {
	for e, row := range l.hazards.All() {
		h := row.A
		x, y := l.smoother.At(e, row.B)
		a := arm{length: h.Length.Float(), width: h.Width.Float(), warning: h.Warning(l.now), on: h.On(l.now)}
		if a.warning {
			a.imminence = float32(l.now-h.WarnAt) / float32(h.OnAt-h.WarnAt)
		}
		for i := range int(h.Arms) {
			c.Save()
			c.Translate(x, y)
			c.Rotate(h.Arm(i).Radians())
			switch h.Kind {
			case state.Pour:
				l.drawPour(c, a)
			case state.Hammer:
				l.drawHammer(c, a, l.hammers.of(e, false, false).open)
			case state.Current:
				l.drawCurrent(c, a)
			case state.Tracery:
				l.drawBloom(c, a, 5, kit.Shadow(0.9))
				kit.Repeat(c, l.kit.Hazards.Spoke, gfx.Point{}, gfx.Point{X: a.length}, art.SpokeLength, 1.15*a.width/art.HazardWidth, gfx.White())
				l.kit.Hazards.Hub.Draw(c, kit.At(a.length-a.width/2, 0, a.width/62), gfx.White())
			case state.Wire:
				l.drawWire(c, a)
			case state.Beam:
				l.drawBeam(c, a)
			}
			c.Restore()
		}
		if h.Kind == state.Tracery {
			l.kit.Hazards.Hub.Draw(c, kit.Turned(x, y, a.width/30, h.Angle.Radians()), gfx.White())
		}
	}
}

// drawWarning marks the ground that an arm is about to cover, with dashes and chevrons as well as colour.
func (l *hazardLayer) drawWarning(c *gfx.Canvas, a arm) {
	const pitch = 110
	if !a.warning {
		return
	}
	danger := l.warningColour(a.imminence)
	c.Rect(gfx.Rect{Y: -a.width / 2, W: a.length, H: a.width}, l.kit.Danger().Shade(0.5*a.imminence).Fade(0.5))
	for x := pitch * l.cycle(1.5, 0); x < a.length-pitch/2; x += pitch {
		c.Line(x, -a.width/2, x+pitch/2, -a.width/2, 4, danger)
		c.Line(x, a.width/2, x+pitch/2, a.width/2, 4, danger)
		drawChevron(c, x, min(a.width/3, 30), 5, danger)
	}
}

func (l *hazardLayer) warningColour(imminence float32) gfx.Color {
	return l.kit.Danger().Mix(gfx.White(), 0.25+0.4*imminence)
}

func drawChevron(c *gfx.Canvas, x, size, width float32, colour gfx.Color) {
	c.Polyline([]gfx.Point{{X: x, Y: -size}, {X: x + size*0.8}, {X: x, Y: size}}, width, colour)
}

// drawBloom lays a soft light along an arm.
func (l *hazardLayer) drawBloom(c *gfx.Canvas, a arm, spread float32, colour gfx.Color) {
	texture, u, top := l.kit.Glow.Texel(0, -art.LightRadius)
	_, _, bottom := l.kit.Glow.Texel(0, art.LightRadius)
	c.Image(texture, gfx.Rect{X: u, Y: top, H: bottom - top}, gfx.Rect{Y: -a.width * spread / 2, W: a.length, H: a.width * spread}, colour)
}

func (l *hazardLayer) drawPour(c *gfx.Canvas, a arm) {
	l.drawWarning(c, a)
	scale := a.width / art.HazardWidth
	if a.on {
		l.drawBloom(c, a, 4, kit.Ember().Fade(0.7).Light())
		for x := 2 * a.width * (l.cycle(5, 0) - 1); x < a.length; x += 2 * a.width {
			l.kit.Hazards.Molten.Draw(c, gfx.Placement{X: x, ScaleX: 2 * scale, ScaleY: scale}, gfx.White())
		}
		l.drawBloom(c, a, 0.9, kit.Gold().Fade(0.7).Light())
	}
	const lip = 60
	l.kit.Light(c, lip+40, 0, 100, kit.Ember().Fade(max(a.imminence, oneIf(a.on))))
	l.kit.Hazards.Crucible.Draw(c, kit.At(lip-40, 0, 1.15*scale), gfx.White())
}

func (l *hazardLayer) drawHammer(c *gfx.Canvas, a arm, stroke float32) {
	l.drawWarning(c, a)
	scale := a.width / art.HazardWidth
	rest := min(a.length/4, 110) - 40*a.imminence + 4*a.imminence*l.wave(14, 0)
	face := rest + (a.length-rest)*stroke
	if a.on {
		c.Rect(gfx.Rect{Y: -a.width / 2, W: face, H: a.width}, kit.Shadow(0.5))
	}
	for x := face - 100*scale; x > -a.width/2; x -= 0.9 * a.width {
		l.kit.Hazards.Shaft.Draw(c, kit.At(x-0.9*a.width, 0, 0.9*scale), gfx.White())
	}
	l.kit.Hazards.HammerHead.Draw(c, kit.At(face, 0, scale), gfx.White())
}

func (l *hazardLayer) drawCurrent(c *gfx.Canvas, a arm) {
	const streaks = 22
	if flow := max(oneIf(a.on), 0.35*a.imminence); flow > 0 {
		water := gfx.RGB(0x9ce8ff).Fade(flow).Light()
		l.drawBloom(c, a, 1.5, water.Fade(0.16))
		for i := range streaks {
			along, lane := l.cycle(0.55+0.05*float32(i%5), float32(i)*0.37), (float32(i*7%streaks)/streaks-0.5)*0.9
			at := gfx.Placement{X: along * a.length, Y: lane*a.width + 8*l.wave(1, 2*along), ScaleX: 1.1, ScaleY: 0.7}
			l.kit.Streak.Draw(c, at, water.Fade(min(3*(1-along), 0.42)))
		}
	}
	l.kit.Hazards.PipeMouth.Draw(c, kit.At(0, 0, 0.9*a.width/art.HazardWidth), gfx.White().Shade(0.8))
}

func (l *hazardLayer) drawWire(c *gfx.Canvas, a arm) {
	if !a.on {
		l.drawWarning(c, a)
		return
	}
	l.drawBloom(c, a, 6, l.kit.Danger().Fade(0.55))
	c.Line(0, 0, a.length, 0, a.width+2, kit.Shadow(1))
	c.Line(0, 0, a.length, 0, a.width-4, gfx.RGB(0xf0e4e0))
	for x := a.length - 20; x > 30; x -= 46 {
		l.kit.Hazards.Barb.Draw(c, gfx.Placement{X: x}, gfx.White())
	}
}

func (l *hazardLayer) drawBeam(c *gfx.Canvas, a arm) {
	l.drawWarning(c, a)
	if !a.on {
		return
	}
	l.drawBloom(c, a, 3, l.kit.Danger().Fade(0.7).Light())
	c.Line(0, 0, a.length, 0, a.width+8, kit.Shadow(0.9))
	c.Line(0, 0, a.length, 0, a.width, l.kit.Danger())
	l.drawBloom(c, a, 1+0.06*l.wave(2.5, 0), gfx.White())
	for x := 3 * a.width * l.cycle(4, 0); x < a.length; x += 3 * a.width {
		drawChevron(c, x, a.width/2, 3, kit.Shadow(0.45))
	}
}

// markTicks is how long the warning of a lunge shows.
const markTicks = 90

// drawMark rings the place that the moon is about to hunt, or marks the lane of the Index's arrow.
func (l *hazardLayer) drawMark(c *gfx.Canvas) {
	age, marked := l.boss.MarkAge(l.now, l.scenery.FormationTicks)
	if !marked || age >= markTicks {
		return
	}
	imminence := float32(age) / markTicks
	x, y := l.boss.Mark.Float()
	c.Save()
	defer c.Restore()
	if l.boss.Kind == state.Index {
		c.Translate(l.boss.At.X.Float(), y)
		c.Rotate(math.Pi)
		l.drawWarning(c, arm{length: l.boss.At.X.Float(), width: 300, warning: true, imminence: imminence})
		return
	}
	diameter, _ := state.EclipseMoon.Size()
	radius, colour := float32(diameter)/2, l.warningColour(imminence)
	c.Translate(x, y)
	c.Circle(0, 0, radius, l.kit.Danger().Shade(0.5*imminence).Fade(0.5))
	c.Rotate(imminence)
	for range 6 {
		c.Arc(0, 0, radius, -0.3, 0.3, 4, colour)
		drawChevron(c, -radius-70*(1-imminence)-24, 20, 5, colour)
		c.Rotate(math.Pi / 3)
	}
}
