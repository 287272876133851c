package rules

import (
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// index is a flock of pages around a spine, in the dark. Every few seconds the
// pages that were shot grow back and the flock takes a new form: a wall that
// shields the spine, a ring, an arrow that lunges, a serpent that roams.
type index struct{ *match }

type formation uint8

const (
	wall formation = iota
	ring
	arrow
	serpent
)

const (
	pages = 16
	// An arrow locks on to a Swift's height, quivers there, lunges and returns.
	arrowLockTicks, arrowLungeTicks, arrowAwayTicks = 90, 190, 170
)

func (index) parts() (state.Kind, [4]uint8) { return state.IndexSpine, [4]uint8{1, pages} }

func (x index) station(t uint32) fixed.Vec {
	return fixed.V(1520, 540).Add(fixed.Vec{X: sway(t, 410, 60*int(x.boss.Phase)), Y: sway(t, 600, 140+50*int(x.boss.Phase))})
}

func (x index) formation(t uint32) formation {
	forms := [...][3]formation{{wall, ring, arrow}, {arrow, wall, serpent}, {serpent, arrow, ring}}[x.boss.Phase]
	return forms[t/x.Tuning.Boss.Formation%uint32(len(forms))]
}

func (x index) pose(part *state.Enemy, at fixed.Vec, t uint32) fixed.Vec {
	if part.Kind == state.IndexSpine {
		part.Angle = swing(cycle(x.now(), 260), 6)
		return x.boss.At
	}
	i, age := int(part.Index), t%x.Tuning.Boss.Formation
	var place fixed.Vec
	switch x.formation(t) {
	case wall:
		place = fixed.V(1130+90*(i%2), 130+55*i).Add(fixed.Vec{X: sway(x.now()+uint32(i)*12, 200, 40)})
	case ring:
		place = x.around(x.orbit(part, pages, 520), 270+sway(age, 270, 60).Round())
	case arrow:
		place = x.arrowTip(age).Add(fixed.V(55*((i+1)/2), 34*((i+1)/2)*(1-2*(i%2))))
	case serpent:
		along := x.now() + uint32(pages-i)*13
		place = fixed.V(1000, 540).Add(fixed.Vec{X: sway(along, 1100, 620), Y: sway(along, 440, 380)})
	}
	part.Angle = swing(cycle(x.now()+uint32(i)*7, 50), 10) + fixed.Angle((place.Y-at.Y).Clamp(-partSpeed, partSpeed)/128)
	return place
}

func (x index) arrowTip(age uint32) fixed.Vec {
	const restX, lungeX = 1080, 60
	switch {
	case age < arrowLockTicks || age >= arrowLungeTicks+arrowAwayTicks:
		return fixed.Vec{X: fixed.Int(restX), Y: x.boss.At.Y}
	case age < arrowLungeTicks:
		return fixed.Vec{X: fixed.Int(restX+int(age-arrowLockTicks)) + sway(age, 8, 4), Y: x.boss.Mark.Y}
	default:
		out := cycle(age-arrowLungeTicks, 2*arrowAwayTicks).Sin()
		return fixed.Vec{X: fixed.Int(restX+arrowLungeTicks-arrowLockTicks).Lerp(fixed.Int(lungeX), out), Y: x.boss.Mark.Y}
	}
}

func (x index) act(t uint32) {
	switch t % x.Tuning.Boss.Formation {
	case 0:
		x.growParts()
	case arrowLockTicks:
		if x.formation(t) == arrow {
			x.boss.Mark = x.target(t / x.Tuning.Boss.Formation)
			x.woundUp.Emit(0, state.WoundUp{At: x.boss.At, Kind: state.IndexSpine})
		}
	}
}
