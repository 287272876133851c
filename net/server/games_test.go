package server_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/cli"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/server"
)

type flawed struct {
	maxPlayers int
	setup      func(*ecs.World) error
}

func (f flawed) Info() engine.Info { return engine.Info{Name: "flawed", MaxPlayers: f.maxPlayers} }

func (f flawed) Setup(w *ecs.World, _ *ecs.Schedule, _ engine.Match) error { return f.setup(w) }

type hand struct{ Cards []int }

func TestGameThatCannotBeSentIsRefusedAtStartAndPlaysLocally(t *testing.T) {
	for cause, setup := range map[string]func(*ecs.World){
		`("game.Deck") cannot be networked: field Cards is a slice`: func(w *ecs.World) { ecs.RegisterResource[hand](w, "game.Deck") },
		`("game.Hand") cannot be networked: field Cards is a slice`: func(w *ecs.World) { ecs.Register[hand](w, "game.Hand") },
		"hand, which has no name":                                   func(w *ecs.World) { ecs.NewAccessor[hand](w).Add(w.Spawn(), hand{}) },
	} {
		game := flawed{2, func(w *ecs.World) error { setup(w); return nil }}
		data := filepath.Join(t.TempDir(), "data")
		_, err := server.Start(server.Config{Games: []engine.Game{game}, Listen: "127.0.0.1:0", Data: data})
		if _, made := os.Stat(data); err == nil || !strings.Contains(err.Error(), cause) || made == nil {
			t.Errorf("got %v, want %s and no data folder", err, cause)
		}
		if _, err := engine.NewLocal(game, engine.Match{}, 1); err != nil {
			t.Error(err)
		}
	}
}

func TestGameWithNoDefaultMatchIsStillServed(t *testing.T) {
	game := flawed{2, func(*ecs.World) error { return errors.New("choose a map") }}
	s, err := server.Start(server.Config{Games: []engine.Game{game}, Listen: "127.0.0.1:0", Data: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	if err := s.Close(); err != nil {
		t.Error(err)
	}
}

func TestTooManySeatsAreRefusedByServerClientAndCommands(t *testing.T) {
	games := []engine.Game{flawed{maxPlayers: engine.MaxPlayers + 1}}
	_, serverErr := server.Start(server.Config{Games: games, Listen: "127.0.0.1:0", Data: t.TempDir()})
	_, clientErr := client.New(client.Config{Game: games[0], Address: "127.0.0.1:1"})
	var stderr bytes.Buffer
	cli.Program{Games: games, Stderr: &stderr}.Run(t.Context(), []string{"sim"})
	for i, err := range []error{serverErr, clientErr, errors.New(stderr.String())} {
		if err == nil || !strings.Contains(err.Error(), "Info.MaxPlayers is 129") {
			t.Errorf("%d: got %v", i, err)
		}
	}
}
