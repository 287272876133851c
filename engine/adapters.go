package engine

// These are the forms for eight seats and no commands.

// Step is StepMoves for the inputs of the first eight seats.
func (r *Runner) Step(inputs Inputs) { r.StepMoves(Moves{Inputs: inputs[:]}) }

// Confirm is ConfirmMoves for the inputs of the first eight seats.
func (f *Feed) Confirm(inputs Inputs) { f.ConfirmMoves(Moves{Inputs: inputs[:]}) }

// Predict is PredictMoves for the inputs of the first eight seats.
func (f *Feed) Predict(inputs Inputs) { f.PredictMoves(Moves{Inputs: inputs[:]}) }

// Rollback is RollbackMoves for the inputs of the first eight seats.
func (f *Feed) Rollback(guess func(tick uint32) Inputs) int {
	return f.RollbackMoves(func(tick uint32) Moves {
		f.guessed = guess(tick)
		return Moves{Inputs: f.guessed[:]}
	})
}
