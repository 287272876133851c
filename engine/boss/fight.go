// Package boss paces a fight of several phases: an entrance, a pause between
// phases, and a staged death. What the boss does in each is up to the game.
package boss

// State is how far a [Fight] has come.
type State uint8

// The states of a fight. Only while Fighting should the boss attack or be hurt.
const (
	Absent State = iota
	Entering
	Fighting
	Changing
	Dying
	Beaten
)

// Plan is the shape of a fight. The tags let package datafile read it.
type Plan struct {
	// Phases share the boss's health equally.
	Phases uint8 `range:"1,16"`
	// Enter, Change and Die are how many ticks those states last.
	Enter  uint32 `unit:"s" range:"0,60"`
	Change uint32 `unit:"s" range:"0,60"`
	Die    uint32 `unit:"s" range:"0,60"`
}

// Fight is the state of one fight, as plain data. The zero value is [Absent].
type Fight struct {
	State State
	// Phase counts from 0. It rises as the state becomes Changing.
	Phase uint8
	// Since is the tick at which State began.
	Since             uint32
	Health, MaxHealth int32
}

// Begin returns a fight whose boss starts to enter at tick now.
func Begin(now uint32, health int32) Fight {
	return Fight{State: Entering, Since: now, Health: health, MaxHealth: health}
}

// Take removes up to amount health and returns how much it removed. Damage
// counts only while Fighting and stops at the end of the phase, so no blow can
// skip one.
func (f *Fight) Take(amount int32, p *Plan) int32 {
	if f.State != Fighting {
		return 0
	}
	taken := max(min(amount, f.Health-f.phaseEnd(p)), 0)
	f.Health -= taken
	return taken
}

func (f *Fight) phaseEnd(p *Plan) int32 {
	return int32(int64(f.MaxHealth) * int64(p.Phases-1-f.Phase) / int64(p.Phases))
}

// Update moves to the next state when it is due, and reports whether it did.
// Call it once a tick.
func (f *Fight) Update(now uint32, p *Plan) bool {
	age := now - f.Since
	switch {
	case f.State == Entering && age >= p.Enter, f.State == Changing && age >= p.Change:
		f.State = Fighting
	case f.State == Fighting && f.Health <= 0:
		f.State = Dying
	case f.State == Fighting && f.Health <= f.phaseEnd(p):
		f.State = Changing
		f.Phase++
	case f.State == Dying && age >= p.Die:
		f.State = Beaten
	default:
		return false
	}
	f.Since = now
	return true
}
