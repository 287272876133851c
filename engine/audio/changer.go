package audio

import (
	"math"
	"runtime"
	"time"
)

// trackPlayer is one track as it sounds.
type trackPlayer struct {
	queue *trackQueue
	// fade runs from 0, silent, to 1, and moves by fadeStep in a block.
	fade, fadeStep float64
}

func newTrackPlayer(track *Track, fade time.Duration) *trackPlayer {
	p := &trackPlayer{queue: newTrackQueue(), fade: 1}
	if blocks := blocksIn(fade); blocks > 0 {
		p.fade, p.fadeStep = 0, 1/float64(blocks)
	}
	track.err.Store(nil)
	go p.queue.fill(track, track.LoopStart, track.Once)
	runtime.AddCleanup(p, (*trackQueue).close, p.queue) // for a mixer that is dropped as it plays
	return p
}

// gain keeps the power of two tracks steady as one gives way to the other.
func (p *trackPlayer) gain() float32 { return float32(math.Sin(p.fade * math.Pi / 2)) }

// mix adds the next block to out, and reports whether there is more. A track whose decoder is late waits for it.
func (p *trackPlayer) mix(out *block) bool {
	var next block
	if !p.queue.take(&next) && p.fadeStep >= 0 {
		return !p.queue.drained()
	}
	from := p.gain()
	p.fade = min(max(p.fade+p.fadeStep, 0), 1)
	next.scale(from, p.gain())
	out.add(&next)
	return p.fade > 0
}

// changer plays one track while those before it fade. With more changes than it has players within one fade, the
// oldest track is dropped.
type changer struct {
	current *Track
	players [3]*trackPlayer // newest first; nil where one has ended
}

func (c *changer) change(track *Track, fade time.Duration) {
	if track == c.current {
		return
	}
	c.current = track
	for _, p := range c.players {
		if p != nil {
			p.fadeStep = min(p.fadeStep, -1/float64(max(blocksIn(fade), glideBlocks)))
		}
	}
	if track == nil {
		return
	}
	free := 0
	for free < len(c.players)-1 && c.players[free] != nil {
		free++
	}
	c.drop(free)
	copy(c.players[1:], c.players[:free])
	c.players[0] = newTrackPlayer(track, fade)
}

func (c *changer) drop(i int) {
	if p := c.players[i]; p != nil {
		p.queue.close()
	}
	c.players[i] = nil
}

func (c *changer) silent() bool { return c.players == [len(c.players)]*trackPlayer{} }

func (c *changer) mix(out *block) {
	for i, p := range c.players {
		if p != nil && !p.mix(out) {
			c.drop(i)
		}
	}
}
