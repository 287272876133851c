// A custom lobby message: a player asks the server to roll a die, and the whole
// room hears the result. The server and two clients run here in one process.
package main

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"os"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/games/bumpers"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/lobby"
	"github.com/mullion/mullion/net/server"
)

// Both programs share these: a number for each message, and its types.
const (
	roll   lobby.Request[int, int] = lobby.FirstGameMessage
	rolled lobby.Notice[string]    = lobby.FirstGameMessage + 1
)

// answerRoll runs on the server. With cli.Main's server, put it in cli.Program.Handlers.
func answerRoll(_ context.Context, from server.Caller, sides int) (int, error) {
	if sides < 2 {
		return 0, lobby.Errorf(lobby.Invalid, "A die needs two sides or more.")
	}
	result := 1 + rand.IntN(sides)
	return result, server.TellRoom(from, rolled, fmt.Sprintf("%s rolled %d", from.Player().Name, result))
}

// forget keeps no certificate, since this server makes a new one on every run.
type forget struct{}

func (forget) Pin(string) (string, error)  { return "", nil }
func (forget) SetPin(string, string) error { return nil }

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	ctx, game, data := context.Background(), bumpers.Game{}, must(os.MkdirTemp("", "dice"))
	defer os.RemoveAll(data)
	s := must(server.Start(server.Config{
		Games: []engine.Game{game}, Listen: "127.0.0.1:0", Data: data, Handlers: []server.Handler{server.Handle(roll, answerRoll)},
	}))
	defer s.Close()

	// Wait blocks. A game polls Done in each frame instead.
	enter := func(name string) *client.Client {
		c := must(client.New(client.Config{Game: game, Address: s.Address(), Pins: forget{}}))
		must(c.Guest(ctx, name).Wait())
		must(c.QuickJoin(ctx).Wait())
		return c
	}
	left, right := enter("Left"), enter("Right")
	defer left.Close()
	defer right.Close()

	_, refusal := client.Call(ctx, left, roll, 1).Wait()
	fmt.Println("Left is told:", refusal)
	must(client.Call(ctx, left, roll, 20).Wait())
	for {
		if news, ok := client.Heard(must(right.Next(ctx)), rolled); ok {
			fmt.Println("Right hears:", news)
			return
		}
	}
}
