package node_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/internal/testenv"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/internal/service/hub"
	"github.com/mullion/mullion/net/internal/service/hub/lobbyroom"
	"github.com/mullion/mullion/net/internal/service/node"
	"github.com/mullion/mullion/net/lobby"
)

// crowd is a game with no rules, and as many seats and seat options as a game
// can have. Its options' names are as long as they can be.
type crowd struct{ choices, valueBytes int }

func (g crowd) value(n int) string { return fmt.Sprintf("%0*d", g.valueBytes, n) }

func longKey(n int) string { return fmt.Sprintf("k%023d", n) }

func (g crowd) Info() engine.Info {
	info := engine.Info{
		Name: "crowd", MaxPlayers: engine.MaxPlayers, Deterministic: true,
		Teams: []engine.Team{{Name: "red", Size: engine.MaxPlayers / 2}, {Name: "blue", Size: engine.MaxPlayers / 2}},
	}
	for n := range 8 {
		o := engine.Option{Name: longKey(n)}
		for c := range g.choices {
			o.Choices = append(o.Choices, engine.Choice{Value: g.value(c)})
		}
		info.SeatOptions = append(info.SeatOptions, o)
	}
	return info
}

func (crowd) Setup(*ecs.World, *ecs.Schedule, engine.Match) error { return nil }

func (g crowd) choicesOf(n int) map[string]string {
	choices := map[string]string{}
	for option := range 8 {
		choices[longKey(option)] = g.value((n + option) % g.choices)
	}
	return choices
}

// longName has twenty letters of four bytes each.
func longName(n int) string { return strings.Repeat(string(rune(0x20000+n)), 20) }

func TestAFullRoomOfTheLongestNamesFillsAndStarts(t *testing.T) {
	testenv.Slow(t)
	game := crowd{choices: 80, valueBytes: 24}
	// On a real clock, a busy machine leaves some of so many clients silent for too long.
	inWorld(t, node.Config{Games: []engine.Game{game}, Limits: hub.Limits{LoginBurst: 1000}}, func(w *world) { fillAndStart(w, game) })
}

func fillAndStart(w *world, game crowd) {
	var members []*player
	for n := range engine.MaxPlayers + lobbyroom.MaxSpectators {
		members = append(members, w.guest(longName(n)))
		ok(members[n].Choose(ctx, game.choicesOf(n)))
	}
	host, seated, late := members[0], members[:engine.MaxPlayers], w.guest("Late")
	code, began := gather(host).Code, time.Now()
	var joining sync.WaitGroup
	for n, p := range members[1:] {
		joining.Go(func() {
			if n+1 >= len(seated) {
				ok(p.Spectate(ctx, code))
				return
			}
			ok(p.Join(ctx, code))
			ok(p.SetReady(ctx, true))
			equal(w, "a player sees their own change", p.sees(p).Ready, true)
		})
	}
	joining.Wait()
	ok(host.SetReady(ctx, true))
	w.until("everyone sees all of it", func() bool {
		return !slices.ContainsFunc(members, func(p *player) bool {
			all := p.room().Members
			return len(all) < len(members) || slices.ContainsFunc(all, func(m lobby.Member) bool { return m.Seat != lobby.Spectator && !m.Ready })
		})
	})
	// Each change while the room was small, a member's own, and one for each tenth of a second.
	most := 2*(engine.MaxSeats+lobbyroom.MaxSpectators) + 4 + int(time.Since(began)/(100*time.Millisecond))
	w.drawFrame()
	for _, p := range members {
		changes := slices.DeleteFunc(p.unread, func(e client.Event) bool { _, is := e.(client.RoomChanged); return !is })
		p.unread = nil
		if len(changes) > most {
			w.Fatalf("a member was sent the room %d times", len(changes))
		}
	}
	refused(w, late.Join(ctx, code), lobby.Full, "all 128 seats")
	refused(w, late.Spectate(ctx, code), lobby.Full, "16 spectators")
	if listed := ok(late.Rooms(ctx)); len(listed) != 1 || listed[0].Players != 128 || listed[0].MaxPlayers != 128 {
		w.Errorf("the list is %+v", listed)
	}

	// Only the host runs a frame loop from here, which spares the machine 143 worlds.
	w.players = members[:1]
	ok(host.Start(ctx))
	w.plays(host)
	room, seats, onBlue := host.room(), engine.NewSeats(host.Session().Feed().Confirmed()), 0
	for n, p := range seated {
		m := host.sees(p)
		onBlue += m.Team
		equal(w, "choices in the room", fmt.Sprint(room.Choices(m.ID)), fmt.Sprint(game.choicesOf(n)))
		equal(w, "in the rules", fmt.Sprint(seats.Name(m.Seat), seats.Team(m.Seat), seats.Choice(m.Seat, longKey(7))),
			fmt.Sprint(longName(n), m.Team, game.choicesOf(n)[longKey(7)]))
	}
	equal(w, "on blue", onBlue, 64)
	w.Hub.StopMatches()
	equal(w, "shares", len(expect[client.MatchEnded](w, host, nil).Shares), 128)
	equal(w, "queues that overflowed", w.Hub.Stats().Faults["not_reading"], 0)
}

func TestAGameWhoseRoomCouldOutgrowAFrameIsRefusedAtStart(t *testing.T) {
	for game, fits := range map[crowd]bool{{choices: 256, valueBytes: 12}: true, {choices: 128, valueBytes: 24}: false} {
		n, err := node.Start(ctx, node.Config{Games: []engine.Game{game}, Listen: "127.0.0.1:0", Data: t.TempDir()})
		if err == nil {
			n.Close()
		}
		if fits != (err == nil) || !fits && !strings.Contains(err.Error(), "fewer choices, or shorter Values") {
			t.Errorf("%+v: got %v", game, err)
		}
	}
}
