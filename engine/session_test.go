package engine_test

import (
	"testing"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/internal/walkers"
)

func local(t *testing.T, speed string) *engine.Local {
	t.Helper()
	game := walkers.Game{Options: []engine.Option{{Name: engine.OptionSpeed, Choices: []engine.Choice{{Value: "100"}, {Value: "50"}}}}}
	session, err := engine.NewLocal(game, engine.Match{Options: map[string]string{engine.OptionSpeed: speed}}, 1)
	if err != nil {
		t.Fatal(err)
	}
	return session
}

func TestTheTickRateDoesNotDependOnTheFrameRate(t *testing.T) {
	for speed, want := range map[string]uint32{"100": 600, "50": 300} {
		for _, framesPerSecond := range []int{24, 60, 144, 1000} {
			session := local(t, speed)
			for range 10 * framesPerSecond {
				session.Update(time.Second/time.Duration(framesPerSecond), nil)
			}
			if got := session.Feed().Tick(); got != want && got != want+1 {
				t.Errorf("speed %s at %d frames a second: %d ticks in 10 s, want %d", speed, framesPerSecond, got, want)
			}
		}
	}
}

func TestAStallIsNotPlayedInOneFrame(t *testing.T) {
	session := local(t, "100")
	session.Update(3*time.Second, nil)
	if got := session.Feed().Tick(); got < 15 || got > 16 {
		t.Errorf("ran %d ticks, want a quarter of a second's", got)
	}
}

func TestATapBetweenTwoTicksCountsOnce(t *testing.T) {
	session := local(t, "100")
	for frame := range 100 {
		var in engine.Input
		if frame == 5 {
			in.Buttons = walkers.Fire
		}
		session.Update(time.Millisecond, []engine.Input{in})
	}
	if shots := session.Feed().Runner().Outcome().Score; shots != 1 {
		t.Errorf("%d shots", shots)
	}
}

func TestTheFrameThatSeesAKeyShowsMovement(t *testing.T) {
	session := local(t, "100")
	x := drawnX(session.Feed(), 0)
	for range 10 {
		session.Update(time.Second/60, []engine.Input{{}})
	}
	session.Update(time.Second/60, []engine.Input{{X: 6}})
	if x() != 6 {
		t.Errorf("drawn at %v, want 6", x())
	}
}

func TestBotsTakeTheSeatsAfterTheHumans(t *testing.T) {
	session, err := engine.NewLocal(walkers.Game{}, engine.Match{Players: 3, Seed: 1}, 1)
	if err != nil {
		t.Fatal(err)
	}
	var got engine.Inputs
	session.AfterStep = func(inputs engine.Inputs) { got = inputs }
	session.Step(engine.Input{X: 9}, engine.Input{X: 99})
	want := engine.Inputs{{X: 9, Present: true}, {Present: true}, {X: 1, Buttons: walkers.Fire, Present: true}}
	if got != want {
		t.Errorf("inputs %v, want %v", got, want)
	}
}
