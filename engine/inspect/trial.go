package inspect

import (
	"fmt"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/internal/overlay"
)

// set changes the field under the cursor, unless the rules would panic at the new value.
func (i *Inspector) set(text string) error {
	w := i.feed.World()
	var before ecs.State
	w.Save(&before)
	if err := i.lister.fields[i.cursor].set(text); err != nil {
		return err
	}
	for _, layer := range overlay.Layers(w) {
		if layer, ok := layer.(overlay.Edited); ok {
			layer.Edited(i.selected)
		}
	}
	err := tryTick(i.feed.Runner())
	if err != nil {
		w.Restore(&before)
		i.lister.list(w, i.selected)
	}
	return err
}

// tryTick runs the next tick in a copy of the match, since a panic leaves a world half changed.
func tryTick(r *engine.Runner) (err error) {
	trial, err := engine.NewRunner(r.Game(), r.Match())
	if err != nil {
		return err
	}
	var state ecs.State
	r.World().Save(&state)
	trial.World().Restore(&state)
	var held engine.Moves
	seats := engine.NewSeats(r.World())
	for seat := range seats.Len() {
		held.Inputs = append(held.Inputs, seats.Input(seat))
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	trial.StepMoves(held)
	return nil
}
