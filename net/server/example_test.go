package server_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
	"github.com/mullion/mullion/net/lobby"
	"github.com/mullion/mullion/net/server"
)

// forgetful stands in for the player's pinned certificates.
type forgetful struct{}

func (forgetful) Pin(string) (string, error)  { return "", nil }
func (forgetful) SetPin(string, string) error { return nil }

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// A game adds a request and a notice of its own to the lobby.
func ExampleHandle() {
	const (
		Cheer   lobby.Request[string, struct{}] = lobby.FirstGameMessage
		Cheered lobby.Notice[string]            = lobby.FirstGameMessage + 1
	)
	cheer := server.Handle(Cheer, func(_ context.Context, from server.Caller, team string) (struct{}, error) {
		return struct{}{}, server.TellRoom(from, Cheered, from.Player().Name+" cheers for "+team)
	})

	ctx, game, data := context.Background(), testgame.Game{}, must(os.MkdirTemp("", "example"))
	defer os.RemoveAll(data)
	s := must(server.Start(server.Config{Games: []engine.Game{game}, Listen: "127.0.0.1:0", Data: data, Handlers: []server.Handler{cheer}}))
	defer s.Close()

	c := must(client.New(client.Config{Game: game, Address: s.Address(), Pins: forgetful{}}))
	defer c.Close()
	c.Guest(ctx, "Ada")
	c.QuickJoin(ctx)
	must(client.Call(ctx, c, Cheer, "blue").Wait())
	for event := c.Poll(); event != nil; event = c.Poll() {
		if line, ok := client.Heard(event, Cheered); ok {
			fmt.Println(line)
		}
	}
	// Output: Ada cheers for blue
}
