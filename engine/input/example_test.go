package input_test

import (
	"fmt"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/input"
)

func ExamplePlayers() {
	const jump engine.Buttons = 1
	controls := input.Movement(input.Button("Jump", jump, input.KeySpace, input.KeyShiftRight, input.PadSouth))

	// An app does this each frame, with the window's events.
	var state input.State
	state.Update(0, []input.Event{
		input.KeyEvent{Key: input.KeyD, Down: true},
		input.KeyEvent{Key: input.KeyShiftRight, Down: true},
	}, nil)

	// Two players split the keyboard, by each action's first and second key.
	for _, in := range input.NewPlayers(&state, controls, 2).Inputs() {
		fmt.Println(in.X, in.Held(jump))
	}
	// Output:
	// 127 false
	// 0 true
}
