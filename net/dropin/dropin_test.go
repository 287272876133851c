package dropin_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/dropin"
	"github.com/mullion/mullion/net/internal/service/node"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
	"github.com/mullion/mullion/net/lobby"
)

const frame = time.Second / engine.TickRate

// TestMain keeps the servers' certificates out of the developer's own settings.
func TestMain(m *testing.M) {
	home, err := os.MkdirTemp("", "dropin")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(home)
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		_ = os.Setenv(name, home)
	}
	m.Run()
}

func serve(t *testing.T, game engine.Game, listen, data string) *node.Node {
	t.Helper()
	config := node.Config{Games: []engine.Game{game}, Listen: listen, Data: data}
	config.Match.SkipCountdown = true
	server, err := node.Start(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Close() })
	return server
}

// party runs its players' frames, in which each holds right.
type party struct {
	*testing.T
	players []*dropin.Player
}

func (p *party) add(player *dropin.Player) *dropin.Player {
	p.players = append(p.players, player)
	p.Cleanup(player.Close)
	return player
}

func (p *party) until(what string, done func() bool) {
	p.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(frame) {
		for _, player := range p.players {
			if err := player.Update(frame, engine.Input{X: 127}); err != nil {
				p.Fatalf("waiting until %s: %v", what, err)
			}
		}
		if done() {
			return
		}
	}
	p.Fatalf("never saw that %s; the first player is told %q", what, p.players[0].Status())
}

func playing(player *dropin.Player) bool { return player.Seat() >= 0 && player.Status() == "" }

// sees reports whether the server has confirmed to a player that another holds right.
func sees(player, other *dropin.Player) bool {
	return playing(other) && engine.NewSeats(player.Feed().Confirmed()).Input(other.Seat()).X == 127
}

func TestOfflineMatchesFollowOneAnother(t *testing.T) {
	player := &dropin.Player{Game: testgame.Game{Ticks: 30}, Bots: 2}
	defer player.Close()
	run := func(frames int) {
		for range frames {
			if err := player.Update(frame, engine.Input{X: 127}); err != nil {
				t.Fatal(err)
			}
		}
	}
	run(10)
	first := player.Feed()
	if !sees(player, player) || first.Match().Players != 3 || player.Client() != nil {
		t.Fatalf("seat %d of %d, told %q", player.Seat(), first.Match().Players, player.Status())
	}
	run(120)
	if player.Feed() != first || first.Tick() != 30 || player.Status() != "The next match starts in a moment." {
		t.Fatalf("at tick %d, told %q", first.Tick(), player.Status())
	}
	run(210)
	if player.Feed() == first || player.Feed().Match().Seed == first.Match().Seed || !playing(player) {
		t.Errorf("no new match; told %q", player.Status())
	}
}

func TestALatePlayerDropsIntoTheRunningMatchAndFreesTheSeatOnClosing(t *testing.T) {
	t.Parallel()
	game, p := testgame.Game{}, &party{T: t}
	address := serve(t, game, "127.0.0.1:0", t.TempDir()).LocalAddress()
	first := p.add(&dropin.Player{Game: game, Join: address})
	p.until("the first plays", func() bool { return sees(first, first) })
	match := first.Feed()

	late := p.add(&dropin.Player{Game: game, Join: address, Name: "Grace", Link: "60ms,5ms,2%"})
	p.until("each sees the other", func() bool { return sees(first, late) && sees(late, first) })
	if first.Feed() != match || first.Seat() == late.Seat() || late.Client().Player().Name != "Grace" {
		t.Errorf("seats %d and %d, as %+v", first.Seat(), late.Seat(), late.Client().Player())
	}

	late.Close()
	p.players = p.players[:1]
	p.until("the seat is free", func() bool { room, _ := first.Client().Room(); return len(room.Members) == 1 })
	again := p.add(&dropin.Player{Game: game, Join: address, Name: "Grace"})
	p.until("the name can be used again", func() bool { return playing(again) })
}

func TestARoomWaitsForEnoughPlayersAndPlaysAgain(t *testing.T) {
	t.Parallel()
	game, p, results := testgame.Game{Ticks: 30}, &party{T: t}, 0
	address := serve(t, game, "127.0.0.1:0", t.TempDir()).LocalAddress()
	host := p.add(&dropin.Player{Game: game, Join: address, WaitFor: 2, OnEvent: func(e client.Event) {
		if ended, ok := e.(client.MatchEnded); ok && len(ended.Shares) == 2 {
			results++
		}
	}})
	p.until("the host waits", func() bool { return host.Status() == "Waiting for players: 1 of 2" })
	if host.Seat() != -1 || host.Feed().Tick() != 0 {
		t.Errorf("before any match: seat %d, tick %d", host.Seat(), host.Feed().Tick())
	}
	room, _ := host.Client().Room()
	p.add(&dropin.Player{Game: game, Join: address + "/" + strings.ToLower(room.Code), WaitFor: 2})
	p.until("two matches have ended", func() bool { return results == 2 })
}

func TestAPlayerOutlastsARestartOfTheServer(t *testing.T) {
	t.Parallel()
	game, p, data := testgame.Game{}, &party{T: t}, t.TempDir()
	server := serve(t, game, "127.0.0.1:0", data)
	address := server.LocalAddress()
	player := p.add(&dropin.Player{Game: game, Join: address, Name: "Ada"})
	p.until("they play", func() bool { return playing(player) })
	before := player.Feed()
	_ = server.Close()
	p.until("they are told", func() bool { return strings.Contains(player.Status(), address) })
	serve(t, game, address, data)
	p.until("they play again", func() bool { return player.Feed() != before && sees(player, player) })
}

func TestWhatAnotherTryCannotMendIsAnError(t *testing.T) {
	t.Parallel()
	game := testgame.Game{}
	address := serve(t, game, "127.0.0.1:0", t.TempDir()).LocalAddress()
	for words, player := range map[string]*dropin.Player{
		"is not a server's address": {Game: game, Join: "127.0.0.1:port"},
		"is not a room's link":      {Game: game, Join: "ftp://127.0.0.1/"},
		"ZZZZZZ":                    {Game: game, Join: address + "/ZZZZZZ"},
		"other":                     {Game: testgame.Game{Name: "other"}, Join: address},
		"name":                      {Game: game, Join: address, Name: strings.Repeat("x", 200)},
		"WaitFor is 99":             {Game: game, Join: address, WaitFor: 99},
		"slow":                      {Game: game, Join: address, Link: "slow"},
		"players":                   {Game: game, Bots: 500},
	} {
		var err error
		for deadline := time.Now().Add(time.Minute); err == nil && time.Now().Before(deadline); time.Sleep(frame) {
			err = player.Update(frame, engine.Input{})
		}
		if err == nil || !strings.Contains(err.Error(), words) || lobby.CodeOf(err) == lobby.Unreachable || player.Status() == "" {
			t.Errorf("want an error with %q, got %v, told %q", words, err, player.Status())
		}
		player.Close()
	}
}
