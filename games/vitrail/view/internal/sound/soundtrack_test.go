package sound

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/games/vitrail"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/view/internal/sound/internal/music"
)

const tickFrames = audio.SampleRate / engine.TickRate

// hearing is a match and all that is heard of it.
type hearing struct {
	feed  *engine.Feed
	mixer *audio.Mixer
	track *Soundtrack
	heard []audio.Frame
}

func listenTo(t *testing.T, newFeed func(engine.Game, engine.Match, ...int) (*engine.Feed, error), options map[string]string) *hearing {
	t.Helper()
	match, err := engine.Prepare(vitrail.Game{}, engine.Match{Seed: 1, Players: 2, Options: options})
	if err != nil {
		t.Fatal(err)
	}
	s := &hearing{mixer: audio.NewMixer()}
	s.feed, err = newFeed(vitrail.Game{}, match, 0)
	if err != nil {
		t.Fatal(err)
	}
	s.track = New(s.mixer).Follow(s.feed)
	return s
}

func (s *hearing) hear(frames int) {
	s.heard = slices.Grow(s.heard, frames)[:len(s.heard)+frames]
	s.mixer.Render(s.heard[len(s.heard)-frames:])
}

func TestATickThatIsRunAgainSoundsOnce(t *testing.T) {
	const lag = 9 // ticks: more than any weapon's gap, which would hide a repeat
	inputsAt := func(tick uint32) (inputs engine.Inputs) {
		inputs[0].Present = true
		if tick == 30 {
			inputs[0].Buttons = state.ButtonFire
		}
		return inputs
	}
	play := func(rollBack bool) []audio.Frame {
		s := listenTo(t, engine.NewPredictedFeed, nil)
		for tick := uint32(1); tick < 90; tick++ {
			s.feed.Predict(inputsAt(tick))
			if tick > lag {
				s.feed.Confirm(inputsAt(tick - lag))
			}
			if rollBack {
				s.feed.Rollback(inputsAt)
			}
			s.hear(tickFrames)
		}
		return s.heard
	}
	once := play(false)
	if before, after := harshness(once[27*tickFrames:29*tickFrames]), harshness(once[29*tickFrames:31*tickFrames]); after < 3*before {
		t.Fatalf("the shot was not heard: %v, then %v", before, after)
	}
	if !slices.Equal(once, play(true)) {
		t.Error("rolling back changed the sound")
	}
}

func TestABossFightHasItsMusicAndStaysUnderTheCeiling(t *testing.T) {
	s := listenTo(t, engine.NewFeed, map[string]string{"stage": "2", "start": "boss", "difficulty": "easy"})
	bots := []engine.Bot{vitrail.Game{}.NewBot(s.feed.World(), 0, 1), vitrail.Game{}.NewBot(s.feed.World(), 1, 1)}
	var themes []*music.Theme
	for !s.feed.Runner().Outcome().Over {
		var inputs engine.Inputs
		for seat, bot := range bots {
			inputs[seat] = bot()
			inputs[seat].Present = true
		}
		s.feed.Confirm(inputs)
		s.track.Update()
		s.hear(tickFrames)
		themes = slices.Compact(append(themes, themeOf(s.feed.Confirmed())))
	}
	save(t, "fight", s.heard)
	want := []*music.Theme{music.Bosses[state.Foundry], nil, music.Cleared}
	if len(themes) < len(want) || !slices.Equal(themes[len(themes)-len(want):], want) {
		t.Errorf("the music went %v, want it to end with %v", themes, want)
	}
	if level := decibels(s.heard); peak(s.heard) > audio.Ceiling || level > -16 {
		t.Errorf("the fight peaks at %.2f, and is %.1f dB loud", peak(s.heard), level)
	}
}

func TestTheFoundrysDrumFollowsTheStagesClock(t *testing.T) {
	s := listenTo(t, engine.NewFeed, map[string]string{"stage": "2", "speed": "75"})
	s.mixer.SetVolume(audio.Effects, 0)
	frames := frameAt(s.feed.Match().TickDuration())
	for range 17 { // so that the music starts off the beat
		s.feed.Confirm(engine.Inputs{{Present: true}})
	}
	var powerAt [state.BeatTicks]float64
	for range 12 * state.BeatTicks {
		s.feed.Confirm(engine.Inputs{{Present: true}})
		s.feed.EndFrame(time.Millisecond, 1)
		s.track.Update()
		s.hear(frames)
		powerAt[ecs.Resource[state.Stage](s.feed.World()).Clock%state.BeatTicks] += math.Pow(10, decibels(s.heard[len(s.heard)-frames:])/10)
	}
	if loudest := slices.Index(powerAt[:], slices.Max(powerAt[:])); loudest > 1 && loudest < state.BeatTicks-2 {
		t.Errorf("the beat falls %d ticks after the hammers", loudest)
	}
}
