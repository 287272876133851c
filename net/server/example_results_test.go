package server_test

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
	"github.com/mullion/mullion/net/lobby"
	"github.com/mullion/mullion/net/server"
)

type Wallet struct {
	Coins int32
	Gift  bool
}

// thrifty is a game that keeps a Wallet for each account.
type thrifty struct{ testgame.Game }

func (g thrifty) Info() engine.Info {
	info := g.Game.Info()
	info.Saved = engine.Saved[Wallet]{Version: 1}
	return info
}

// Each account may claim one gift.
func ExampleUpdateSaved() {
	const Claim lobby.Request[struct{}, Wallet] = lobby.FirstGameMessage
	claim := server.Handle(Claim, func(ctx context.Context, from server.Caller, _ struct{}) (Wallet, error) {
		return server.UpdateSaved(ctx, from, func(w *Wallet) error {
			if w.Gift {
				return lobby.Errorf(lobby.Forbidden, "You have had your gift.")
			}
			w.Coins, w.Gift = w.Coins+50, true
			return nil
		})
	})

	ctx, game, data := context.Background(), thrifty{}, must(os.MkdirTemp("", "example"))
	defer os.RemoveAll(data)
	s := must(server.Start(server.Config{Games: []engine.Game{game}, Listen: "127.0.0.1:0", Data: data, Handlers: []server.Handler{claim}}))
	defer s.Close()

	c := must(client.New(client.Config{Game: game, Address: s.Address(), Pins: forgetful{}}))
	defer c.Close()
	c.Register(ctx, lobby.Credentials{Name: "Ada", Password: "leaded glass"})
	fmt.Println(client.Call(ctx, c, Claim, struct{}{}).Wait())
	fmt.Println(client.Call(ctx, c, Claim, struct{}{}).Wait())
	fmt.Println(client.ReadSaved[Wallet](ctx, c).Wait())
	// Output:
	// {50 true} <nil>
	// {0 false} You have had your gift.
	// {50 true} <nil>
}

// A server tells of who plays, and of how it ends.
func ExampleHooks() {
	recorded := make(chan struct{})
	hooks := server.Hooks{
		Seated: func(_ context.Context, game string, s lobby.Seating) {
			fmt.Println(s.Player.Name, "has seat", s.Seat, "in a match of", game)
		},
		Recorded: func(_ context.Context, _ string, r lobby.Result) {
			fmt.Println(r.Shares[0].Name, "scored", r.Shares[0].Score)
			close(recorded)
		},
	}

	ctx, game, data := context.Background(), testgame.Game{}, must(os.MkdirTemp("", "example"))
	defer os.RemoveAll(data)
	s := must(server.Start(server.Config{Games: []engine.Game{game}, Listen: "127.0.0.1:0", Data: data, Hooks: hooks}))
	defer s.Close()

	c := must(client.New(client.Config{Game: game, Address: s.Address(), Pins: forgetful{}}))
	defer c.Close()
	c.Guest(ctx, "Ada")
	c.QuickJoin(ctx)
	must(c.Start(ctx).Wait())
	for {
		select {
		case <-recorded:
			return
		case <-time.After(time.Second / 60):
			if session := c.Session(); session != nil {
				session.Update(time.Second/60, []engine.Input{{Buttons: testgame.Finish}})
			}
		}
	}
	// Output:
	// Ada has seat 0 in a match of test
	// Ada scored 0
}
