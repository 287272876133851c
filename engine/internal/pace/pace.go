// Package pace turns frames of any length into ticks of one length.
package pace

import "time"

// maxCatchUp drops the time lost in a stall, which would otherwise be played
// in one frame, too fast to react to.
const maxCatchUp = 250 * time.Millisecond

// Pacer runs each tick as its interval begins, not as it ends, so that the
// frame which first sees a key also shows movement.
type Pacer struct {
	ahead time.Duration
}

// Advance returns how many ticks to run now, and how much of the last one has
// passed, in (0, 1].
func (p *Pacer) Advance(elapsed, tick time.Duration) (ticks int, alpha float32) {
	p.ahead -= min(elapsed, maxCatchUp)
	for p.ahead < 0 {
		p.ahead += tick
		ticks++
	}
	p.ahead = min(p.ahead, tick-1)
	return ticks, 1 - float32(p.ahead)/float32(tick)
}
