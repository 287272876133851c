package netcode

import "math/bits"

// bitWriter appends fields of up to 33 bits, highest bit first.
type bitWriter struct {
	data []byte
	// The low count bits of held have not been appended yet.
	held  uint64
	count int
}

func (w *bitWriter) write(value uint64, width int) {
	w.held, w.count = w.held<<width|value, w.count+width
	for w.count >= 8 {
		w.count -= 8
		w.data = append(w.data, byte(w.held>>w.count))
	}
}

func (w *bitWriter) flag(set bool) { w.write(uint64(flagIf(set, 1)), 1) }

// golomb writes the exponential Golomb code of an order below 32.
func (w *bitWriter) golomb(value uint32, order int) {
	shifted := uint64(value) + 1<<order
	width := bits.Len64(shifted)
	w.write(0, width-order-1)
	w.write(shifted, width)
}

func golombBits(value uint32, order int) int { return 2*bits.Len64(uint64(value)+1<<order) - order - 1 }

// finish fills the last byte with zeros, and returns all that was written.
func (w *bitWriter) finish() []byte {
	w.write(0, -w.count&7)
	return w.data
}

// bitReader reads what a bitWriter wrote, and leaves its reader at the next whole byte.
type bitReader struct {
	from  *reader
	held  uint64
	count int
}

func (r *bitReader) read(width int) uint32 {
	for r.count < width {
		r.held, r.count = r.held<<8|uint64(r.from.byte()), r.count+8
	}
	r.count -= width
	return uint32(r.held >> r.count & (1<<width - 1))
}

func (r *bitReader) flag() bool { return r.read(1) == 1 }

func (r *bitReader) golomb(order int) uint32 {
	width := order
	for !r.flag() {
		if width == 32 {
			r.from.failed = true
			return 0
		}
		width++
	}
	return uint32(1<<width + uint64(r.read(width)) - 1<<order)
}
