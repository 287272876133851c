package main

import (
	"fmt"
	"sync"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/snapshot"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/lobby"
)

// botTicks is how long the players try. Then they steer for a corner, which soon
// loses either game, so that a ranked match is short.
const botTicks = 8 * engine.TickRate

// ending is how a match ended for one client.
type ending struct {
	Match string `json:"match"`
	Score int64  `json:"score"`
	// Hash is of the client's confirmed world.
	Hash    string `json:"state_hash"`
	Resyncs int    `json:"resyncs"`
	Replay  []byte `json:"replay"`
}

func (s server) play(game, hostName, guestName string) (endings [2]ending) {
	host, guest := s.logIn(game, hostName), s.logIn(game, guestName)
	defer host.Close()
	defer guest.Close()
	settings := lobby.RoomSettings{Name: game}
	if game == "vitrail" {
		settings.Options = map[string]string{engine.OptionStage: "3", engine.OptionDifficulty: "hard"}
	}
	room := must(host.CreateRoom(s.ctx, settings).Wait())
	must(guest.Join(s.ctx, room.Code).Wait())
	must(guest.SetReady(s.ctx, true).Wait())
	must(host.Start(s.ctx).Wait())
	var playing sync.WaitGroup
	for i, c := range []*client.Client{host, guest} {
		playing.Go(func() { endings[i] = s.playSeat(c, games()[game].(engine.BotMaker)) })
	}
	playing.Wait()
	return endings
}

// playSeat runs a client's frames until its match is over and saved.
func (s server) playSeat(c *client.Client, bots engine.BotMaker) (end ending) {
	var bot engine.Bot
	last := time.Now()
	for end.Match == "" || bot == nil || !c.Session().Over() {
		check(s.ctx.Err())
		end.takeEvents(c)
		time.Sleep(time.Second / 30)
		elapsed := time.Since(last)
		last = last.Add(elapsed)
		session := c.Session()
		if session == nil {
			continue
		}
		if bot == nil {
			bot = bots.NewBot(session.Feed().World(), session.Seat(), 1)
		}
		input := engine.Input{X: 127, Y: 127}
		if session.Feed().Tick() < botTicks {
			input = bot()
		}
		session.Update(elapsed, []engine.Input{input})
	}
	end.Hash = fmt.Sprintf("%016x", must(snapshot.NewCodec(c.Session().Feed().Confirmed())).Hash())
	end.Resyncs, end.Replay = c.Stats().Resyncs, must(c.Replay(s.ctx, end.Match).Wait())
	return end
}

func (end *ending) takeEvents(c *client.Client) {
	for event := c.Poll(); event != nil; event = c.Poll() {
		switch event := event.(type) {
		case client.MatchEnded:
			end.Score = event.Score
		case client.MatchSaved:
			if event.Problem != "" {
				fail(event.Problem)
			}
			end.Match = event.Match
		case client.RoomLeft:
			fail("put out of the room: " + event.Reason)
		}
	}
}
