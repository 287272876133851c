//go:build unix

package faults_test

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
	"github.com/mullion/mullion/net/lobby"
)

const password = "leaded glass"

// forgetful pins nothing: ports are used again by servers with other certificates.
type forgetful struct{}

func (forgetful) Pin(string) (string, error)  { return "", nil }
func (forgetful) SetPin(string, string) error { return nil }

func dial(t *testing.T, s *server, game engine.Game) *client.Client {
	t.Helper()
	c := must(client.New(client.Config{Game: game, Address: s.Listening, Pins: forgetful{}}))(t)
	t.Cleanup(c.Close)
	return c
}

func done[T any](t *testing.T, request *client.Pending[T]) T {
	t.Helper()
	return must(request.Wait())(t)
}

// player is a client with a frame loop.
type player struct {
	*client.Client
	buttons atomic.Uint32
	frames  atomic.Int64 // in which the confirmed world advanced

	lock   sync.Mutex
	events []client.Event
}

func newPlayer(t *testing.T, s *server) *player {
	t.Helper()
	return newPlayerOf(t, s, testgame.Game{})
}

func newPlayerOf(t *testing.T, s *server, game engine.Game) *player {
	t.Helper()
	p := &player{Client: dial(t, s, game)}
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		var confirmed uint32
		for last := time.Now(); t.Context().Err() == nil; time.Sleep(time.Second / engine.TickRate) {
			elapsed := time.Since(last)
			last = time.Now()
			for e := p.Poll(); e != nil; e = p.Poll() {
				p.lock.Lock()
				p.events = append(p.events, e)
				p.lock.Unlock()
			}
			if session := p.Session(); session != nil {
				session.Update(elapsed, []engine.Input{{Buttons: engine.Buttons(p.buttons.Load())}})
				if tick := ecs.Resource[engine.Frame](session.Feed().Confirmed()).Tick; tick != confirmed {
					confirmed = tick
					p.frames.Add(1)
				}
			}
		}
	}()
	t.Cleanup(func() { <-stopped })
	return p
}

func register(t *testing.T, s *server, name string) *player {
	t.Helper()
	p := newPlayer(t, s)
	done(t, p.Register(t.Context(), lobby.Credentials{Name: name, Password: password}))
	return p
}

// take removes and returns the first event of type E that fits.
func take[E client.Event](p *player, fits func(E) bool) (event E, found bool) {
	p.lock.Lock()
	defer p.lock.Unlock()
	for i, e := range p.events {
		if event, ok := e.(E); ok && (fits == nil || fits(event)) {
			p.events = slices.Delete(p.events, i, i+1)
			return event, true
		}
	}
	return event, false
}

func hears[E client.Event](t *testing.T, p *player, fits func(E) bool) (event E) {
	t.Helper()
	until(t, fmt.Sprintf("%s hears %T", p.Player().Name, event), func() (found bool) {
		event, found = take(p, fits)
		return found
	})
	return event
}

// sees waits until the player's list holds just these rooms.
func (p *player) sees(t *testing.T, rooms ...lobby.Room) {
	t.Helper()
	until(t, fmt.Sprint(p.Player().Name, " sees ", len(rooms), " rooms"), func() bool {
		list, err := p.Rooms(t.Context()).Wait()
		return err == nil && len(list) == len(rooms) && !slices.ContainsFunc(rooms, func(r lobby.Room) bool {
			return !slices.ContainsFunc(list, func(l lobby.Listing) bool { return l.ID == r.ID && l.Port == r.Port })
		})
	})
}

func (p *player) create(t *testing.T, on *server) lobby.Room {
	t.Helper()
	room := done(t, p.CreateRoom(t.Context(), lobby.RoomSettings{Name: p.Player().Name}))
	if room.Port != on.port() {
		t.Fatalf("%s's room is on port %d, not on %s", p.Player().Name, room.Port, on.Listening)
	}
	return room
}

func (p *player) begin(t *testing.T) {
	t.Helper()
	p.buttons.Store(0)
	done(t, p.Start(t.Context()))
}

// playsOn waits until the server has confirmed more of the match.
func (p *player) playsOn(t *testing.T) {
	t.Helper()
	enough := p.frames.Load() + 10
	until(t, p.Player().Name+"'s match advances", func() bool { return p.frames.Load() >= enough })
}

// finish ends the match, and returns how its saving went.
func (p *player) finish(t *testing.T) client.MatchSaved {
	t.Helper()
	p.buttons.Store(uint32(testgame.Finish))
	return hears[client.MatchSaved](t, p, nil)
}

// undisturbed checks that the player never lost the connection or the room.
func (p *player) undisturbed(t *testing.T) {
	t.Helper()
	if e, found := take(p, func(e client.StatusChanged) bool { return e.Status != client.Online }); found {
		t.Errorf("%s noticed: %+v", p.Player().Name, e)
	}
	if e, found := take[client.RoomLeft](p, nil); found {
		t.Errorf("%s left the room: %+v", p.Player().Name, e)
	}
}

// findsOnBoard waits until the board holds each of the matches once, and no other.
func (p *player) findsOnBoard(t *testing.T, matches ...string) {
	t.Helper()
	slices.Sort(matches)
	until(t, fmt.Sprint("the board holds ", matches), func() bool {
		board, err := p.Leaderboard(t.Context(), lobby.BoardQuery{}).Wait()
		var held []string
		for _, e := range board.Entries {
			held = append(held, e.Match)
		}
		slices.Sort(held)
		return err == nil && slices.Equal(held, matches)
	})
}
