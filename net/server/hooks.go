package server

import (
	"context"

	"github.com/mullion/mullion/net/lobby"
)

// Hooks let a game hear what happens on this server. Each is optional.
//
// They are called one at a time and in order, on a goroutine of their own, so play
// never waits for them. A panic is logged. ctx ends after 15 seconds, or 5 after
// the server closes. While 4,096 calls are waiting, more are dropped and logged.
type Hooks struct {
	// Seated hears of each player who has a seat as a match begins, or takes one later.
	Seated func(ctx context.Context, game string, s lobby.Seating)
	// Recorded hears of each result once it is stored, with its ratings and saved
	// data. Only a crash of the server can make it miss or repeat one.
	Recorded func(ctx context.Context, game string, r lobby.Result)
}
