package audio

import (
	"math"
	"time"
)

// Envelopes, pitches and gains are worked out once a block (1.3 ms) and ramped across it.
const (
	blockFrames  = 64
	blockSeconds = float64(blockFrames) / SampleRate
)

func blocksIn(d time.Duration) int { return int(d.Seconds()/blockSeconds + 0.5) }

type block [blockFrames]Frame

// peak compares bits: without their signs floats order as integers do, and far faster.
func (b *block) peak() float32 {
	var peak uint32
	for _, f := range b {
		peak = max(peak, math.Float32bits(f.Left)<<1, math.Float32bits(f.Right)<<1)
	}
	return math.Float32frombits(peak >> 1)
}

// scale multiplies the block by a gain that moves evenly between two values.
func (b *block) scale(from, to float32) {
	step := (to - from) / blockFrames
	for i := range b {
		from += step
		b[i].Left *= from
		b[i].Right *= from
	}
}

func (b *block) add(other *block) {
	for i, f := range other {
		b[i].Left += f.Left
		b[i].Right += f.Right
	}
}
