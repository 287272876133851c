package voice

// A packet is one frame of speech. The server passes it on unread.
//
//	1 bit    last: silence follows
//	15 bits  sequence: the count of 20 ms frames recorded, sent or not
//	rest     one Opus frame, 48 kHz mono

import (
	"encoding/binary"

	"github.com/mullion/mullion/engine/voice/internal/jitter"
)

const (
	headerBytes = 2
	lastBit     = 1 << jitter.SequenceBits
)

func encodePacket(p jitter.Packet) []byte {
	header := p.Sequence &^ lastBit
	if p.Last {
		header |= lastBit
	}
	return append(binary.BigEndian.AppendUint16(make([]byte, 0, headerBytes+len(p.Payload)), header), p.Payload...)
}

func decodePacket(data []byte) (p jitter.Packet, ok bool) {
	if len(data) <= headerBytes || len(data) > headerBytes+jitter.MaxPayloadBytes {
		return p, false
	}
	header := binary.BigEndian.Uint16(data)
	return jitter.Packet{Sequence: header &^ lastBit, Last: header&lastBit != 0, Payload: data[headerBytes:]}, true
}
