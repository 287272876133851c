package lobbyroom_test

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	. "github.com/mullion/mullion/net/internal/service/hub/lobbyroom"
	"github.com/mullion/mullion/net/lobby"
)

// audience is a room, and what its members have been sent of it.
type audience struct {
	*testing.T
	*Room
	now  time.Time
	seen map[account.ID]lobby.Room
	sent int
}

func (a *audience) apply(e Event) {
	a.Helper()
	effects, err := a.Apply(a.now, e)
	if err != nil {
		a.Fatal(err)
	}
	for _, effect := range effects {
		if changed, ok := effect.(Changed); ok {
			for _, player := range changed.To {
				a.seen[player] = changed.Room
				a.sent++
			}
		}
	}
}

func (a *audience) upToDate() (count int) {
	view := a.View()
	for _, seen := range a.seen {
		if reflect.DeepEqual(seen, view) {
			count++
		}
	}
	return count
}

func TestALargeRoomGathersItsChanges(t *testing.T) {
	const n = engine.MaxPlayers
	a := &audience{T: t, Room: New(Config{MaxPlayers: n, IdleLimit: time.Hour}, nil), now: time.Unix(1e9, 0), seen: map[account.ID]lobby.Room{}}
	for i := range n {
		a.apply(joinNumber(i))
	}
	if _, err := a.Plan(1); err == nil || !strings.HasSuffix(err.Error(), "Player 8 and 119 more.") {
		t.Errorf("an early start: %v", err)
	}
	for player := range account.ID(n) {
		a.now = a.now.Add(10 * time.Millisecond)
		a.apply(Request{player + 1, SetReady{true}})
		if m, _ := a.seen[player+1].Member(lobby.PlayerID(player + 1)); !m.Ready {
			t.Fatalf("player %d has not seen their own change", player+1)
		}
	}
	due, _ := a.Room.Deadline()
	if wait := due.Sub(a.now); wait > time.Second || a.upToDate() == n {
		t.Fatalf("%d are up to date, and the rest wait %v", a.upToDate(), wait)
	}
	a.now = due
	a.apply(Wake{})
	if a.upToDate() != n || a.sent > 8*n {
		t.Errorf("%d are up to date after %d descriptions", a.upToDate(), a.sent)
	}
	plan, _ := a.Plan(1)
	for _, e := range []Event{Request{1, Start{Edition: plan.Edition}}, MatchEnded{}} {
		a.apply(e)
		if a.upToDate() != n {
			t.Errorf("%d are up to date after %+v", a.upToDate(), e)
		}
	}
}

func TestMostOfALargeRoomPausesIt(t *testing.T) {
	const n = engine.MaxPlayers
	a := &audience{T: t, Room: New(Config{MaxPlayers: n, IdleLimit: time.Hour}, nil), now: time.Unix(1e9, 0), seen: map[account.ID]lobby.Room{}}
	for i := range n + MaxSpectators {
		e := joinNumber(i)
		e.Spectate = i >= n
		a.apply(e)
		if !e.Spectate {
			a.apply(Request{e.Player.ID, SetReady{true}})
		}
	}
	plan, _ := a.Plan(1)
	a.apply(Request{1, Start{Edition: plan.Edition}})
	for votes := account.ID(1); votes <= n/2+1; votes++ {
		a.apply(Request{votes, VotePause{true}})
		if paused := a.View().Paused; paused != (votes > n/2) {
			t.Fatalf("with %d votes, paused is %v", votes, paused)
		}
	}
}
