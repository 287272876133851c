package inspect

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
)

// historyStates is how far a rewind reaches: five seconds, at a tick a frame.
const historyStates = 5 * engine.TickRate

// history is a ring of the worlds seen since the inspector opened.
type history struct {
	states        []*ecs.State
	newest, count int
	tick          uint32
}

// remember saves w, over the newest state if that is of the same tick, so that
// an edit is kept.
func (h *history) remember(w *ecs.World, tick uint32) {
	if h.states == nil {
		h.states = make([]*ecs.State, historyStates)
	}
	if h.count == 0 || tick != h.tick {
		h.newest, h.count, h.tick = (h.newest+1)%historyStates, min(h.count+1, historyStates), tick
	}
	if h.states[h.newest] == nil {
		h.states[h.newest] = &ecs.State{}
	}
	w.Save(h.states[h.newest])
}

// back restores the state before the newest, if there is one.
func (h *history) back(w *ecs.World) bool {
	if h.count < 2 {
		return false
	}
	h.newest, h.count = (h.newest+historyStates-1)%historyStates, h.count-1
	w.Restore(h.states[h.newest])
	h.tick = ecs.Resource[engine.Frame](w).Tick
	return true
}
