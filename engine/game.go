package engine

import "github.com/mullion/mullion/ecs"

// TickRate is the number of ticks in a second of play at normal speed.
const TickRate = 60

// Game is a set of rules. One value serves many matches at once, so it keeps
// no state of a match. It may also be a [Preparer], a [BotMaker] and a [Decider].
type Game interface {
	// Info describes the game, the same way on every call.
	Info() Info
	// Setup registers components and resources, adds systems to s, and builds
	// tick 0. Given the same match it must do the same on every machine. The
	// match may come from a player's file, so its faults are errors.
	Setup(w *ecs.World, s *ecs.Schedule, m Match) error
}

// Preparer is a [Game] that loads data for a match, such as a stage and a
// tuning table. Prepare runs once, where the match is made. What it puts in
// m.Files travels to every client and into the replay.
type Preparer interface {
	Prepare(m *Match) error
}

// BotMaker is a [Game] that can fill a seat with a computer player. The bot
// reads w and must not change it.
type BotMaker interface {
	NewBot(w *ecs.World, seat int, seed uint64) Bot
}

// Decider is a [Game] whose matches run on for some seconds after they are won
// or lost, before [Outcome] says Over. Decided reports whether w is in those
// seconds, and must not change it. When the last player leaves a decided match,
// or its server stops, it is run to its end at once, so that it counts.
type Decider interface {
	Decided(w *ecs.World) bool
}

// Bot returns a seat's input for the next tick.
type Bot func() Input

// Info describes a game to the lobby, the netcode and the tools. See
// [Info.Check].
type Info struct {
	// Name keeps this game's rooms, scores and replays apart from others'.
	// Title is what players see.
	Name, Title string
	// Rules is the version of the rules. Raise it when the same match and
	// inputs would give another result.
	Rules int
	// MinPlayers and MaxPlayers bound a match's size, within 1 to [MaxSeats].
	MinPlayers, MaxPlayers int
	// Deterministic promises that ticks agree to the bit on every processor,
	// which rules out floats. Only inputs are then sent, in place of snapshots.
	Deterministic bool
	// Options are what the host chooses before a match.
	Options []Option
	// Achievements number at most 64. Only ever append to the list.
	Achievements []Achievement
}

// Achievement is a feat that rules award through [SeatOutcome].
type Achievement struct {
	// Name is the key under which it is stored.
	Name, Title, Description string
}

// Outcome is the resource in which rules report how the match stands. Results
// screens, leaderboards and tools read nothing else.
type Outcome struct {
	// Over ends the match, and Cleared says that it was won.
	Over, Cleared bool
	Score         int64
	Kills         int32
	Seats         [MaxSeats]SeatOutcome
}

// SeatOutcome is one player's share of an [Outcome].
type SeatOutcome struct {
	Score int64
	// Hits counts the times that this player was hit.
	Kills, Hits int32
	// Achievements has bit i set once Info.Achievements[i] is earned.
	Achievements uint64
}
