package netcode_test

import (
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/internal/faketime"
	"github.com/mullion/mullion/net/internal/play/netcode"
	"github.com/mullion/mullion/net/internal/play/transport"
)

// actingGame is inertGame with one system.
type actingGame struct {
	inertGame
	act func(*ecs.World)
}

func (g actingGame) Setup(w *ecs.World, s *ecs.Schedule, m engine.Match) error {
	s.Add("act", ecs.SystemFunc(g.act))
	return g.inertGame.Setup(w, s, m)
}

// playSomeTicks joins a match, lets watch see its feed, and returns the connection's error after its first ticks.
func playSomeTicks(t *testing.T, act func(*ecs.World), sync netcode.Sync, watch func(*engine.Feed)) error {
	conn, peer := connect(t, actingGame{act: act})
	start, _ := opening(t, inertGame{}, sync)
	var out transport.Outbox
	peer.SendUnreliably(&out, start)
	peer.Send(&out, transport.KindUpdate, someUpdate(3))
	out.Flush()
	time.Sleep(20 * time.Millisecond)
	session, err := conn.Session()
	must(t, err)
	watch(session.Feed())
	for range 5 {
		time.Sleep(20 * time.Millisecond)
		session.Update(20*time.Millisecond, someInputs)
	}
	_, err = conn.Session()
	return err
}

func TestAPanicInTheRulesEndsTheSession(t *testing.T) {
	for _, sync := range []netcode.Sync{netcode.SyncInputs, netcode.SyncSnapshots} {
		faketime.Test(t, func(t *testing.T) {
			err := playSomeTicks(t, func(*ecs.World) { panic("no such hero") }, sync, func(*engine.Feed) {})
			if err == nil || !strings.Contains(err.Error(), "no such hero") {
				t.Errorf("under %v the error is %v", sync, err)
			}
		})
	}
}

func TestAPanicOutsideTheRulesIsNotHidden(t *testing.T) {
	type chimed struct{}
	faketime.Test(t, func(t *testing.T) {
		defer func() {
			if cause := recover(); cause != "the view's fault" {
				t.Errorf("recovered %v", cause)
			}
		}()
		chime := func(w *ecs.World) { engine.NewEmitter[chimed](w).Emit(0, chimed{}) }
		_ = playSomeTicks(t, chime, netcode.SyncInputs, func(feed *engine.Feed) {
			engine.On(feed, func(chimed) { panic("the view's fault") })
		})
	})
}
