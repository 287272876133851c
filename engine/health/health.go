// Package health keeps hit points: damage, healing, a moment of safety after a
// hit, and one report of each death.
package health

// Health is the component of whatever can be hurt.
type Health struct {
	Points, Max int32
	// HitAt is the tick of the last damage taken, or zero.
	HitAt uint32
	// SafeUntil is the first tick at which damage counts again.
	SafeUntil uint32
}

// Full returns undamaged health of the given size.
func Full(points int32) Health { return Health{Points: points, Max: points} }

// Safe reports whether damage is ignored at tick now.
func (h *Health) Safe(now uint32) bool { return now < h.SafeUntil }

// Take removes up to amount points at tick now and returns how many it removed:
// none while safe or dead. A hit that counts gives safeTicks of safety.
func (h *Health) Take(now uint32, amount int32, safeTicks uint32) int32 {
	taken := min(amount, h.Points)
	if taken <= 0 || h.Safe(now) {
		return 0
	}
	h.Points -= taken
	h.HitAt, h.SafeUntil = now, now+safeTicks
	return taken
}

// Heal adds amount points, up to Max.
func (h *Health) Heal(amount int32) { h.Points += min(amount, h.Max-h.Points) }
