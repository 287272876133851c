package client_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/internal/control/trust"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
	"github.com/mullion/mullion/net/lobby"
	"github.com/mullion/mullion/net/server"
)

// A frame loop logs in, plays a match and hears its result, and never waits.
func Example() {
	ctx, game := context.Background(), testgame.Game{Ticks: 30}
	data, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(data)
	s, err := server.Start(server.Config{Games: []engine.Game{game}, Listen: "127.0.0.1:0", Data: data})
	if err != nil {
		log.Fatal(err)
	}
	defer s.Close()
	c, err := client.New(client.Config{Game: game, Address: s.Address(), Pins: trust.Folder(data)})
	if err != nil {
		log.Fatal(err)
	}
	defer c.Close()

	// Requests run in order, so there is no need to wait between them.
	c.Guest(ctx, "Ada")
	c.CreateRoom(ctx, lobby.RoomSettings{Name: "Practice"})
	start := c.Start(ctx)

	const frame = time.Second / 60
	for range time.Tick(frame) {
		if _, err := start.Result(); start.Done() && err != nil {
			log.Fatal(err)
		}
		for event := c.Poll(); event != nil; event = c.Poll() {
			if end, ok := event.(client.MatchEnded); ok {
				fmt.Println(end.Shares[0].Name, "cleared it:", end.Cleared)
				return
			}
		}
		if session := c.Session(); session != nil {
			session.Update(frame, []engine.Input{{X: 127}})
			// Draw session.Feed() here.
		}
	}
	// Output: Ada cleared it: true
}
