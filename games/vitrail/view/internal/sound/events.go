package sound

import (
	"slices"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/engine/boss"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/view/internal/sound/internal/effect"
)

const (
	// stereoWidth is the pan at the field's edge. Short of 1, which tires the ear in headphones.
	stereoWidth = 0.7
	// teammateDecibels keeps a player's own weapon, and own wounds, in front of the others'.
	teammateDecibels = -7
	// The thread's notes climb while it sweeps at least this often, up to highestStep steps.
	sweepRunTicks = engine.TickRate * 3 / 4
	highestStep   = 9
	bonusPerStep  = 25 // percent of combo that raises the kill's chime a step
	largeArea     = 8000
)

var centre = fixed.Vec{X: fixed.Int(state.Width / 2)}

func (t *Soundtrack) listen() {
	engine.On(t.feed, t.fired)
	engine.On(t.feed, t.struck)
	engine.On(t.feed, t.killed)
	engine.On(t.feed, t.attacked)
	engine.On(t.feed, t.swept)
	engine.On(t.feed, t.hazardChanged)
	engine.On(t.feed, func(e state.WoundUp) { t.play(effect.WindUp, e.At, audio.Cue{}) })
	engine.On(t.feed, func(e state.Hurt) { t.play(effect.Hurt, e.At, t.cueFor(e.Seat)) })
	engine.On(t.feed, func(e state.Collected) { t.play(giftSound(e.Gift), e.At, audio.Cue{}) })
	engine.On(t.feed, func(e state.Moment) {
		if !mustBeCertain(e.Cue) {
			t.moment(e)
		}
	})
	engine.OnConfirmed(t.feed, func(e state.Moment) {
		if mustBeCertain(e.Cue) {
			t.moment(e)
		}
	})
	engine.OnConfirmed(t.feed, func(e state.Fell) { t.play(effect.Fell, e.At, audio.Cue{}) })
	engine.OnConfirmed(t.feed, t.bossChanged)
}

// mustBeCertain reports whether a cue would mislead if it came from a wrong prediction.
func mustBeCertain(cue state.Cue) bool { return cue == state.LifeLost || cue == state.Resumed }

// play sounds an effect from a place on the field, in the key of the music. Nil is no sound.
func (t *Soundtrack) play(sound *audio.Sound, at fixed.Vec, cue audio.Cue) {
	if sound == nil {
		return
	}
	x, _ := at.Float()
	cue.Pan = stereoWidth * min(max(2*float64(x)/state.Width-1, -1), 1)
	cue.Transpose += t.sound.key
	t.sound.mixer.Play(sound, cue)
}

// cueFor returns the cue for something that one seat does.
func (t *Soundtrack) cueFor(seat uint8) audio.Cue {
	if slices.Contains(t.feed.Seats(), int(seat)) {
		return audio.Cue{}
	}
	return audio.Cue{Decibels: teammateDecibels}
}

// scaleStep returns the semitones from C to a step of the five-note scale.
func scaleStep(step int) float64 {
	return [...]float64{0, 2, 4, 7, 9}[step%5] + float64(12*(step/5))
}

// pitchJitter returns a slight change of pitch, so that a repeated sound does not drill.
func (t *Soundtrack) pitchJitter(semitones float64) float64 {
	return semitones * (float64(t.feed.Tick()*2654435761>>24)/128 - 1)
}

func (t *Soundtrack) fired(e state.Fired) {
	cue := t.cueFor(e.Seat)
	cue.Transpose = t.pitchJitter(0.15)
	t.play(effect.Weapons[e.Weapon][e.Level], e.At, cue)
}

func (t *Soundtrack) struck(e state.Struck) {
	sound, cue := effect.WeakPoint, t.cueFor(e.Seat)
	if e.Armour {
		sound = effect.Armour
	}
	cue.Transpose = t.pitchJitter(1)
	t.play(sound, e.At, cue)
}

func (t *Soundtrack) killed(e state.Killed) {
	sound := effect.SmallBreak
	if width, height := e.Kind.Size(); e.Kind.Core() {
		sound = effect.CoreBreak
	} else if width*height >= largeArea {
		sound = effect.LargeBreak
	}
	t.play(sound, e.At, audio.Cue{Transpose: t.pitchJitter(2)})
	bonus := int(ecs.Resource[state.Team](t.feed.World()).Combo.Bonus)
	t.play(effect.KillChime, e.At, audio.Cue{Transpose: scaleStep(min(bonus/bonusPerStep, highestStep))})
}

func (t *Soundtrack) attacked(e state.Attacked) {
	switch e.Kind {
	case state.Nail:
		t.play(effect.Dart, e.At, audio.Cue{Transpose: t.pitchJitter(1)})
	case state.GreatBell:
		t.play(effect.Toll, e.At, audio.Cue{})
	case state.Bell:
		// From the A below, so that the rack spells the minor scale of the Foundry's theme.
		t.play(effect.Peal, e.At, audio.Cue{Transpose: scaleStep(int(e.Index)+4) - 12})
	default:
		t.play(effect.Shots[e.Shape], e.At, audio.Cue{Transpose: t.pitchJitter(0.7)})
	}
}

func (t *Soundtrack) swept(e state.Swept) {
	if !e.ByThread {
		t.play(effect.Dissolved, centre, audio.Cue{})
		return
	}
	t.sweeps++
	if t.feed.Tick()-t.sweptAt > sweepRunTicks {
		t.sweeps = 0
	}
	t.sweptAt = t.feed.Tick()
	// At the top the run circles through its last octave.
	step := min(t.sweeps, highestStep-4+t.sweeps%5)
	t.play(effect.Swept, e.At, audio.Cue{Transpose: scaleStep(step)})
}

func (t *Soundtrack) hazardChanged(e state.HazardChanged) {
	var warning, acting *audio.Sound
	switch e.Kind {
	case state.Pour:
		warning, acting = effect.PourWarning, effect.Pour
	case state.Hammer:
		warning, acting = effect.HammerWarning, effect.Hammer
	case state.Current:
		warning, acting = effect.CurrentWarning, effect.Current
	case state.Beam:
		warning, acting = effect.BeamWarning, effect.Beam
	case state.Tracery, state.Wire: // always there
	}
	if e.On {
		t.play(acting, e.At, audio.Cue{})
	} else {
		t.play(warning, e.At, audio.Cue{})
	}
}

func (t *Soundtrack) bossChanged(e state.BossChanged) {
	switch e.State {
	case boss.Entering:
		t.play(effect.BossArrives, centre, audio.Cue{})
	case boss.Changing:
		t.play(effect.BossChanges, e.At, audio.Cue{})
	case boss.Dying:
		t.play(effect.BossDying, e.At, audio.Cue{})
	default:
	}
}

func (t *Soundtrack) moment(e state.Moment) {
	switch {
	case e.Cue >= state.CheckpointReached:
		t.play(cueSounds[e.Cue], centre, audio.Cue{})
	case e.Cue == state.Switched || e.Cue == state.PrismSplit:
		t.play(cueSounds[e.Cue], e.At, t.cueFor(e.Seat))
	default:
		t.play(cueSounds[e.Cue], e.At, audio.Cue{})
	}
}

func giftSound(gift state.Gift) *audio.Sound {
	return [...]*audio.Sound{
		state.Repair: effect.Repair, state.Level: effect.Level,
		state.LongerThread: effect.LongerThread, state.SparePrism: effect.SparePrism,
	}[gift]
}

// cueSounds lacks the end of a stage, which has music instead.
var cueSounds = map[state.Cue]*audio.Sound{
	state.Joined:            effect.Joined,
	state.Relit:             effect.Relit,
	state.Switched:          effect.Switched,
	state.PrismPlanted:      effect.PrismPlanted,
	state.PrismSplit:        effect.PrismSplit,
	state.PrismFaded:        effect.PrismFaded,
	state.PrismSnuffed:      effect.PrismSnuffed,
	state.ThreadJoined:      effect.ThreadJoined,
	state.ThreadSnapped:     effect.ThreadSnapped,
	state.FlareSpent:        effect.FlareSpent,
	state.FlareBurst:        effect.FlareBurst,
	state.CheckpointReached: effect.Checkpoint,
	state.FlareReady:        effect.FlareReady,
	state.WindTurning:       effect.Wind,
	state.Inhaling:          effect.Inhale,
	state.Exhaling:          effect.Exhale,
	state.LifeLost:          effect.LifeLost,
	state.Resumed:           effect.Resumed,
}
