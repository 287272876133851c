package engine

// Step is StepMoves for the inputs of the first eight seats.
//
// Deprecated: Use [Runner.StepMoves], which takes every seat and commands.
func (r *Runner) Step(inputs Inputs) { r.StepMoves(Moves{Inputs: inputs[:]}) }

// Confirm is ConfirmMoves for the inputs of the first eight seats.
//
// Deprecated: Use [Feed.ConfirmMoves], which takes every seat and commands.
func (f *Feed) Confirm(inputs Inputs) { f.ConfirmMoves(Moves{Inputs: inputs[:]}) }

// Predict is PredictMoves for the inputs of the first eight seats.
//
// Deprecated: Use [Feed.PredictMoves], which takes every seat and commands.
func (f *Feed) Predict(inputs Inputs) { f.PredictMoves(Moves{Inputs: inputs[:]}) }

// Rollback is RollbackMoves for the inputs of the first eight seats.
//
// Deprecated: Use [Feed.RollbackMoves], which takes every seat and commands.
func (f *Feed) Rollback(guess func(tick uint32) Inputs) int {
	return f.RollbackMoves(func(tick uint32) Moves {
		f.guessed = guess(tick)
		return Moves{Inputs: f.guessed[:]}
	})
}

// Pressed reports whether any of the buttons went down in this tick.
//
// Deprecated: Use [Seats.Pressed], which has every seat.
func (f *Frame) Pressed(seat int, buttons Buttons) bool {
	return pressed(f.Inputs[seat].Buttons, f.Previous[seat].Buttons, buttons)
}
