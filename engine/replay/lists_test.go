package replay_test

import (
	"fmt"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/enginetest"
	"github.com/mullion/mullion/engine/internal/walkers"
	"github.com/mullion/mullion/engine/replay"
)

// dealer spawns a hand each tick, and passes cards through it. A is the array of its list, and B of its text.
type dealer[A, B any] struct{ walkers.Game }

type dealtHand[A, B any] struct {
	Cards ecs.List[uint32, A]
	Name  ecs.Text[B]
}

func (dealer[A, B]) Info() engine.Info {
	return engine.Info{Name: "dealer", MaxPlayers: 2, Deterministic: true}
}

func (dealer[A, B]) Setup(w *ecs.World, s *ecs.Schedule, _ engine.Match) error {
	ecs.Register[dealtHand[A, B]](w, "dealer.Hand")
	frame, hands, all := ecs.Resource[engine.Frame](w), ecs.NewAccessor[dealtHand[A, B]](w), ecs.NewQuery[dealtHand[A, B]](w)
	s.Add("deal", ecs.SystemFunc(func(w *ecs.World) {
		hands.Add(w.Spawn(), dealtHand[A, B]{})
		for e, hand := range all.All() {
			if hand.Cards.Len() == 5 {
				hand.Name.Set(fmt.Sprint("é", hand.Cards.Remove(int(e.Index()%5))))
			}
			hand.Cards.Append(frame.Tick * e.Index())
		}
	}))
	return nil
}

func TestListsAreDeterministic(t *testing.T) {
	match := enginetest.Start(t, dealer[[5]uint32, [8]byte]{}, engine.Match{Players: 1})
	if err := match.CheckDeterminism(40, func(uint32) engine.Inputs { return engine.Inputs{{Present: true}} }); err != nil {
		t.Error(err)
	}
}

func TestAReplayOutlivesARaisedCapacity(t *testing.T) {
	old, later := dealer[[5]uint32, [8]byte]{}, dealer[[50]uint32, [20]byte]{}
	for _, ticksBefore := range []int{0, 10} {
		recorded := recordAfter(old, func(l *engine.Local) {
			for range ticksBefore {
				l.Step()
			}
		})
		want := must(replay.Verify(old, recorded))
		if got := must(replay.Verify(later, recorded)); got.Hash != want.Hash || got.Repairs != 0 || got.Unproved != want.Unproved {
			t.Errorf("from tick %d: got %+v, want %+v", ticksBefore, got, want)
		}
	}
}
