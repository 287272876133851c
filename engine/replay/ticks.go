package replay

import (
	"encoding/binary"
	"math"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/internal/scan"
)

// Each tick is written against the one before it in its chunk, and the first
// against empty seats.
//
// In versions 1 and 2 it is a byte with a bit for each seat that changed, then
// for each of those: buttons u16, x, y, present.
//
// In version 3 it is varints. For each seat that changed: 1 plus the seat, a bit
// for each of its numbers that changed, and the zigzag of each one's difference.
// Then 0. For each command: 1 plus its seat, its kind, and its data with a
// length. Then 0.
const (
	eightSeatBytes = 5
	// An input's numbers are buttons, x, y, present, and two for each channel.
	inputNumbers = 4 + 2*engine.MaxChannels
	// maxTickCommands allows each seat a seating and a command.
	maxTickCommands = 2 * engine.MaxPlayers
)

// tickCoder writes or reads the ticks of one chunk after another.
type tickCoder struct {
	version uint16
	// moves are the last tick's. Writing keeps only their inputs.
	moves engine.Moves
}

func (c *tickCoder) reset() { clear(c.moves.Inputs) }

// input returns the last input of a seat.
func (c *tickCoder) input(seat int) *engine.Input {
	for len(c.moves.Inputs) <= seat {
		c.moves.Inputs = append(c.moves.Inputs, engine.Input{})
	}
	return &c.moves.Inputs[seat]
}

func inputOf(moves engine.Moves, seat int) engine.Input {
	if seat < len(moves.Inputs) {
		return moves.Inputs[seat]
	}
	return engine.Input{}
}

func (c *tickCoder) append(out []byte, moves engine.Moves) []byte {
	if c.version < movesVersion {
		return c.appendEightSeats(out, moves)
	}
	for seat := range min(max(len(moves.Inputs), len(c.moves.Inputs)), engine.MaxPlayers) {
		if in, last := inputOf(moves, seat), c.input(seat); in != *last {
			out = appendChanges(binary.AppendUvarint(out, uint64(seat+1)), numbersOf(in), numbersOf(*last))
			*last = in
		}
	}
	out = append(out, 0)
	for _, command := range moves.Commands {
		if command.Seat >= 0 && command.Seat < engine.MaxPlayers {
			out = binary.AppendUvarint(binary.AppendUvarint(out, uint64(command.Seat+1)), uint64(command.Kind))
			out = scan.AppendBytes(out, command.Data)
		}
	}
	return append(out, 0)
}

func appendChanges(out []byte, now, before [inputNumbers]int32) []byte {
	changed := uint64(0)
	for i := range now {
		if now[i] != before[i] {
			changed |= 1 << i
		}
	}
	out = binary.AppendUvarint(out, changed)
	for i := range now {
		if now[i] != before[i] {
			out = binary.AppendVarint(out, int64(now[i]-before[i]))
		}
	}
	return out
}

// next updates c.moves to the next tick's, and returns what follows it.
func (c *tickCoder) next(data []byte) (rest []byte, ok bool) {
	if c.version < movesVersion {
		return c.nextEightSeats(data)
	}
	in := scan.New(data)
	for seat := in.Uint(engine.MaxPlayers); seat > 0; seat = in.Uint(engine.MaxPlayers) {
		input := c.input(int(seat - 1))
		numbers, changed := numbersOf(*input), in.Uint(1<<inputNumbers-1)
		for i := range numbers {
			if changed>>i&1 != 0 {
				zigzag := in.Uint(math.MaxUint32)
				numbers[i] += int32(zigzag>>1) ^ -int32(zigzag&1)
			}
		}
		*input = inputFrom(numbers)
	}
	c.moves.Commands = c.moves.Commands[:0]
	for seat := in.Uint(engine.MaxPlayers); seat > 0; seat = in.Uint(engine.MaxPlayers) {
		if len(c.moves.Commands) == maxTickCommands {
			return nil, false
		}
		c.moves.Commands = append(c.moves.Commands, engine.Command{Seat: int(seat - 1), Kind: uint32(in.Uint(math.MaxUint32)), Data: in.Bytes(MaxBytes)})
	}
	return in.Rest(), in.Err() == nil
}

func numbersOf(in engine.Input) (numbers [inputNumbers]int32) {
	numbers[0], numbers[1], numbers[2] = int32(in.Buttons), int32(in.X), int32(in.Y)
	if in.Present {
		numbers[3] = 1
	}
	for n, channel := range in.Channels {
		copy(numbers[4+2*n:], channel[:])
	}
	return numbers
}

func inputFrom(numbers [inputNumbers]int32) engine.Input {
	in := engine.Input{Buttons: engine.Buttons(numbers[0]), X: int8(numbers[1]), Y: int8(numbers[2]), Present: numbers[3] != 0}
	for n := range in.Channels {
		copy(in.Channels[n][:], numbers[4+2*n:])
	}
	return in
}

func (c *tickCoder) appendEightSeats(out []byte, moves engine.Moves) []byte {
	changed := len(out)
	out = append(out, 0)
	for seat := range engine.MaxSeats {
		if in, last := inputOf(moves, seat), c.input(seat); in != *last {
			out[changed] |= 1 << seat
			out = append(binary.BigEndian.AppendUint16(out, uint16(in.Buttons)), byte(in.X), byte(in.Y), 0)
			if in.Present {
				out[len(out)-1] = 1
			}
			*last = in
		}
	}
	return out
}

func (c *tickCoder) nextEightSeats(data []byte) (rest []byte, ok bool) {
	if len(data) == 0 {
		return nil, false
	}
	changed, data := data[0], data[1:]
	for seat := range engine.MaxSeats {
		if changed&(1<<seat) == 0 {
			continue
		}
		if len(data) < eightSeatBytes {
			return nil, false
		}
		*c.input(seat) = engine.Input{
			Buttons: engine.Buttons(binary.BigEndian.Uint16(data)),
			X:       int8(data[2]), Y: int8(data[3]), Present: data[4] != 0,
		}
		data = data[eightSeatBytes:]
	}
	return data, true
}
