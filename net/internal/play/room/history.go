package room

import (
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/play/netcode"
)

// history is a ring of the latest ticks' moves, from which clients catch up.
type history struct {
	inputs netcode.Grid
	// commands holds the encoded ones of each tick that has any.
	commands map[uint32][]byte
	// It holds the ticks after forgotten, up to newest.
	forgotten, newest uint32
}

func newHistory(f netcode.Format) history {
	return history{inputs: f.NewGrid(netcode.TimelineTicks, f.Seats()), commands: map[uint32][]byte{}}
}

// add takes the next tick, and keeps its commands.
func (h *history) add(inputs []engine.Input, commands []byte) {
	h.newest++
	if h.newest-h.forgotten > h.inputs.Ticks() {
		h.forgotten++
		delete(h.commands, h.forgotten)
	}
	h.inputs.SetRow(h.newest, inputs)
	if len(commands) > 0 {
		h.commands[h.newest] = commands
	}
}

func (h *history) has(tick uint32) bool { return tick > h.forgotten && tick <= h.newest }

// keep makes room for at least so many ticks, for the rest of the match.
func (h *history) keep(ticks uint32) {
	if ticks > h.inputs.Ticks() {
		h.inputs = h.inputs.Grown(ticks, h.forgotten+1, h.newest)
	}
}
