package weapon

import "github.com/mullion/mullion/engine/fixed"

// Weapon is a [Pattern] and its rhythm. Times are in ticks.
type Weapon struct {
	Pattern
	// Damage is what each shot does.
	Damage int32 `range:"0,100000"`
	// Windup is the time from pulling the trigger to the first volley.
	Windup uint32 `unit:"s" range:"0,30" default:""`
	// Burst is the number of volleys for one pull, Gap the time between them,
	// and Turn how far the aim moves after each, which makes a sweep or a spiral.
	Burst uint8       `range:"1,255" default:"1"`
	Gap   uint32      `unit:"s" range:"0,30" default:""`
	Turn  fixed.Angle `range:"-180,180" default:""`
	// Reload is the time from the last volley until the next pull.
	Reload uint32 `unit:"s" range:"0.01,600"`
}

// Trigger is the state of one gun, as plain data. The zero value is ready.
type Trigger struct {
	// Aim is where the next volley goes. It is locked when the wind-up begins.
	Aim fixed.Angle
	// Left is the number of volleys still to come.
	Left uint8
	// WindupAt and FireAt are the ticks at which the latest wind-up began and ends.
	WindupAt, FireAt uint32
	// NextAt is the tick of the next volley or, with none left, of being ready.
	NextAt uint32
}

// Ready reports whether the gun has finished its burst and its reload.
func (t *Trigger) Ready(now uint32) bool { return t.Left == 0 && now >= t.NextAt }

// Pull locks the aim and begins a wind-up at tick now, whether or not the gun
// was ready.
func (t *Trigger) Pull(now uint32, w *Weapon, aim fixed.Angle) {
	fireAt := now + w.Windup
	*t = Trigger{Aim: aim, Left: max(w.Burst, 1), WindupAt: now, FireAt: fireAt, NextAt: fireAt}
}

// Fire reports whether a volley leaves at tick now, and along which aim. Call
// it once a tick, after any Pull.
func (t *Trigger) Fire(now uint32, w *Weapon) (aim fixed.Angle, fired bool) {
	if t.Left == 0 || now < t.NextAt {
		return 0, false
	}
	aim = t.Aim
	t.Left--
	if t.Left == 0 {
		t.NextAt = now + w.Reload
	} else {
		t.Aim, t.NextAt = aim+w.Turn, now+w.Gap
	}
	return aim, true
}

// Winding reports whether a wind-up is under way at tick now, and how far it
// has come, from 0 up to 1. Views draw the warning from it.
func (t *Trigger) Winding(now uint32) (progress fixed.Num, winding bool) {
	if t.Left == 0 || now < t.WindupAt || now >= t.FireAt {
		return 0, false
	}
	return fixed.Ratio(int(now-t.WindupAt), int(t.FireAt-t.WindupAt)), true
}
