package node_test

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/replay"
	"github.com/mullion/mullion/internal/faketime"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/lobby"
)

// person is one player of the model test, and what the model says of them.
type person struct {
	*player
	// mark is held on their stick, so that a replay shows whose each tick was.
	mark                     int8
	seated, watching, kicked bool
	played                   bool
	shots                    int64
}

// comings moves people in and out of one running match at random.
type comings struct {
	*world
	random *rand.Rand
	room   lobby.Room
	// host only watches, so that someone always hears the result.
	host   *player
	people []*person
}

const modelSeats = 3

func (c *comings) seated() (people []*person) {
	return slices.DeleteFunc(slices.Clone(c.people), func(p *person) bool { return !p.seated })
}

// arrive has someone who is outside take a seat, watch, or look in and go.
func (c *comings) arrive(p *person) string {
	choice := c.random.IntN(6)
	switch {
	case p.kicked:
		refused(c, p.Join(ctx, c.room.Code), lobby.Forbidden, "removed")
		return "is kept out"
	case choice == 0:
		ok(p.Spectate(ctx, c.room.Code))
		p.watching = true
		return "watches"
	case len(c.seated()) == modelSeats:
		refused(c, p.Join(ctx, c.room.Code), lobby.Full, "seats are taken")
		return "finds it full"
	case choice == 1:
		ok(p.Join(ctx, c.room.Code))
		ok(p.Leave(ctx))
		return "looks in"
	}
	c.joinAndPlay(p.player, c.room)
	p.seated, p.played = true, true
	return "joins"
}

// act has someone who is inside do something, or something happen to them.
func (c *comings) act(p *person) (what string) {
	gone := false
	switch choice := c.random.IntN(14); {
	case choice < 6:
		what = "fires"
		c.fire(p.player)
		if p.seated {
			p.shots++
		}
	case choice < 9:
		what, gone = "leaves", true
		ok(p.Leave(ctx))
	case choice == 9:
		what, gone, p.kicked = "is kicked", true, true
		ok(c.host.Kick(ctx, p.id()))
		expect(c.world, p.player, because("removed"))
	case choice == 10:
		what, gone = "crashes, and is away too long", true
		p.player = c.reload(p.player, 32*time.Second)
	case choice == 11:
		what = "is cut off"
		p.unplug()
		c.pass(time.Duration(1+c.random.IntN(12)) * time.Second)
		p.plugIn()
		c.until("the cut heals", func() bool { return p.Status() == client.Online && p.Stats().Silence < time.Second/2 })
		c.pass(2 * time.Second)
	default:
		what = "reloads"
		p.player = c.reload(p.player, time.Duration(c.random.IntN(4))*time.Second)
		if p.seated {
			c.plays(p.player)
		}
	}
	if gone {
		p.seated, p.watching = false, false
	}
	return what
}

// ticksByMark reads from a replay how long each mark held a seat.
func ticksByMark(game engine.Game, file []byte) map[int8]int64 {
	ticks, playback := map[int8]int64{}, must(replay.NewPlayer(game, must(replay.Read(bytes.NewReader(file)))))
	var marks [modelSeats]int8
	var unmarked [modelSeats]int64
	frame := ecs.Resource[engine.Frame](playback.Feed().World())
	for position := range playback.Replay().Ticks {
		playback.Seek(position + 1)
		for seat, in := range frame.Inputs[:modelSeats] {
			if !in.Present {
				marks[seat], unmarked[seat] = 0, 0
				continue
			}
			marks[seat] = cmp.Or(in.Y, marks[seat])
			unmarked[seat]++
			if marks[seat] != 0 {
				ticks[marks[seat]] += unmarked[seat]
				unmarked[seat] = 0
			}
		}
	}
	return ticks
}

func TestEachShareIsWhatTheModelSaysWasEarned(t *testing.T) {
	seeds := uint64(12)
	if faketime.RaceDetector() || testing.Short() {
		seeds = 2
	}
	for seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			inWorld(t, emptyField, func(w *world) {
				c := newComings(w, seed)
				for step := 0; step < 50 && len(c.seated()) > 0; step++ {
					p, do := c.people[c.random.IntN(len(c.people))], c.arrive
					if p.seated || p.watching {
						do = c.act
					}
					w.Log(p.login.Player.Name, do(p))
				}
				if seated := c.seated(); len(seated) > 0 {
					w.finish(seated[0].player)
				}
				c.check(expect[client.MatchEnded](w, c.host, nil).Result)
			})
		})
	}
}

func newComings(w *world, seed uint64) *comings {
	c := &comings{world: w, random: rand.New(rand.NewPCG(seed, 1)), host: w.guest("Host")}
	c.room = ok(c.host.CreateRoom(ctx, lobby.RoomSettings{Name: "Model", MaxPlayers: modelSeats}))
	ok(c.host.SetSpectating(ctx, true))
	for i, name := range []string{"Ada", "Bob", "Cyd", "Dee", "Eve", "Fay"} {
		logIn := [...]func(string) *player{w.register, w.guest}[i%2]
		p := &person{player: logIn(name), mark: int8(i + 1), seated: i < modelSeats, played: i < modelSeats}
		p.input.Y = p.mark
		c.people = append(c.people, p)
		if p.seated {
			ok(p.Join(ctx, c.room.Code))
			ok(p.SetReady(ctx, true))
		}
	}
	ok(c.host.Start(ctx))
	for _, p := range c.seated() {
		w.plays(p.player)
	}
	return c
}

func (c *comings) check(result lobby.Result) {
	expect(c.world, c.host, saved)
	ticks := ticksByMark(c.game, ok(c.host.Replay(ctx, result.Match)))
	equal(c, "party", result.Party, modelSeats)
	for _, p := range c.people {
		name := p.login.Player.Name
		shares := slices.DeleteFunc(slices.Clone(result.Shares), func(s lobby.Share) bool { return s.ID != p.id() })
		var want []lobby.Share
		if p.played {
			want = []lobby.Share{{Player: p.login.Player, Score: p.shots, Ticks: ticks[p.mark], Left: !p.seated}}
			if p.shots > 0 {
				want[0].Achievements = []string{"first-shot"}
			}
			if len(shares) == 1 {
				want[0].Seat = shares[0].Seat // which the room chooses
			}
			if !result.Cleared && len(shares) == 1 {
				want[0].Left = shares[0].Left // the last to go saw the last tick
			}
		}
		equal(c, name+"'s shares", fmt.Sprint(shares), fmt.Sprint(want))
		if !p.login.Player.Guest {
			profile := ok(c.host.Profile(ctx, name))
			equal(c, name+"'s stored score and ticks", [2]int64{profile.TotalScore, profile.Ticks}, [2]int64{p.shots, ticks[p.mark]})
		}
	}
}
