package room

import (
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/play/netcode"
)

// inputHistory is a ring of the latest ticks' inputs, from which clients catch
// up. The zero value is ready, and keeps [netcode.TimelineTicks].
type inputHistory struct {
	ring []engine.Inputs
	// It holds the ticks after forgotten, up to newest.
	forgotten, newest uint32
}

// add returns the place for the next tick's inputs.
func (h *inputHistory) add(tick uint32) *engine.Inputs {
	h.keep(netcode.TimelineTicks)
	h.newest = tick
	if h.newest-h.forgotten > uint32(len(h.ring)) {
		h.forgotten++
	}
	return h.at(tick)
}

func (h *inputHistory) has(tick uint32) bool { return tick > h.forgotten && tick <= h.newest }

func (h *inputHistory) at(tick uint32) *engine.Inputs { return &h.ring[tick%uint32(len(h.ring))] }

// keep makes room for at least so many ticks, for the rest of the match.
func (h *inputHistory) keep(ticks uint32) {
	if int(ticks) <= len(h.ring) {
		return
	}
	grown := make([]engine.Inputs, ticks)
	for tick := h.forgotten + 1; tick <= h.newest; tick++ {
		grown[tick%ticks] = *h.at(tick)
	}
	h.ring = grown
}
