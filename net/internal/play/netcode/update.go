package netcode

import (
	"encoding/binary"
	"math"
	"time"

	"github.com/mullion/mullion/engine"
)

// An update, the payload of a KindUpdate datagram:
//
//	match   1 byte
//	flags   1
//	tick    4
//	ticks   1
//	hash    4      if updateHash
//	seats   1      a bit for each seat that follows
//	inputs         runs for each of those seats
//	timing  2 + 2  if any bytes are left: a tick's low bits, and signed milliseconds
//
// The timing comes last because it alone differs between a room's clients.
const (
	updatePaused = 1 << iota
	updateOver
	updateFill
	updateHash
)

// Update carries confirmed inputs from the server.
type Update struct {
	Match uint8
	// Paused says that the server's clock stands still, and Over that Tick is the last.
	Paused, Over bool
	// Fill marks an answer to a [Report]'s gap. It says nothing of the present.
	Fill bool
	// The update confirms Ticks ticks, of which Tick is the last.
	Tick  uint32
	Ticks uint8
	// Hash is the low half of the state hash after Tick.
	Hash    uint32
	HasHash bool
	// Seats holds each seat's inputs from the first of those ticks on, or none
	// for a seat that was empty. Inputs beyond Tick are a preview: the server
	// has them already, so teammates need not guess.
	Seats [engine.MaxSeats][]engine.Input
	// Timing is set by Decode only. See [AppendTiming].
	Timing    Timing
	HasTiming bool
}

// Timing says how early the client's input for one tick reached the server.
type Timing struct {
	// Tick is the low bits of the tick.
	Tick uint16
	// Early is negative for an input that came too late.
	Early time.Duration
}

// First returns the first tick that u confirms.
func (u *Update) First() uint32 { return u.Tick - uint32(u.Ticks) + 1 }

// Append appends the encoded update to dst, without its timing.
func (u *Update) Append(dst []byte) []byte {
	dst = append(dst, u.Match,
		flagIf(u.Paused, updatePaused)|flagIf(u.Over, updateOver)|flagIf(u.Fill, updateFill)|flagIf(u.HasHash, updateHash))
	dst = append(binary.BigEndian.AppendUint32(dst, u.Tick), u.Ticks)
	if u.HasHash {
		dst = binary.BigEndian.AppendUint32(dst, u.Hash)
	}
	mask := len(dst)
	dst = append(dst, 0)
	for seat, inputs := range u.Seats {
		if len(inputs) > 0 {
			dst[mask] |= 1 << seat
			dst = appendRuns(dst, inputs)
		}
	}
	return dst
}

// AppendTiming adds one client's timing to an encoded update.
func AppendTiming(update []byte, t Timing) []byte {
	early := min(max(t.Early.Milliseconds(), math.MinInt16), math.MaxInt16)
	return binary.BigEndian.AppendUint16(binary.BigEndian.AppendUint16(update, t.Tick), uint16(early))
}

// Decode overwrites u, reusing its memory.
func (u *Update) Decode(payload []byte) error {
	in := reader{rest: payload}
	match, flags := in.byte(), in.byte()
	*u = Update{
		Match: match, Paused: flags&updatePaused != 0, Over: flags&updateOver != 0, Fill: flags&updateFill != 0,
		Tick: in.uint(4), Ticks: in.byte(), HasHash: flags&updateHash != 0, Seats: u.Seats,
	}
	if u.HasHash {
		u.Hash = in.uint(4)
	}
	mask := in.byte()
	for seat := range u.Seats {
		u.Seats[seat] = u.Seats[seat][:0]
		if mask>>seat&1 != 0 {
			u.Seats[seat] = in.runs(u.Seats[seat])
			in.failed = in.failed || len(u.Seats[seat]) < int(u.Ticks)
		}
	}
	u.HasTiming = len(in.rest) > 0
	if u.HasTiming {
		u.Timing = Timing{Tick: uint16(in.uint(2)), Early: time.Duration(int16(in.uint(2))) * time.Millisecond}
	}
	in.failed = in.failed || uint32(u.Ticks) > u.Tick || u.Tick > MaxTick
	return in.finish()
}

// MaxTick ends any match, after more than a year at normal speed. Sums of
// ticks then never wrap.
const MaxTick = math.MaxInt32

// UpdateTicks is the number of ticks between two updates.
const UpdateTicks = 2
