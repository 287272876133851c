package engine

import "math"

const (
	// MaxPlayers is the most seats that one match can have.
	MaxPlayers = 128
	// MaxSeats is how many of them [Inputs] and [Outcome] have room for. [Seats] has all.
	MaxSeats = 8
)

// Buttons is a set of up to sixteen buttons. The game gives each bit its meaning.
type Buttons uint16

// Input is what one seat does during one tick. It is a state: online, one that
// is lost is replaced by the last. For what must happen once, see [NewCommands].
type Input struct {
	Buttons Buttons
	// X and Y run from -127 (left, up) to 127 (right, down).
	X, Y int8
	// Present says that the seat is taken. The session or the server sets it,
	// and rules watch it to see players come and go.
	Present bool
	// Channels holds the values of [Info.Channels], by index. Use [Input.Angle],
	// [Input.WithAngle] and the like. An axis or an angle is in the first number,
	// and a point is two fixed.Num. Only declared channels are sent or hashed.
	Channels [MaxChannels][2]int32 `json:",omitzero"`
}

// Held reports whether any of the buttons is down.
func (in Input) Held(buttons Buttons) bool { return in.Buttons&buttons != 0 }

// Stick returns X and Y as a vector no longer than 1, so that diagonals are no
// faster. It is for games that use floats.
func (in Input) Stick() (x, y float64) {
	x, y = float64(in.X), float64(in.Y)
	length := max(math.Hypot(x, y), math.MaxInt8)
	return x / length, y / length
}

// Inputs holds one tick's input for the first eight seats.
type Inputs [MaxSeats]Input

// Moves is all that reaches one tick from outside. Whoever is given one may not
// keep its slices.
type Moves struct {
	// Inputs are by seat. Seats past its end are empty.
	Inputs []Input
	// Commands has at most one from each seat's player, and any seatings.
	Commands []Command
}

// Frame is the resource that tells systems which tick they are computing. The
// [Runner] writes it; rules only read it.
type Frame struct {
	// Tick is 0 during Setup and 1 during the first step.
	Tick uint32 `rate:"1"`
	// Inputs are this tick's, and Previous the last tick's.
	//
	// Deprecated: Use [Seats.Input] and [Seats.Previous], which have every seat.
	Inputs, Previous Inputs
}

func pressed(now, before, buttons Buttons) bool { return now&^before&buttons != 0 }
