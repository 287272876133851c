package netbench

import (
	"fmt"
	"time"

	"github.com/mullion/mullion/benchmarks/internal/measure"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/games/vitrail"
)

const (
	rollbackTicks = 12
	// stormTicks of play come before the measurement.
	stormTicks = 10 * engine.TickRate
)

// Cases returns the rows that are timed on the real clock.
func Cases() []measure.Case {
	return []measure.Case{{
		Name: "rollback_storm", N: rollbackTicks, Against: "as many bare ticks",
		Unit: measure.Unit{Name: "us", Nanoseconds: float64(time.Microsecond)},
		Ours: rollback, Baseline: bareTicks,
	}}
}

// storm is a client's feed in the thick of it, and the inputs that it last had.
type storm struct {
	feed   *engine.Feed
	inputs engine.Inputs
	err    error
}

func newStorm() *storm {
	game, s := vitrail.Game{}, new(storm)
	match, err := engine.Prepare(game, engine.Match{Seed: 1, Players: players, Options: config("storm", 1).Options})
	if err == nil {
		s.feed, err = engine.NewPredictedFeed(game, match, 0)
	}
	if err != nil {
		panic(err) // The stage is built in.
	}
	var bots [players]engine.Bot
	for seat := range bots {
		bots[seat] = game.NewBot(s.feed.Confirmed(), seat, match.Seed)
	}
	for range stormTicks {
		for seat, bot := range bots {
			s.inputs[seat] = bot()
		}
		s.feed.Confirm(s.inputs)
	}
	s.feed.Jump()
	return s
}

func (s *storm) predict(ticks int) {
	for range ticks {
		s.feed.Predict(s.inputs)
	}
}

func (s *storm) check(int) error {
	if entities := s.feed.World().Len(); entities < 1000 {
		return fmt.Errorf("the storm has only %d entities", entities)
	}
	return s.err
}

// rollback is all that a client does for one: it includes a view's smoothing.
func rollback(ticks int) measure.Work {
	s := newStorm()
	engine.NewSmoother(s.feed, func(p *motion.Position) (x, y float32) { return p.X.Float(), p.Y.Float() })
	s.predict(ticks)
	guess := func(uint32) engine.Inputs { return s.inputs }
	return measure.Work{Check: s.check, Run: func() {
		if ran := s.feed.Rollback(guess); ran != ticks {
			s.err = fmt.Errorf("a rollback ran %d ticks", ran)
		}
	}}
}

func bareTicks(ticks int) measure.Work {
	s := newStorm()
	return measure.Work{Run: func() { s.predict(ticks) }, Reset: s.feed.Jump, Check: s.check}
}
