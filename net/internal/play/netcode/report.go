package netcode

import (
	"encoding/binary"

	"github.com/mullion/mullion/engine"
)

// A report, the payload of a KindInput datagram:
//
//	match     1 byte
//	flags     1
//	gap       4 + 1  first tick and count, if reportGap
//	baseline  4      if reportBaseline
//	inputs    4      the first tick, then runs, if reportInputs
const (
	reportFinished = 1 << iota
	reportGap
	reportBaseline
	reportInputs
	reportRepair
)

// Report is all that a client says about a match. It names no seat: that comes
// from the connection.
type Report struct {
	// Match counts a room's matches, so that a late datagram cannot reach the next.
	Match uint8
	// Finished says that the client holds the match's last state.
	Finished bool
	// Repair asks for the whole world. It is repeated until that has come.
	Repair bool
	// GapTicks, from GapFirst on, are confirmed inputs that the client lacks.
	GapFirst uint32
	GapTicks uint8
	// Baseline is the tick of the newest snapshot that the client holds.
	Baseline    uint32
	HasBaseline bool
	// Inputs, at most 255, are for the ticks from First on.
	First  uint32
	Inputs []engine.Input
}

// steadyTicks is how many reports in a row carry a change of input.
const steadyTicks = 4

// Withheld reports whether a tick's report may wait for the next, given the
// tick at which the input last changed. The server repeats a missing input
// anyway, so a steady one is sent at half the rate.
func Withheld(tick, changed uint32) bool { return tick%2 == 1 && tick-changed >= steadyTicks }

// Append appends the encoded report to dst.
func (r *Report) Append(dst []byte) []byte {
	dst = append(dst, r.Match, flagIf(r.Repair, reportRepair)|flagIf(r.Finished, reportFinished)|
		flagIf(r.GapTicks > 0, reportGap)|flagIf(r.HasBaseline, reportBaseline)|flagIf(len(r.Inputs) > 0, reportInputs))
	if r.GapTicks > 0 {
		dst = append(binary.BigEndian.AppendUint32(dst, r.GapFirst), r.GapTicks)
	}
	if r.HasBaseline {
		dst = binary.BigEndian.AppendUint32(dst, r.Baseline)
	}
	if len(r.Inputs) > 0 {
		dst = appendRuns(binary.BigEndian.AppendUint32(dst, r.First), r.Inputs)
	}
	return dst
}

// Decode overwrites r, reusing its memory.
func (r *Report) Decode(payload []byte) error {
	in := reader{rest: payload}
	match, flags := in.byte(), in.byte()
	*r = Report{
		Match: match, Finished: flags&reportFinished != 0, Repair: flags&reportRepair != 0,
		HasBaseline: flags&reportBaseline != 0, Inputs: r.Inputs[:0],
	}
	if flags&reportGap != 0 {
		r.GapFirst, r.GapTicks = in.uint(4), in.byte()
	}
	if r.HasBaseline {
		r.Baseline = in.uint(4)
	}
	if flags&reportInputs != 0 {
		r.First = in.uint(4)
		r.Inputs = in.runs(r.Inputs)
	}
	return in.finish()
}
