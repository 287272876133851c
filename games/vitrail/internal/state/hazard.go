package state

import "github.com/mullion/mullion/engine/fixed"

// HazardKind is a kind of [Hazard].
type HazardKind uint8

// The hazards. A Current only pushes; the others hurt.
const (
	Pour HazardKind = iota
	Hammer
	Current
	Tracery
	Wire
	Beam
)

const placedHazardNames = "pour hammer current tracery"

func (k HazardKind) String() string { return Name(placedHazardNames+" wire beam", k) }

// UnmarshalText reads the name of a hazard that a stage can place.
func (k *HazardKind) UnmarshalText(text []byte) error {
	return Parse(placedHazardNames, "hazard", text, k)
}

// Hazard is one or more bars that reach out from the entity's position, evenly
// spaced around it. None can be shot, but a Wire is a component of its Bobbin
// and goes with it.
type Hazard struct {
	Kind HazardKind
	Arms uint8
	// Angle is the direction of the first arm, and Spin its change in a tick.
	Angle fixed.Angle `rate:"vitrail.Hazard.Spin"`
	Spin  fixed.Angle
	// Length and Width are those of each arm.
	Length, Width fixed.Num
	// Push is how far a Current carries things along its arm in a tick.
	Push fixed.Num
	// It warns from WarnAt and acts from OnAt until OffAt. It then begins again
	// Period ticks after the last time or, with no period, is gone.
	WarnAt, OnAt, OffAt, Period uint32
}

// Warning reports whether the hazard is about to act at tick now.
func (h *Hazard) Warning(now uint32) bool { return now >= h.WarnAt && now < h.OnAt }

// On reports whether the hazard acts at tick now.
func (h *Hazard) On(now uint32) bool { return now >= h.OnAt && now < h.OffAt }

// Arm returns the direction of arm i.
func (h *Hazard) Arm(i int) fixed.Angle { return h.Angle + fixed.Turns(i, int(h.Arms)) }

// Covers reports whether an arm comes within margin of a point, which is given
// relative to the hazard's position.
func (h *Hazard) Covers(point fixed.Vec, margin fixed.Num) bool {
	if !point.Within(fixed.Vec{}, h.Length+h.Width+2*margin) {
		return false
	}
	for i := range int(h.Arms) {
		p := point.Rotate(-h.Arm(i))
		if p.X >= -margin && p.X <= h.Length+margin && p.Y.Abs() <= h.Width/2+margin {
			return true
		}
	}
	return false
}
