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

func (m *Match) listen() {
	engine.On(m.feed, m.fired)
	engine.On(m.feed, m.struck)
	engine.On(m.feed, m.killed)
	engine.On(m.feed, m.attacked)
	engine.On(m.feed, m.swept)
	engine.On(m.feed, m.hazardChanged)
	engine.On(m.feed, func(e state.WoundUp) { m.play(effect.WindUp, e.At, audio.Cue{}) })
	engine.On(m.feed, func(e state.Hurt) { m.play(effect.Hurt, e.At, m.of(e.Seat)) })
	engine.On(m.feed, func(e state.Collected) { m.play(giftSound(e.Gift), e.At, audio.Cue{}) })
	engine.On(m.feed, func(e state.Moment) {
		if !final(e.Cue) {
			m.moment(e)
		}
	})
	engine.OnConfirmed(m.feed, func(e state.Moment) {
		if final(e.Cue) {
			m.moment(e)
		}
	})
	engine.OnConfirmed(m.feed, func(e state.Fell) { m.play(effect.Fell, e.At, audio.Cue{}) })
	engine.OnConfirmed(m.feed, m.bossChanged)
}

// final reports whether a cue would mislead if it came from a wrong prediction.
func final(cue state.Cue) bool { return cue == state.LifeLost || cue == state.Resumed }

// play sounds an effect from a place on the field, in the key of the music. Nil is no sound.
func (m *Match) play(sound *audio.Sound, at fixed.Vec, cue audio.Cue) {
	if sound == nil {
		return
	}
	x, _ := at.Float()
	cue.Pan = stereoWidth * min(max(2*float64(x)/state.Width-1, -1), 1)
	cue.Transpose += m.sound.key
	m.sound.mixer.Play(sound, cue)
}

// of returns the cue for something that one seat does.
func (m *Match) of(seat uint8) audio.Cue {
	if slices.Contains(m.feed.Seats(), int(seat)) {
		return audio.Cue{}
	}
	return audio.Cue{Decibels: teammateDecibels}
}

// scaleStep returns the semitones from C to a step of the five-note scale.
func scaleStep(step int) float64 {
	return [...]float64{0, 2, 4, 7, 9}[step%5] + float64(12*(step/5))
}

// waver returns a slight change of pitch, so that a repeated sound does not drill.
func (m *Match) waver(semitones float64) float64 {
	return semitones * (float64(m.feed.Tick()*2654435761>>24)/128 - 1)
}

func (m *Match) fired(e state.Fired) {
	cue := m.of(e.Seat)
	cue.Transpose = m.waver(0.15)
	m.play(effect.Weapons[e.Weapon][e.Level], e.At, cue)
}

func (m *Match) struck(e state.Struck) {
	sound, cue := effect.WeakPoint, m.of(e.Seat)
	if e.Armour {
		sound = effect.Armour
	}
	cue.Transpose = m.waver(1)
	m.play(sound, e.At, cue)
}

func (m *Match) killed(e state.Killed) {
	sound := effect.SmallBreak
	if width, height := e.Kind.Size(); e.Kind.Core() {
		sound = effect.CoreBreak
	} else if width*height >= largeArea {
		sound = effect.LargeBreak
	}
	m.play(sound, e.At, audio.Cue{Transpose: m.waver(2)})
	bonus := int(ecs.Resource[state.Team](m.feed.World()).Combo.Bonus)
	m.play(effect.KillChime, e.At, audio.Cue{Transpose: scaleStep(min(bonus/bonusPerStep, highestStep))})
}

func (m *Match) attacked(e state.Attacked) {
	switch e.Kind {
	case state.Nail:
		m.play(effect.Dart, e.At, audio.Cue{Transpose: m.waver(1)})
	case state.GreatBell:
		m.play(effect.Toll, e.At, audio.Cue{})
	case state.Bell:
		// From the A below, so that the rack spells the minor scale of the Foundry's theme.
		m.play(effect.Peal, e.At, audio.Cue{Transpose: scaleStep(int(e.Index)+4) - 12})
	default:
		m.play(effect.Shots[e.Shape], e.At, audio.Cue{Transpose: m.waver(0.7)})
	}
}

func (m *Match) swept(e state.Swept) {
	if !e.ByThread {
		m.play(effect.Dissolved, centre, audio.Cue{})
		return
	}
	m.sweeps++
	if m.feed.Tick()-m.sweptAt > sweepRunTicks {
		m.sweeps = 0
	}
	m.sweptAt = m.feed.Tick()
	// At the top the run circles through its last octave.
	step := min(m.sweeps, highestStep-4+m.sweeps%5)
	m.play(effect.Swept, e.At, audio.Cue{Transpose: scaleStep(step)})
}

func (m *Match) hazardChanged(e state.HazardChanged) {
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
		m.play(acting, e.At, audio.Cue{})
	} else {
		m.play(warning, e.At, audio.Cue{})
	}
}

func (m *Match) bossChanged(e state.BossChanged) {
	switch e.State {
	case boss.Entering:
		m.play(effect.BossArrives, centre, audio.Cue{})
	case boss.Changing:
		m.play(effect.BossChanges, e.At, audio.Cue{})
	case boss.Dying:
		m.play(effect.BossDying, e.At, audio.Cue{})
	default:
	}
}

func (m *Match) moment(e state.Moment) {
	switch {
	case e.Cue >= state.CheckpointReached:
		m.play(cueSounds[e.Cue], centre, audio.Cue{})
	case e.Cue == state.Switched || e.Cue == state.PrismSplit:
		m.play(cueSounds[e.Cue], e.At, m.of(e.Seat))
	default:
		m.play(cueSounds[e.Cue], e.At, audio.Cue{})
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
