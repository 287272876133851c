package transport

// windowDatagrams is how far out of order a datagram may arrive.
const windowDatagrams = 512

// replayWindow remembers which recent sequence numbers have been accepted.
type replayWindow struct {
	// next is one more than the highest accepted.
	next     uint64
	accepted uint64
	seen     [windowDatagrams / 64]uint64
}

// expand returns the sequence number nearest to next that ends in these bits.
func (w *replayWindow) expand(low uint16) uint64 {
	sequence := int64(w.next) + int64(int16(low-uint16(w.next)))
	if sequence < 0 {
		return uint64(low)
	}
	return uint64(sequence)
}

func (w *replayWindow) fresh(sequence uint64) bool {
	if sequence >= w.next {
		return true
	}
	word, bit := w.place(sequence)
	return w.next-sequence <= windowDatagrams && *word&bit == 0
}

func (w *replayWindow) mark(sequence uint64) {
	if sequence >= w.next+windowDatagrams {
		clear(w.seen[:])
		w.next = sequence
	}
	for ; w.next <= sequence; w.next++ {
		word, bit := w.place(w.next)
		*word &^= bit
	}
	word, bit := w.place(sequence)
	*word |= bit
	w.accepted++
}

func (w *replayWindow) place(sequence uint64) (word *uint64, bit uint64) {
	return &w.seen[sequence%windowDatagrams/64], 1 << (sequence % 64)
}
