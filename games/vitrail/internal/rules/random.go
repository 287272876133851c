package rules

import "github.com/mullion/mullion/engine/fixed"

// The streams of random numbers.
const (
	streamEnemy = iota
	streamEndless
	streamStorm
	streamBoss
)

// randomStream gives random numbers that depend only on the match's seed, the
// stream and a key such as the tick. It has no state that play could advance.
type randomStream struct {
	root   fixed.Rand
	stream uint64
}

func newRandomStream(c *Config, stream uint64) randomStream {
	return randomStream{fixed.NewRand(c.Seed), stream}
}

// dice returns the random numbers for a key.
func (r *randomStream) dice(key uint32) fixed.Rand { return r.root.Fork(r.stream<<32 | uint64(key)) }
