package engine_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/internal/walkers"
)

// firingAt is a script in which seat 1 fires at the given ticks.
func firingAt(ticks ...uint32) func(uint32) engine.Inputs {
	return func(tick uint32) (inputs engine.Inputs) {
		for _, at := range ticks {
			if at == tick {
				inputs[1].Buttons = walkers.Fire
			}
		}
		return inputs
	}
}

func predictedFeed(t *testing.T) *engine.Feed {
	t.Helper()
	feed, err := engine.NewPredictedFeed(walkers.Game{}, engine.Match{Players: 2}, 0)
	if err != nil {
		t.Fatal(err)
	}
	return feed
}

func TestAnEventIsShownOnceHoweverItsTickIsRerun(t *testing.T) {
	for name, c := range map[string]struct {
		guess, truth     []uint32
		shown, confirmed int
	}{
		"predicted rightly":    {[]uint32{20}, []uint32{20}, 1, 1},
		"came earlier":         {[]uint32{20}, []uint32{17}, 1, 1},
		"came later":           {[]uint32{20}, []uint32{31}, 1, 1},
		"not predicted":        {nil, []uint32{20}, 1, 1},
		"never happened":       {[]uint32{20}, nil, 1, 0},
		"rapid fire, shifted":  {[]uint32{20, 23, 26}, []uint32{21, 24, 27}, 3, 3},
		"one more than hoped":  {[]uint32{20}, []uint32{20, 24}, 2, 2},
		"long after a mistake": {[]uint32{20}, []uint32{90}, 2, 1},
	} {
		t.Run(name, func(t *testing.T) {
			feed, guess, truth := predictedFeed(t), firingAt(c.guess...), firingAt(c.truth...)
			var shown, confirmed int
			engine.On(feed, func(walkers.Fired) { shown++ })
			engine.OnConfirmed(feed, func(walkers.Fired) { confirmed++ })
			const lag = 8
			for tick := uint32(1); tick <= 120; tick++ {
				feed.Predict(guess(tick))
				if tick > lag {
					feed.Confirm(truth(tick - lag))
					if len(c.truth) > 0 && tick-lag == c.truth[0] {
						guess = truth // the news changes the guess, as a teammate's input does
					}
					if depth := feed.Rollback(guess); depth != lag {
						t.Fatalf("rollback ran %d ticks, want %d", depth, lag)
					}
				}
			}
			if shown != c.shown || confirmed != c.confirmed {
				t.Errorf("shown %d and confirmed %d times, want %d and %d", shown, confirmed, c.shown, c.confirmed)
			}
		})
	}
}

// drawnX returns a function that says where a seat's walker is drawn.
func drawnX(feed *engine.Feed, seat uint8) func() float32 {
	smoother := engine.NewSmoother(feed, func(p *walkers.Place) (x, y float32) { return float32(p.X), 0 })
	query := ecs.NewQuery2[walkers.Place, walkers.Walker](feed.World())
	return func() (x float32) {
		for e, row := range query.All() {
			if row.B.Seat == seat {
				x, _ = smoother.At(e, row.A)
			}
		}
		return x
	}
}

func TestFramesBetweenTicksAreInterpolated(t *testing.T) {
	feed := predictedFeed(t)
	x := drawnX(feed, 0)
	feed.Predict(engine.Inputs{{X: 8}})
	feed.Predict(engine.Inputs{{X: 8}})
	feed.EndFrame(time.Millisecond, 0.25)
	if x() != 10 {
		t.Errorf("drawn at %v a quarter of the way from 8 to 16", x())
	}
}

func TestAnAngleTurnsTheShorterWayAndIsEased(t *testing.T) {
	// Each unit that a walker goes turns it by a degree, from 176 on, and the angle is kept from -180 to 180.
	const degree = math.Pi / 180
	feed := predictedFeed(t)
	smoother := engine.NewSmoother(feed, func(p *walkers.Place) (x, y float32) { return float32(p.X), 0 }).
		WithAngle(func(p *walkers.Place) float32 { return float32(math.Remainder(176+float64(p.X), 360) * degree) })
	expect := func(when string, want float64) {
		t.Helper()
		for e, row := range ecs.NewQuery2[walkers.Place, walkers.Walker](feed.World()).All() {
			if got := float64(smoother.Angle(e, row.A)) / degree; row.B.Seat == 0 && math.Abs(math.Remainder(got-want, 360)) > 0.01 {
				t.Errorf("%s it is drawn at %.2f degrees, want %v", when, got, want)
			}
		}
	}
	feed.Confirm(engine.Inputs{})
	feed.Rollback(firingAt())
	feed.Predict(engine.Inputs{{X: 8}})
	feed.EndFrame(time.Millisecond, 0.25)
	expect("a quarter of the way from 176 to -176", 178)

	feed.EndFrame(time.Millisecond, 1)
	feed.Confirm(engine.Inputs{{X: 2}})
	feed.Rollback(firingAt())
	expect("just after a correction to 178", -176)
	feed.EndFrame(50*time.Millisecond, 1)
	expect("50 ms later", -179)

	feed.Predict(engine.Inputs{{Buttons: walkers.Teleport}})
	feed.EndFrame(time.Millisecond, 0.25)
	expect("after a respawn", 178+walkers.TeleportDistance)
}

func TestACorrectionIsEasedAndARespawnJumps(t *testing.T) {
	idle := firingAt()
	for name, c := range map[string]struct {
		truth        engine.Input
		first, final float32
	}{
		"correction": {engine.Input{X: 40}, 0, 40},
		"respawn":    {engine.Input{Buttons: walkers.Teleport}, walkers.TeleportDistance, walkers.TeleportDistance},
	} {
		t.Run(name, func(t *testing.T) {
			feed := predictedFeed(t)
			x := drawnX(feed, 1)
			for range 5 {
				feed.Predict(engine.Inputs{})
			}
			feed.Rollback(idle)
			feed.Confirm(engine.Inputs{1: c.truth})
			feed.Rollback(idle)
			if x() != c.first {
				t.Errorf("drawn at %v just after the rollback, want %v", x(), c.first)
			}
			feed.EndFrame(50*time.Millisecond, 1)
			if want := (c.first + c.final) / 2; x() != want {
				t.Errorf("drawn at %v after 50 ms, want %v", x(), want)
			}
			feed.EndFrame(2*time.Second, 1)
			if x() != c.final {
				t.Errorf("came to rest at %v, want %v", x(), c.final)
			}
		})
	}
}

func TestAPredictedTeleportDoesNotSlide(t *testing.T) {
	feed := predictedFeed(t)
	x := drawnX(feed, 0)
	feed.Predict(engine.Inputs{{Buttons: walkers.Teleport}})
	feed.EndFrame(time.Millisecond, 0.5)
	if x() != walkers.TeleportDistance {
		t.Errorf("drawn at %v", x())
	}
}

func TestRollbackDoesNotAllocate(t *testing.T) {
	feed := predictedFeed(t)
	drawnX(feed, 0)
	engine.On(feed, func(walkers.Fired) {})
	script := func(tick uint32) engine.Inputs { return engine.Inputs{{Buttons: engine.Buttons(tick % 2)}} }
	frame := func() {
		feed.Predict(script(feed.Tick() + 1))
		if feed.Tick() > 12 {
			feed.Confirm(script(feed.Runner().Tick() + 1))
			feed.Rollback(script)
		}
	}
	for range 200 {
		frame()
	}
	if n := testing.AllocsPerRun(100, frame); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}

func TestAViewIsToldOfItsStartAndOfEachJumpButNotOfPlay(t *testing.T) {
	feed := predictedFeed(t)
	for range 5 {
		feed.Confirm(engine.Inputs{})
	}
	feed.Jump()
	var told []uint32
	engine.OnJump(feed, func() {
		told = append(told, feed.Tick())
		if feed.Alpha() != 1 {
			t.Errorf("alpha is %v after a jump", feed.Alpha())
		}
	})
	for range 20 {
		feed.Predict(engine.Inputs{})
		feed.Rollback(firingAt())
		feed.EndFrame(time.Millisecond, 0.5)
	}
	for range 100 {
		feed.Confirm(engine.Inputs{})
	}
	feed.Jump()
	if !slices.Equal(told, []uint32{5, 105}) {
		t.Errorf("told at ticks %v, want 5 and 105", told)
	}
}
