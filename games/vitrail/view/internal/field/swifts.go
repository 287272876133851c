package field

import (
	"math"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/health"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/view/internal/art"
	"github.com/mullion/mullion/games/vitrail/view/internal/kit"
)

// birdScale makes the drawing's body, without its tail, as long as the rules' Swift.
const birdScale = 1.12

// crowdedShots is the number of enemy shots above which a Swift gets hard to find.
const crowdedShots = 150

// bird is a seat's Swift as it is shown.
type bird struct {
	present, fallen bool
	x, y, climb     float32
	swift           state.Swift
	health          health.Health

	bank, tuck float32
	// lost is the health that the bar still shows draining away.
	lost float32
}

func (f *Field) findBirds() {
	for i := range f.birds {
		f.birds[i].present = false
	}
	for e, row := range f.swifts.All() {
		b := &f.birds[row.A.Seat%state.Seats]
		b.x, b.y = f.smoother.At(e, row.B)
		b.present, b.fallen, b.climb, b.swift, b.health = true, false, row.C.Y.Float(), *row.A, *row.D
	}
	for _, swift := range f.confirmedSwifts.All() {
		b := &f.birds[swift.Seat%state.Seats]
		b.fallen = swift.Fallen && b.swift.Fallen
	}
}

func (f *Field) birdParts(b *bird) [3]kit.Part {
	spread := 0.9 + 0.13*f.wave(2.6, float32(b.swift.Seat)/4)*(1-b.tuck) - 0.1*b.tuck
	return f.kit.Bird(b.swift.Seat, kit.Turned(b.x, b.y, birdScale, 0.16*b.bank), spread, b.bank)
}

func (f *Field) drawBirds(c *gfx.Canvas) {
	top := 0 // a player's own Swift goes over the others
	if seats := f.feed.Seats(); len(seats) > 0 {
		top = seats[0]
	}
	for i := range f.birds {
		b := &f.birds[(top+1+i)%len(f.birds)]
		colour := f.kit.Seat(b.swift.Seat)
		switch {
		case !b.present:
		case b.fallen:
			f.drawEmber(c, b, colour)
		default:
			f.kit.Glow.Draw(c, kit.At(b.x-6, b.y, 1.4), colour.Shade(0.2))
			kit.DrawShining(c, f.birdParts(b), 0.2+f.hitFlash(&b.health))
			if left := -f.since(b.health.SafeUntil); left > 0 {
				f.kit.Ring.Draw(c, kit.At(b.x-4, b.y, 1+0.05*f.wave(2, 0)), colour.Mix(gfx.White(), 0.5).Fade(min(2*left, 0.9)).Light())
			}
		}
	}
}

func (f *Field) drawEmber(c *gfx.Canvas, b *bird, colour gfx.Color) {
	const radius = 46
	f.kit.Light(c, b.x, b.y, 90+12*f.wave(1, 0), colour.Fade(0.6))
	f.kit.Ring.Draw(c, kit.At(b.x, b.y, 0.6+1.2*f.cycle(0.8, 0)), colour.Fade(1-f.cycle(0.8, 0)).Light())
	f.kit.Fallen.Draw(c, kit.Turned(b.x, b.y, 1, 0.1*f.wave(0.7, 0)), colour)
	if share := b.swift.Rekindled.Float(); share > 0 {
		c.Ring(b.x, b.y, radius, 11, kit.Shadow(0.8))
		c.Arc(b.x, b.y, radius, -math.Pi/2, 2*math.Pi*share-math.Pi/2, 6, gfx.White())
	}
}

// drawHearts marks the only spot where a Swift is hit. A player's own has a ring round it among many shots, and
// its number over it among other Swifts.
func (f *Field) drawHearts(c *gfx.Canvas) {
	for seat := range f.birds {
		b := &f.birds[seat]
		if !b.present || b.fallen {
			continue
		}
		f.kit.Heart.Draw(c, kit.At(b.x, b.y, 1+0.25*b.tuck), gfx.White())
		if b.tuck > 0.05 {
			c.Ring(b.x, b.y, 40-20*b.tuck, 2, gfx.White().Fade(b.tuck))
		}
		if !f.isLocal(uint8(seat)) {
			continue
		}
		if crowd := kit.Unit(float32(f.shots.Len()-crowdedShots) / crowdedShots); crowd > 0 {
			c.Ring(b.x, b.y, 66, 12, kit.Shadow(0.6*crowd))
			c.Ring(b.x, b.y, 66, 5, gfx.White().Fade(crowd))
		}
		if f.swifts.Len() > 1 {
			f.kit.Write(c, "1234"[seat:seat+1], b.x, b.y-62, kit.Lettering{Height: 27, Colour: f.kit.Seat(uint8(seat)), Align: gfx.Center})
		}
	}
}

// hitFlash is how brightly something that was just hit should flash.
func (f *Field) hitFlash(h *health.Health) float32 {
	if h.HitAt == 0 {
		return 0
	}
	return kit.Unit(1-f.since(h.HitAt)*9) * (0.25 + 0.6*f.camera.Flashes)
}

func (f *Field) boltColour(bolt *state.Bolt) gfx.Color {
	if bolt.Tint == state.White {
		return f.kit.Seat(bolt.Seat)
	}
	return gfx.RGB([...]uint32{state.Red: 0xff9a50, state.Green: 0x70ff80, state.Blue: 0x60a8ff}[bolt.Tint])
}

func (f *Field) drawBolts(c *gfx.Canvas) {
	for e, row := range f.bolts.All() {
		x, y := f.smoother.At(e, row.B)
		sprite, at := f.kit.Bolts[row.A.Weapon][min(row.A.Level, state.MaxLevel)], kit.Turned(x, y, 1.15, heading(row.C.Float()))
		colour := f.boltColour(row.A)
		if row.A.Tint != state.White { // a prism trebles the bolts, which must not dazzle
			colour = colour.Fade(0.7)
		}
		colour.A *= 0.7
		sprite.Draw(c, at, colour)
		at.ScaleX, at.ScaleY = 0.8, 0.5
		sprite.Draw(c, at, gfx.White().Fade(colour.A).Light())
	}
}

func (f *Field) drawShots(c *gfx.Canvas) {
	spin := 2 * math.Pi * f.cycle(0.5, 0)
	for e, row := range f.shots.All() {
		x, y := f.smoother.At(e, row.B)
		at := gfx.Placement{X: x, Y: y}
		switch row.A.Shape {
		case state.Bead:
		case state.Smoke, state.Orb:
			at.Angle = spin
		default:
			at.Angle = heading(row.C.Float())
		}
		f.kit.Shots[row.A.Shape].Draw(c, at, gfx.White())
	}
}

func (f *Field) drawPrisms(c *gfx.Canvas) {
	for e, row := range f.prisms.All() {
		x, y := f.smoother.At(e, row.B)
		colour, age, left := f.kit.Seat(row.A.Seat), f.since(row.A.PlantedAt), -f.since(row.A.Until)
		at := kit.At(x, y, 1.1*kit.Unit(6*age))
		at.ScaleX *= 0.88 + 0.12*f.wave(0.6, 0)
		f.kit.Light(c, x, y, 110, colour.Fade(0.45))
		f.kit.Glint.Draw(c, kit.Turned(x, y, 1.5, math.Pi*f.cycle(0.2, 0)), gfx.White().Fade(0.6).Light())
		c.Arc(x, y, state.PrismRadius+4, -math.Pi/2, 2*math.Pi*kit.Unit(left/(age+left))-math.Pi/2, 3.5, colour.Fade(0.9))
		f.kit.Prism.Draw(c, at, gfx.White())
	}
}

func (f *Field) drawGifts(c *gfx.Canvas) {
	for e, row := range f.gifts.All() {
		x, y := f.smoother.At(e, row.B)
		f.kit.Ring.Draw(c, kit.At(x, y, 0.5+0.5*f.cycle(1, 0)), gfx.White().Fade(0.8-0.8*f.cycle(1, 0)).Light())
		f.drawGift(c, row.A.Gift, kit.Turned(x, y, 1+0.06*f.wave(1, 0), 0.15*f.wave(0.5, 0)))
	}
}

func (f *Field) drawGift(c *gfx.Canvas, gift state.Gift, at gfx.Placement) {
	if sprite := f.kit.Gifts[gift]; sprite != nil {
		sprite.Halo.Draw(c, kit.At(at.X, at.Y, 1.6*at.ScaleX), gfx.White().Light())
		sprite.Draw(c, at, gfx.White())
	}
}

// drawFlare shows the light gathering between the press and the burst.
func (f *Field) drawFlare(c *gfx.Canvas) {
	left := -f.since(f.team.FlareAt)
	if f.team.FlareAt == 0 || left <= 0 {
		return
	}
	x, y := f.team.FlareFrom.Float()
	for i := range 3 {
		f.kit.Ring.Draw(c, kit.At(x, y, left*float32(i+1)*600/art.LightRadius), kit.Gold().Fade(0.6).Light())
	}
	f.kit.Glint.Draw(c, kit.Turned(x, y, 4*kit.Unit(1-2*left), 4*left), gfx.White().Light())
}
