// Package private gives this module's servers and screens the parts of package engine that no game needs.
// Each function is documented at its method there.
package private

import (
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/internal/private/hook"
)

// SeatingKind is the Kind of a command from [Seating].
const SeatingKind = hook.SeatingKind

// ErrUnknownCommand is one answer of [CheckCommand].
var ErrUnknownCommand = hook.ErrUnknownCommand

var calls = hook.Engine.(hook.Calls[engine.Info, engine.Channel, engine.Input, engine.Standing, engine.Runner, engine.Feed, engine.Player, engine.Command])

// CheckInfo returns the first mistake in a game's description.
func CheckInfo(i engine.Info) error { return calls.CheckInfo(i) }

// HasRoster reports whether the rules are told who holds each seat.
func HasRoster(i engine.Info) bool { return calls.HasRoster(i) }

// Clamp returns an input as the rules will see it.
func Clamp(channels []engine.Channel, in engine.Input) engine.Input { return calls.Clamp(channels, in) }

// Rank gives each standing its final place and verdict.
func Rank(i engine.Info, standings []engine.Standing, over bool) { calls.Rank(i, standings, over) }

// CheckSaved returns why stored data cannot be read.
func CheckSaved(i engine.Info, saved []byte) error { return calls.CheckSaved(i, saved) }

// Offers reports whether a player with this stored data may take a choice.
func Offers(i engine.Info, saved []byte, option, value string) (bool, error) {
	return calls.Offers(i, saved, option, value)
}

// AfterMatch returns stored data as a match changes it.
func AfterMatch(i engine.Info, saved []byte, s engine.Standing) ([]byte, error) {
	return calls.AfterMatch(i, saved, s)
}

// HasCommands reports whether any command can reach a match.
func HasCommands(r *engine.Runner) bool { return calls.HasCommands(r) }

// Standing returns one seat's figures, not yet ranked.
func Standing(r *engine.Runner, seat int) engine.Standing { return calls.Standing(r, seat) }

// CheckCommand refuses a command that no honest player sends.
func CheckCommand(r *engine.Runner, c engine.Command) error { return calls.CheckCommand(r, c) }

// Seating returns the command that tells the rules of a seat's new holder.
func Seating(r *engine.Runner, seat int, p engine.Player) (engine.Command, error) {
	return calls.Seating(r, seat, p)
}

// RulesPanicked reports whether a system of either world has panicked.
func RulesPanicked(f *engine.Feed) bool { return calls.RulesPanicked(f) }
