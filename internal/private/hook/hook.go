// Package hook carries unexported functions of the public packages to the rest of this module, so that they need not
// be promised to games. It is imported by their owners, and so cannot name their types: a user asserts the type once.
package hook

import "errors"

// SeatingKind is the Kind of the command that seats a player.
const SeatingKind = 0

// ErrUnknownCommand is for a command whose kind the game has not declared.
var ErrUnknownCommand = errors.New("the game has no such command")

// Each is set when its owner is initialised, and is documented there.
var (
	// Engine is a [Calls] of the engine's types, which package private wraps.
	Engine any
	// KeepSystems is (*ecs.Schedule).keep.
	KeepSystems any
	// SnapshotBytes is (*snapshot.Snapshot).bytes.
	SnapshotBytes any
	// ReplaceFont is (*gfx.Canvas).replaceFont.
	ReplaceFont any
	// TranslateAgain is (*language.Catalog).again.
	TranslateAgain any
)

// Calls has the functions that package private wraps.
type Calls[Info, Channel, Input, Standing, Runner, Feed, Player, Command any] struct {
	CheckInfo     func(Info) error
	HasRoster     func(Info) bool
	Clamp         func([]Channel, Input) Input
	Rank          func(Info, []Standing, bool)
	CheckSaved    func(Info, []byte) error
	Offers        func(info Info, saved []byte, option, value string) (bool, error)
	AfterMatch    func(Info, []byte, Standing) ([]byte, error)
	HasCommands   func(*Runner) bool
	CheckCommand  func(*Runner, Command) error
	Seating       func(*Runner, int, Player) (Command, error)
	Standing      func(*Runner, int) Standing
	RulesPanicked func(*Feed) bool
}
