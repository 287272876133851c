package field

import (
	"math"

	"github.com/mullion/mullion/engine/atlas"
	"github.com/mullion/mullion/engine/boss"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/view/internal/art"
	"github.com/mullion/mullion/games/vitrail/view/internal/kit"
)

// dyingSeconds is about how long the rules take to break a beaten boss.
const dyingSeconds = 3.5

func bossName(kind state.BossKind) string {
	return [...]string{"", "The Weathercock", "The Carillon", "The Bellows", "The Index", "The Eclipse"}[kind]
}

// agony rises from 0 to 1 while the boss dies, and flickers up as it changes phase.
func (f *Field) agony() float32 {
	switch age := f.since(f.boss.Since); f.boss.State {
	case boss.Dying:
		return kit.Unit(age / dyingSeconds)
	case boss.Changing:
		return 0.4 * kit.Unit(1-age)
	default:
		return 0
	}
}

// bossHeat is how white a part glows as the light breaks out of it.
func (f *Field) bossHeat(kind state.Kind) float32 {
	return oneIf(kind.Part()) * f.agony() * f.agony()
}

// stageBossPart lets a part that has regrown swell into place, and a dying one shudder.
func (f *Field) stageBossPart(part *state.Enemy, at *gfx.Placement) {
	if !part.Kind.Core() {
		grown := max(kit.Unit(3*f.since(part.BornAt)), 0.05)
		at.ScaleX, at.ScaleY = at.ScaleX*grown, at.ScaleY*grown
	}
	shudder := 9 * f.agony() * f.camera.Shakes
	at.X += shudder * f.wave(17, float32(part.Serial%8)/8)
	at.Y += shudder * f.wave(13, float32(part.Serial%5)/5)
}

func (f *Field) findFoe(match func(*foe) bool) *foe {
	for i := range f.foes {
		if match(&f.foes[i]) {
			return &f.foes[i]
		}
	}
	return nil
}

func (f *Field) core() *foe { return f.findFoe(func(e *foe) bool { return e.Kind.Core() }) }

// drawBossAura puts out the glass behind a boss, more redly with each phase, and lets shafts of light out of a dying one.
func (f *Field) drawBossAura(c *gfx.Canvas) {
	core := f.core()
	if core == nil {
		return
	}
	x, y, agony := core.at.X, core.at.Y, f.agony()
	f.kit.Glow.Draw(c, kit.At(x, y, 9), gfx.RGB(0x480c08).Shade(float32(f.boss.Phase)/2))
	if moon := f.findFoe(func(e *foe) bool { return e.Kind == state.EclipseMoon }); moon != nil {
		totality := kit.Unit(1 - kit.Hypot(moon.at.X-x, moon.at.Y-y)/200)
		f.kit.Light(c, x, y, 330, kit.Gold().Fade(0.35+0.65*totality))
	}
	for i := range int(14 * agony) {
		angle := 2.4*float32(i) + 0.5*agony
		ax, ay := direction(angle - 0.07)
		bx, by := direction(angle + 0.07)
		reach := 1300 * kit.Unit(14*agony-float32(i)-1)
		f.vertices = append(f.vertices[:0], gfx.Vertex{X: x, Y: y, Color: kit.Gold().Fade(0.9).Light()},
			gfx.Vertex{X: x + ax*reach, Y: y + ay*reach}, gfx.Vertex{X: x + bx*reach, Y: y + by*reach})
		c.Triangles(nil, f.vertices, []uint32{0, 1, 2})
	}
}

// drawLinks draws what an enemy hangs from, or what joins a part to its boss.
func (f *Field) drawLinks(c *gfx.Canvas, e *foe) {
	tint := gfx.White().Shade(0.8 - 0.5*e.joint.veil)
	switch e.Kind {
	case state.Censer, state.Bell:
		x, y := atlas.Place(e.at, atlas.Point{Y: -56})
		kit.Repeat(c, f.kit.Hazards.Link, gfx.Point{X: x, Y: y}, gfx.Point{X: e.Home.X.Float(), Y: e.Home.Y.Float()}, art.LinkLength, 0.9, tint)
		if e.Kind == state.Bell {
			f.drawBellMount(c, e, tint)
		}
	case state.GreatBell:
		x, y := atlas.Place(e.at, atlas.Point{Y: -180})
		kit.Repeat(c, f.kit.Hazards.Link, gfx.Point{X: x, Y: y}, gfx.Point{X: x, Y: y - state.Height}, art.LinkLength, 1.7, tint)
	case state.CockVane:
		if core := f.core(); core != nil {
			c.Line(core.at.X, core.at.Y, e.at.X, e.at.Y, 12, kit.Shadow(1))
			c.Line(core.at.X, core.at.Y, e.at.X, e.at.Y, 6, gfx.RGB(0x8c7850))
		}
	case state.BellowsBoard:
		f.drawLeather(c, e)
	default:
	}
}

// drawBellMount chains a bell's pivot to the roof while the bells hang in a row, and otherwise to the great bell.
func (f *Field) drawBellMount(c *gfx.Canvas, bell *foe, tint gfx.Color) {
	const hungInRow = 1
	pivot := gfx.Point{X: bell.Home.X.Float(), Y: bell.Home.Y.Float()}
	anchor := gfx.Point{X: pivot.X}
	if core := f.core(); core != nil && f.boss.Phase != hungInRow {
		anchor = gfx.Point{X: core.at.X, Y: core.at.Y}
	}
	kit.Repeat(c, f.kit.Hazards.Link, pivot, anchor, art.LinkLength, 0.9, tint)
	f.kit.Hazards.Hub.Draw(c, kit.At(pivot.X, pivot.Y, 0.3), tint)
}

// mark is a boss's warning of a lunge at Boss.Mark.
type mark struct {
	kind  state.Kind
	at    fixed.Vec
	until uint32
}

const markTicks = 90

func (f *Field) woundUp(e state.WoundUp) {
	// The Index's gun winds up too, but only a lunge moves the mark.
	if (e.Kind == state.EclipseMoon || e.Kind == state.IndexSpine) && f.boss.Mark != f.mark.at {
		f.mark = mark{e.Kind, f.boss.Mark, f.feed.Tick() + markTicks}
	}
}

// drawMark rings the place that the moon is about to hunt, or marks the lane of the Index's arrow.
func (f *Field) drawMark(c *gfx.Canvas) {
	if f.now >= f.mark.until || f.mark.until > f.now+markTicks {
		return
	}
	imminence := 1 - float32(f.mark.until-f.now)/markTicks
	x, y := f.mark.at.Float()
	c.Save()
	defer c.Restore()
	if f.mark.kind == state.IndexSpine {
		c.Translate(f.boss.At.X.Float(), y)
		c.Rotate(math.Pi)
		f.drawWarning(c, arm{length: f.boss.At.X.Float(), width: 300, warning: true, imminence: imminence})
		return
	}
	diameter, _ := state.EclipseMoon.Size()
	radius, colour := float32(diameter)/2, f.warningColour(imminence)
	c.Translate(x, y)
	c.Circle(0, 0, radius, f.kit.Danger().Shade(0.5*imminence).Fade(0.5))
	c.Rotate(imminence)
	for range 6 {
		c.Arc(0, 0, radius, -0.3, 0.3, 4, colour)
		drawChevron(c, -radius-70*(1-imminence)-24, 20, 5, colour)
		c.Rotate(math.Pi / 3)
	}
}

// drawLeather fans pleats out from the mouth of the Bellows to one of its boards.
func (f *Field) drawLeather(c *gfx.Canvas, board *foe) {
	const pleats = 4
	core := f.core()
	if core == nil {
		return
	}
	frontX, frontY := atlas.Place(board.at, atlas.Point{X: -190})
	backX, backY := atlas.Place(board.at, atlas.Point{X: 195})
	for i := pleats - 1; i >= 0; i-- {
		share := (float32(i) + 0.5) / pleats
		from, to := core.at.Y+(frontY-core.at.Y)*share, core.at.Y+(backY-core.at.Y)*share
		girth := max(backY-core.at.Y, core.at.Y-backY) / pleats / 70
		at := gfx.Placement{X: frontX, Y: from, Angle: heading(backX-frontX, to-from), ScaleX: kit.Hypot(backX-frontX, to-from) / art.PleatLength, ScaleY: girth}
		f.kit.Hazards.Pleat.Draw(c, at, gfx.White())
	}
}

// drawWindVane shows where the wind is about to blow.
func (f *Field) drawWindVane(c *gfx.Canvas) {
	left := -f.since(f.boss.WindAt)
	x, y := f.boss.NextWind.Float()
	if left <= 0 || x == 0 && y == 0 {
		return
	}
	c.Save()
	c.Translate(state.Width/2, state.Height/2)
	c.Rotate(heading(x, y))
	for i := range 3 {
		along := f.cycle(1, float32(i)/3)
		drawChevron(c, 360*along-180, 70, 14, gfx.White().Fade(0.55*float32(math.Sin(math.Pi*float64(along)))))
	}
	c.Restore()
}
