package rules

import (
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// carillon rings out rings on the beat. Its great bell is armoured except while
// it tolls, or once the five small bells are broken. They hang first in a rack
// before it, then along the top among hammers, and at last circle it between
// pours of metal.
type carillon struct{ *match }

const (
	bells, bellRadius = 5, 330
	bellRope          = 90 * fixed.One
	barTicks          = 4 * state.BeatTicks
)

func (carillon) parts() (state.Kind, [4]uint8) { return state.GreatBell, [4]uint8{1, bells} }

func (c carillon) station(t uint32) fixed.Vec {
	x := [...]int{1620, 1620, 1450}[c.boss.Phase]
	return fixed.V(x, 560).Add(fixed.Vec{Y: sway(t, 8*barTicks, [...]int{0, 180, 90}[c.boss.Phase])})
}

func (c carillon) pose(part *state.Enemy, _ fixed.Vec, _ uint32) fixed.Vec {
	if part.Kind == state.GreatBell {
		part.Armoured = !c.open(part) && c.enemies.Len() > 1
		part.Angle, part.Home = swing(cycle(c.stage.Clock, 2*barTicks), 9), c.beside(0, -200)
		return c.boss.At
	}
	i := int(part.Index)
	switch fromMiddle := i - bells/2; c.boss.Phase {
	case 0:
		part.Home = c.beside(-400+35*fromMiddle*fromMiddle, -110-185*fromMiddle)
	case 1:
		part.Home = fixed.V(560+210*i, 110+60*(i%2))
	default:
		part.Home = c.around(c.orbit(part, bells, 6*barTicks), bellRadius).Sub(fixed.Vec{Y: bellRope})
	}
	part.Angle = swing(cycle(c.stage.Clock+uint32(i)*state.BeatTicks, barTicks), 24)
	return part.Home.Add((part.Angle + fixed.QuarterTurn).Vec(bellRope))
}

func (c carillon) act(uint32) {
	if c.stage.Clock%barTicks != 0 {
		return
	}
	bar := c.stage.Clock / barTicks
	switch c.boss.Phase {
	case 1:
		mark := c.target(bar)
		if mark.Y < fixed.Int(state.Height/2) {
			c.strikeOnce(state.Hammer, fixed.Vec{X: mark.X}, fixed.QuarterTurn, 0, 1, 0)
		} else {
			c.strikeOnce(state.Hammer, fixed.Vec{X: mark.X, Y: fixed.Int(state.Height)}, fixed.Degrees(-90), 0, 1, 0)
		}
	case 2:
		// Two pours walk left a step each bar, herding the Swifts between them.
		x := 480 - 130*int(bar%4)
		c.strikeOnce(state.Pour, fixed.V(x, 0), fixed.QuarterTurn, 0, 1, 2*state.BeatTicks)
		c.strikeOnce(state.Pour, fixed.V(x+520, 0), fixed.QuarterTurn, 0, 1, 2*state.BeatTicks)
	}
}
