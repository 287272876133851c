package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// cues is the tool that tells views of a [state.Moment].
type cues struct{ moments *engine.Emitter[state.Moment] }

func newCues(w *ecs.World) cues { return cues{engine.NewEmitter[state.Moment](w)} }

// emit reports a moment that has a seat and a place.
func (c cues) emit(cue state.Cue, seat uint8, at fixed.Vec) {
	c.moments.Emit(uint32(cue)<<8|uint32(seat), state.Moment{Cue: cue, At: at, Seat: seat})
}

// announce reports a moment that belongs to the whole field.
func (c cues) announce(cue state.Cue) { c.emit(cue, 0, fixed.V(state.Width/2, state.Height/2)) }
