// Package score multiplies points by a combo that rises with kills and fades
// without them.
package score

// Rules tune a [Combo]. Multipliers are in percent. The tags let package
// datafile read it.
type Rules struct {
	// Step is what a kill adds, and Max the highest multiplier.
	Step int32 `range:"0,1000"`
	Max  int32 `range:"100,10000"`
	// Hold is how many ticks after a kill the combo starts to fade.
	Hold uint32 `unit:"s" range:"0,60"`
	// Fade is what it then loses in each tick.
	Fade int32 `range:"1,10000"`
}

// Combo is a score multiplier. The zero value is 100%.
type Combo struct {
	// Bonus is the multiplier's part above 100%.
	Bonus int32
	// FadeAt is the tick at which it starts to fade.
	FadeAt uint32
}

// Percent returns the multiplier, from 100 to the rules' Max.
func (c *Combo) Percent() int32 { return 100 + c.Bonus }

// Worth returns points times the multiplier.
func (c *Combo) Worth(points int32) int64 { return int64(points) * int64(c.Percent()) / 100 }

// Kill returns what a kill of the given points is worth at tick now, and then
// raises the combo.
func (c *Combo) Kill(now uint32, points int32, r *Rules) int64 {
	worth := c.Worth(points)
	c.Raise(now, r.Step, r)
	return worth
}

// Raise adds to the multiplier, and starts its timer again.
func (c *Combo) Raise(now uint32, percent int32, r *Rules) {
	c.Bonus, c.FadeAt = min(c.Bonus+percent, r.Max-100), now+r.Hold
}

// Update fades the combo if its time has run out. Call it once a tick.
func (c *Combo) Update(now uint32, r *Rules) {
	if now >= c.FadeAt {
		c.Bonus = max(c.Bonus-r.Fade, 0)
	}
}
