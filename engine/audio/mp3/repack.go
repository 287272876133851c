package mp3

import (
	"encoding/binary"
)

// repacker hands the library packets in the one form that it reads rightly. Left to itself, it loses a byte of each
// padded packet at 22,050 Hz, refuses 11,025 and 12,000 Hz, and plays noise for a packet whose sound begins in data that
// it never saw, as after a seek.
type repacker struct {
	scanner *scanner
	// recent ends with the data of the packets so far, of which known bytes are real.
	recent [2048]byte
	known  int
	buffer [1536]byte
	unread []byte
}

func (r *repacker) Read(p []byte) (int, error) {
	if len(r.unread) == 0 {
		next, err := r.scanner.next()
		if err != nil {
			return 0, err
		}
		r.unread = r.repack(next)
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}

func (r *repacker) remember(p packet) {
	data := p.data()
	copy(r.recent[:], r.recent[len(data):])
	copy(r.recent[len(r.recent)-len(data):], data)
	r.known = min(r.known+len(data), len(r.recent))
}

// silence returns a packet of the largest size with no sound, whose data is the most recent.
func (r *repacker) silence(like header) packet {
	h := like&^(bitRateBits|paddingBit|emphasisBits) | highestBitRate | noChecksum
	if h&versionBits == mpeg25 {
		h = h&^rateBits | mpeg2 | thirdRate // 16,000 Hz has the same bands
	}
	p := packet(r.buffer[:h.packetBytes()])
	binary.BigEndian.PutUint32(p, uint32(h))
	clear(p.side())
	copy(p.data(), r.recent[len(r.recent)-len(p.data()):])
	return p
}

func (r *repacker) repack(p packet) packet {
	h, side := p.header(), p.side()
	back := bitsAt(side, 0, 8) // how many bytes before its own data the packet's sound begins
	if h.isMPEG1() {
		back = bitsAt(side, 0, 9)
	}
	whole := back <= r.known
	r.remember(p)
	switch {
	case !whole:
		return r.silence(h)
	case h.isMPEG1():
		return p
	}
	// The packet's own sound stays at the front of a larger one, and what later packets need is at the back.
	soundBits := 0
	for channel := range h.channels() {
		soundBits += bitsAt(side, 8+h.channels()+63*channel, 12)
	}
	larger := r.silence(h)
	// At the highest bit rate it may be a byte smaller. The last byte of a sound matters far less than the first.
	lacking := max(len(p.data())-len(larger.data()), 0)
	own := max(min((soundBits+7)/8-back, len(p.data()))-lacking, 0)
	copy(larger.side(), side)
	copy(larger.data(), p.data()[:own])
	return larger
}

func bitsAt(b []byte, at, count int) int {
	return int(binary.BigEndian.Uint32(b[at/8:]) << (at % 8) >> (32 - count))
}
