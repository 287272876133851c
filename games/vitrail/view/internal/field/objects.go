package field

import (
	"math"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/view/internal/art"
	"github.com/mullion/mullion/games/vitrail/view/internal/kit"
)

// objectLayer draws the small things on the field: bolts, shots, prisms, panes and the gathering flare.
type objectLayer struct{ *source }

func boltColour(k *kit.Kit, bolt *state.Bolt) gfx.Color {
	if bolt.Tint == state.White {
		return k.Seat(bolt.Seat)
	}
	return gfx.RGB([...]uint32{state.Red: 0xff9a50, state.Green: 0x70ff80, state.Blue: 0x60a8ff}[bolt.Tint])
}

func (l *objectLayer) drawBolts(c *gfx.Canvas) {
	for e, row := range l.bolts.All() {
		x, y := l.smoother.At(e, row.B)
		sprite, at := l.kit.Bolts[row.A.Weapon][min(row.A.Level, state.MaxLevel)], kit.Turned(x, y, 1.15, heading(row.C.Float()))
		colour := boltColour(l.kit, row.A)
		if row.A.Tint != state.White { // a prism trebles the bolts, which must not dazzle
			colour = colour.Fade(0.7)
		}
		colour.A *= 0.7
		sprite.Draw(c, at, colour)
		at.ScaleX, at.ScaleY = 0.8, 0.5
		sprite.Draw(c, at, gfx.White().Fade(colour.A).Light())
	}
}

func (l *objectLayer) drawShots(c *gfx.Canvas) {
	spin := 2 * math.Pi * l.cycle(0.5, 0)
	for e, row := range l.shots.All() {
		x, y := l.smoother.At(e, row.B)
		at := gfx.Placement{X: x, Y: y}
		switch row.A.Shape {
		case state.Bead:
		case state.Smoke, state.Orb:
			at.Angle = spin
		default:
			at.Angle = heading(row.C.Float())
		}
		l.kit.Shots[row.A.Shape].Draw(c, at, gfx.White())
	}
}

func (l *objectLayer) drawPrisms(c *gfx.Canvas) {
	for e, row := range l.prisms.All() {
		x, y := l.smoother.At(e, row.B)
		colour, age, left := l.kit.Seat(row.A.Seat), l.since(row.A.PlantedAt), -l.since(row.A.Until)
		at := kit.At(x, y, 1.1*kit.Unit(6*age))
		at.ScaleX *= 0.88 + 0.12*l.wave(0.6, 0)
		l.kit.Light(c, x, y, 110, colour.Fade(0.45))
		l.kit.Glint.Draw(c, kit.Turned(x, y, 1.5, math.Pi*l.cycle(0.2, 0)), gfx.White().Fade(0.6).Light())
		c.Arc(x, y, state.PrismRadius+4, -math.Pi/2, 2*math.Pi*kit.Unit(left/(age+left))-math.Pi/2, 3.5, colour.Fade(0.9))
		l.kit.Prism.Draw(c, at, gfx.White())
	}
}

func (l *objectLayer) drawGifts(c *gfx.Canvas) {
	for e, row := range l.gifts.All() {
		x, y := l.smoother.At(e, row.B)
		l.kit.Ring.Draw(c, kit.At(x, y, 0.5+0.5*l.cycle(1, 0)), gfx.White().Fade(0.8-0.8*l.cycle(1, 0)).Light())
		drawGift(c, l.kit, row.A.Gift, kit.Turned(x, y, 1+0.06*l.wave(1, 0), 0.15*l.wave(0.5, 0)))
	}
}

func drawGift(c *gfx.Canvas, k *kit.Kit, gift state.Gift, at gfx.Placement) {
	if sprite := k.Gifts[gift]; sprite != nil {
		sprite.Halo.Draw(c, kit.At(at.X, at.Y, 1.6*at.ScaleX), gfx.White().Light())
		sprite.Draw(c, at, gfx.White())
	}
}

// drawFlare shows the light gathering between the press and the burst.
func (l *objectLayer) drawFlare(c *gfx.Canvas) {
	left := -l.since(l.team.FlareAt)
	if l.team.FlareAt == 0 || left <= 0 {
		return
	}
	x, y := l.team.FlareFrom.Float()
	for i := range 3 {
		l.kit.Ring.Draw(c, kit.At(x, y, left*float32(i+1)*600/art.LightRadius), kit.Gold().Fade(0.6).Light())
	}
	l.kit.Glint.Draw(c, kit.Turned(x, y, 4*kit.Unit(1-2*left), 4*left), gfx.White().Light())
}
