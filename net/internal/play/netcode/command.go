package netcode

import (
	"encoding/binary"
	"math"

	"github.com/mullion/mullion/engine"
)

// CommandWindow is how many of a player's commands may be on their way at once.
const CommandWindow = 64

// Command is a command on the wire.
//
// A seat's commands are numbered from 1 through the whole match, whoever holds
// it. The server settles them in that order: it runs each, or drops it. A client
// repeats a command until it learns that it is settled, and nothing else
// acknowledges one. So the server may forget those that it has not settled, and
// does whenever the connection changes.
type Command struct {
	engine.Command
	// Number is 0 for a seating, and for the command of a server's bot.
	Number uint32
	// Tick, in a report, is the one that its sender chose for it.
	Tick uint32
}

// Tally says where a client's commands stand.
type Tally struct {
	// Stay tells this time in a seat from any other in the match. It is 0 for a spectator.
	Stay uint16
	// Settled is the number of the seat's last command that was run or dropped.
	Settled uint32
}

// Append adds c to a tick's commands, which are one after another:
//
//	seat    1 byte
//	number  uvarint
//	kind    4
//	data    its size as a uvarint, and the bytes
func (c Command) Append(dst []byte) []byte { return c.appendBody(append(dst, byte(c.Seat))) }

func (c Command) appendBody(dst []byte) []byte {
	dst = binary.AppendUvarint(dst, uint64(c.Number))
	return appendField(binary.BigEndian.AppendUint32(dst, c.Kind), c.Data)
}

func (r *reader) commandBody() (c Command) {
	c.Number, c.Kind, c.Data = r.uvarint(math.MaxUint32), r.uint(4), r.field()
	return c
}

// DecodeCommands reads a tick's commands. The result points into data.
func DecodeCommands(data []byte) ([]Command, error) {
	var commands []Command
	in := reader{rest: data}
	// A seat has at most a seating and one command.
	for len(in.rest) > 0 && len(commands) < 2*engine.MaxPlayers {
		seat := int(in.byte())
		c := in.commandBody()
		c.Seat = seat
		commands = append(commands, c)
	}
	return commands, in.finish()
}
