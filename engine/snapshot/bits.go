package snapshot

import (
	"errors"
	"math/bits"
)

var errDamaged = errors.New("snapshot: damaged or cut short")

// bitWriter fills each byte from its lowest bit, and writes each number's
// lowest bit first.
type bitWriter struct {
	out     []byte
	pending uint64
	count   uint
}

func (w *bitWriter) bits(v uint64, n uint) {
	if n > 32 {
		w.bits(v, 32)
		v, n = v>>32, n-32
	}
	w.pending |= v & (1<<n - 1) << w.count
	for w.count += n; w.count >= 8; w.count -= 8 {
		w.out = append(w.out, byte(w.pending))
		w.pending >>= 8
	}
}

// number writes v+1 as: a zero for each bit below its highest, a one, then those bits.
func (w *bitWriter) number(v int) {
	n := uint(bits.Len64(uint64(v)+1)) - 1
	w.bits(1<<n, n+1)
	w.bits(uint64(v)+1, n)
}

func (w *bitWriter) finish() []byte {
	w.bits(0, 7)
	return w.out
}

// bitReader returns zeros once it has failed, so that callers check at the end.
type bitReader struct {
	in      []byte
	pending uint64
	count   uint
	failed  bool
}

func (r *bitReader) bits(n uint) uint64 {
	if n > 32 {
		low := r.bits(32)
		return low | r.bits(n-32)<<32
	}
	for ; r.count < n; r.count += 8 {
		r.failed = r.failed || len(r.in) == 0
		if r.failed {
			return 0
		}
		r.pending |= uint64(r.in[0]) << r.count
		r.in = r.in[1:]
	}
	v := r.pending & (1<<n - 1)
	r.pending >>= n
	r.count -= n
	return v
}

// number reads what bitWriter.number wrote, and fails if it is over limit.
func (r *bitReader) number(limit int) int {
	var n uint
	for !r.failed && r.bits(1) == 0 {
		n++
		if n > 31 {
			r.failed = true
		}
	}
	v := 1<<n + r.bits(n) - 1
	r.failed = r.failed || limit < 0 || v > uint64(limit)
	if r.failed {
		return 0
	}
	return int(v)
}

func zigzag(v int64) uint64   { return uint64(v<<1) ^ uint64(v>>63) }
func unzigzag(v uint64) int64 { return int64(v>>1) ^ -int64(v&1) }
