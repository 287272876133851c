package fixed

// Rand is a seeded stream of random numbers (SplitMix64). It is plain data, so
// it can live in a component or a resource. The zero value is ready to use.
// It is not for secrets.
type Rand struct{ State uint64 }

// NewRand returns the stream for seed.
func NewRand(seed uint64) Rand { return Rand{seed} }

// Fork returns an independent stream named by key, and leaves r as it is.
// Give each actor a fork of its own: what one player does then cannot shift the
// numbers that everything else draws, which keeps predictions right.
func (r Rand) Fork(key uint64) Rand {
	named := Rand{key}
	r.State ^= named.Uint64()
	return Rand{r.Uint64()}
}

// Uint64 returns the next 64 random bits.
func (r *Rand) Uint64() uint64 {
	r.State += 0x9e3779b97f4a7c15
	z := r.State
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// IntN returns a number from 0 up to but not including n, which must be
// between 1 and 2^31-1.
func (r *Rand) IntN(n int) int {
	if n <= 0 || n>>31 != 0 {
		panic("fixed: Rand.IntN needs a bound from 1 to 2^31-1")
	}
	return int(r.Uint64() >> 32 * uint64(n) >> 32)
}

// Between returns a number from lo up to but not including hi, or lo if hi is not above it.
func (r *Rand) Between(lo, hi Num) Num {
	span := uint64(max(int64(hi)-int64(lo), 0))
	return lo + Num(r.Uint64()>>32*span>>32)
}

// Angle returns a random direction.
func (r *Rand) Angle() Angle { return Angle(r.Uint64() >> 48) }
