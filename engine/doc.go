// Package engine holds the contract between a game's rules and everything
// that runs them.
//
// A [Game] sets up a world and its systems. A [Runner] steps that world 60
// times a second, and each tick is a pure function of the world and the players'
// [Moves], which rules read through [Seats] and [Commands]. A view draws from a
// [Feed], and cannot tell whether the [Session] behind it is local, online or
// a replay.
//
// Rules keep all that a tick changes in named components and resources. That
// is the whole price of saving, hashing, prediction, late joining and replays.
package engine
