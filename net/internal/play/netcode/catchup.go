package netcode

import (
	"errors"
	"fmt"
	"time"
)

const (
	// slowestBytesPerSecond is the rate of download that a server waits for.
	slowestBytesPerSecond = 24_000
	// catchUpFrameTime is how long one frame may spend on old ticks.
	catchUpFrameTime = 100 * time.Millisecond
	// A client gives up after maxSlowFrames in a row whose ticks took longer than
	// they last, or at the maxSetbacks-th world that left it no nearer to the server.
	maxSlowFrames = 50
	maxSetbacks   = 2
	// settledTicks of keeping up clear a client's setbacks.
	settledTicks = 600
)

var (
	errSlowMachine = errors.New("this computer runs the game more slowly than the server, so it cannot catch up")
	errDiverges    = errors.New("the game runs differently here than on the server, and its world is too large to keep sending")
)

// KeptTicks returns how many ticks of inputs a server keeps once it has sent a
// whole world of this [State.Size]: enough to outlast a slow download.
func KeptTicks(worldBytes int, tick time.Duration) uint32 {
	download := time.Duration(worldBytes) * time.Second / slowestBytesPerSecond
	return max(TimelineTicks, uint32(download/tick))
}

// catchUp follows how far the confirmed world is behind the server, and tells
// when it will never get there.
type catchUp struct {
	tick time.Duration
	// worldBytes is the size of the last whole world.
	worldBytes int

	// lag is in ticks. From when it is too long to predict across until it is half
	// that, behind is set, and peakLag is the longest that it has been.
	lag, peakLag uint32
	behind       bool
	// lastBehind is the confirmed tick when behind was last set.
	lastBehind uint32

	// gotState says that a snapshot has been applied since observe, and diverged
	// that a hash has been wrong since the client was last settled.
	gotState, diverged bool
	// stateLag is the lag that the last snapshot left, if that was behind.
	stateLag             uint32
	setbacks, slowFrames int
}

// ran notes how long a frame's confirmed ticks took.
func (c *catchUp) ran(ticks uint32, took time.Duration) {
	switch {
	case ticks == 0:
	case c.behind && took > time.Duration(ticks)*c.tick:
		c.slowFrames++
	default:
		c.slowFrames = 0
	}
}

// observe is called once in a frame. An error says why the client should give up.
func (c *catchUp) observe(confirmed, newest uint32) error {
	gotState := c.gotState
	c.gotState, c.lag = false, newest-min(confirmed, newest)
	c.behind = c.lag > maxAheadTicks || c.behind && c.lag > maxAheadTicks/2
	if !c.behind {
		c.peakLag = 0
		if confirmed > c.lastBehind+settledTicks {
			c.stateLag, c.setbacks, c.diverged = 0, 0, false
		}
		return nil
	}
	c.peakLag, c.lastBehind = max(c.peakLag, c.lag), confirmed
	if gotState {
		if c.stateLag > 0 && c.lag > c.stateLag-c.stateLag/10 {
			c.setbacks++
		}
		c.stateLag, c.peakLag = c.lag, c.lag
	}
	switch {
	case c.slowFrames >= maxSlowFrames:
		return errSlowMachine
	case c.setbacks < maxSetbacks:
		return nil
	case c.diverged:
		return errDiverges
	}
	return fmt.Errorf("the connection is too slow for its world of %.1f MB, which is %v out of date by the time it arrives",
		float64(c.worldBytes)/1e6, (time.Duration(c.lag) * c.tick).Round(time.Second))
}

// needsWholeWorld reports whether the server is about to forget the inputs that the client lacks.
func (c *catchUp) needsWholeWorld() bool { return c.lag > KeptTicks(c.worldBytes, c.tick)/4*3 }

// share returns how much of the way a client that is behind has come, from 0 to 1.
func (c *catchUp) share() float64 {
	return float64(c.peakLag-c.lag) / float64(c.peakLag-maxAheadTicks/2)
}
