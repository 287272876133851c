// Package codec is Opus, in builds that have it.
package codec

import "github.com/mullion/mullion/engine/voice/internal/jitter"

// PayloadBytes is the size of an encoded frame: 24 kbit/s.
const PayloadBytes = 60

// Encoder encodes one speaker's frames, in order.
type Encoder interface {
	Encode(frame *jitter.Frame, payload *[PayloadBytes]byte) (size int, err error)
}
