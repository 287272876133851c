// Package jitter turns one speaker's packets, which come late, twice, out of order or never, back
// into steady sound. Its clock is the count of samples read, so it follows the listener's sound
// card and absorbs the drift of the speaker's.
package jitter

const (
	// FrameSamples is the length of a packet's sound: 20 ms at 48 kHz.
	FrameSamples = 960
	// SequenceBits is the width of a packet's sequence number.
	SequenceBits = 15
	// MaxPayloadBytes is the longest payload that is taken.
	MaxPayloadBytes = 160

	// slots bounds the frames that wait. One further ahead than that starts the speech afresh.
	slots = 32
	// maxConcealed frames in a row end the speech: its last packet was lost, or the speaker has gone.
	maxConcealed = 8
	// A frame is stretched or squeezed by stretchSamples, under 1%, while the delay is more than
	// toleranceSamples from its target.
	stretchSamples   = 8
	toleranceSamples = 96
	fadeSamples      = 240
)

// Frame is a packet's sound.
type Frame = [FrameSamples]float32

// Decoder makes each frame of a stream in turn, by exactly one of its methods.
type Decoder interface {
	// Decode reports false if the payload is not a frame.
	Decode(payload []byte, out *Frame) bool
	// Recover makes a lost frame from the copy that the next one carries.
	Recover(next []byte, out *Frame) bool
	// Conceal makes up a lost frame.
	Conceal(out *Frame)
}

// Packet is one frame as it was sent.
type Packet struct {
	// Sequence counts the speaker's frames, silent ones too.
	Sequence uint16
	// Last says that silence follows.
	Last    bool
	Payload []byte
}

type slot struct {
	frame   int64
	last    bool
	size    int // zero when empty
	payload [MaxPayloadBytes]byte
}

// Buffer is one speaker's jitter buffer. It does not allocate, and is not safe for concurrent use.
type Buffer struct {
	decoder  Decoder
	slots    [slots]slot
	transits transits

	clock     int64 // samples read
	next      int64 // the frame to play next
	heard     bool
	speaking  bool
	started   bool  // a frame of this speech has been played
	startAt   int64 // the clock at which the first will be
	concealed int

	decoded   Frame
	stretched [FrameSamples + stretchSamples]float32
	unread    []float32
}

// New returns an empty buffer.
func New(decoder Decoder) *Buffer { return &Buffer{decoder: decoder} }

// Put takes a packet as it arrives, and copies its payload.
func (b *Buffer) Put(p Packet) {
	if len(p.Payload) == 0 || len(p.Payload) > MaxPayloadBytes {
		return
	}
	const spare = 16 - SequenceBits
	ahead := int64(int16((p.Sequence-uint16(b.next))<<spare) >> spare)
	frame := b.next + ahead
	transit := b.clock - frame*FrameSamples
	switch {
	case b.speaking && !b.started && ahead < 0 && ahead > -slots/4: // the opening packets swapped
		b.transits.add(transit)
		b.next, b.startAt = frame, b.startAt+ahead*FrameSamples
	case b.heard && ahead < 0 && ahead >= -slots:
		b.transits.add(transit)
		return
	case !b.speaking || ahead < 0 || ahead >= slots:
		b.begin(frame, transit)
	default:
		b.transits.add(transit)
	}
	s := b.slot(frame)
	s.frame, s.last, s.size = frame, p.Last, copy(s.payload[:], p.Payload)
}

func (b *Buffer) slot(frame int64) *slot { return &b.slots[frame&(slots-1)] }

func (b *Buffer) payload(frame int64) []byte {
	if s := b.slot(frame); s.size > 0 && s.frame == frame {
		return s.payload[:s.size]
	}
	return nil
}

// begin starts a stretch of speech. The silence before it hides any change of delay.
func (b *Buffer) begin(frame, transit int64) {
	b.transits.forgetIfFarFrom(transit)
	b.transits.add(transit)
	b.next, b.startAt = frame, frame*FrameSamples+max(b.transits.target(), transit)
	b.heard, b.speaking, b.started, b.concealed = true, true, false, 0
}

// Read fills out with the next samples, which are zero while the speaker is silent.
func (b *Buffer) Read(out []float32) {
	for len(out) > 0 {
		if len(b.unread) == 0 && b.speaking && b.clock >= b.startAt {
			b.advance()
		}
		n := copy(out, b.unread)
		b.unread = b.unread[n:]
		if n == 0 {
			n = len(out)
			if b.speaking {
				n = min(n, int(b.startAt-b.clock))
			}
			clear(out[:n])
		}
		out, b.clock = out[n:], b.clock+int64(n)
	}
}

// advance makes the next frame, and moves the delay toward its target.
func (b *Buffer) advance() {
	excess := b.clock - b.next*FrameSamples - b.transits.target()
	fadeIn := !b.started
	switch {
	case b.started && excess < -FrameSamples:
		b.decoder.Conceal(&b.decoded)
	case excess > 2*FrameSamples:
		b.skip()
	default:
		b.decode()
	}
	b.started = true

	length := FrameSamples
	if excess > toleranceSamples {
		length -= stretchSamples
	} else if excess < -toleranceSamples {
		length += stretchSamples
	}
	b.unread = b.stretched[:length]
	resample(b.unread, b.decoded[:])
	for i := range fadeSamples {
		if fadeIn {
			b.unread[i] *= float32(i) / fadeSamples
		}
		if !b.speaking {
			b.unread[length-1-i] *= float32(i) / fadeSamples
		}
	}
	if !b.speaking {
		b.resume()
	}
}

// skip plays two frames in the time of one, by fading from the first into the second.
func (b *Buffer) skip() {
	b.decode()
	if !b.speaking {
		return
	}
	first := b.decoded
	b.decode()
	for i, s := range &first {
		b.decoded[i] = s + (b.decoded[i]-s)*float32(i)/FrameSamples
	}
}

func (b *Buffer) decode() {
	payload, following := b.payload(b.next), b.payload(b.next+1)
	switch {
	case payload != nil && b.decoder.Decode(payload, &b.decoded):
		b.concealed, b.speaking = 0, !b.slot(b.next).last
	case following != nil && b.decoder.Recover(following, &b.decoded):
		b.concealed = 0
	default:
		b.decoder.Conceal(&b.decoded)
		b.concealed++
		b.speaking = b.concealed < maxConcealed
	}
	if payload != nil {
		b.slot(b.next).size = 0
	}
	b.next++
}

// resume finds speech that arrived before the last had finished playing.
func (b *Buffer) resume() {
	for frame := b.next; frame < b.next+slots; frame++ {
		if b.payload(frame) != nil {
			b.next, b.startAt = frame, frame*FrameSamples+b.transits.target()
			b.speaking, b.started, b.concealed = true, false, 0
			return
		}
	}
}

func resample(out, in []float32) {
	step := float32(len(in)-1) / float32(len(out)-1)
	for i := range out {
		at := float32(i) * step
		before := min(int(at), len(in)-2)
		out[i] = in[before] + (in[before+1]-in[before])*(at-float32(before))
	}
}
