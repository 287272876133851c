package state

import "github.com/mullion/mullion/engine/boss"

const (
	// HuntTicks is how often the Eclipse's moon marks a Swift, in its last phase.
	HuntTicks = 10 * BeatTicks
	// ArrowLockTicks is how long after forming an arrow the Index marks a Swift.
	ArrowLockTicks = 90
)

// Formation is a shape that the Index's pages take.
type Formation uint8

// The formations.
const (
	Wall Formation = iota
	Ring
	Arrow
	Serpent
)

// Formation returns the Index's formation t ticks into its phase, given how many
// ticks each one lasts.
func (b *Boss) Formation(t, formationTicks uint32) Formation {
	forms := [...][3]Formation{{Wall, Ring, Arrow}, {Arrow, Wall, Serpent}, {Serpent, Arrow, Ring}}[b.Phase]
	return forms[t/formationTicks%uint32(len(forms))]
}

// MarkAge reports whether the boss is in a lunge at Mark at tick now, and how many
// ticks ago it chose that place. Rules set Mark at age zero, and views warn of it.
func (b *Boss) MarkAge(now, formationTicks uint32) (age uint32, marked bool) {
	switch t := now - b.Since; {
	case b.State != boss.Fighting:
		return 0, false
	case b.Kind == Eclipse && b.Phase == 2:
		return t % HuntTicks, true
	case b.Kind == Index && b.Formation(t, formationTicks) == Arrow && t%formationTicks >= ArrowLockTicks:
		return t%formationTicks - ArrowLockTicks, true
	default:
		return 0, false
	}
}
