package rules

import (
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/games/vitrail/internal/stage"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// bellows breathes the field out and in. It fires as it breathes out, and sucks
// the same shots back from behind as it breathes in, which is the only time
// that its mouth is open. Later it adds currents and slag, and then a beam.
type bellows struct{ *match }

const (
	pipes                   = 4
	boardsShut, boardsApart = 110 * fixed.One, 230 * fixed.One
	// beamSweep is how far a beam turns in a tick: 12 degrees a second.
	beamSweep = fixed.QuarterTurn / 450
)

func (bellows) parts() (state.Kind, [4]uint8) { return state.BellowsMouth, [4]uint8{1, 2, pipes} }

func (b bellows) station(t uint32) fixed.Vec {
	return fixed.V(1440, 540).Add(fixed.Vec{Y: sway(t, 700, [...]int{60, 130, 0}[b.boss.Phase])})
}

// breath returns how far through a breath it is: out for the first half turn.
func (b bellows) breath(t uint32) fixed.Angle { return cycle(t, b.Tuning.Boss.Breath[b.boss.Phase]) }

func (b bellows) pose(part *state.Enemy, _ fixed.Vec, t uint32) fixed.Vec {
	breath := b.breath(t)
	if part.Kind == state.BellowsMouth {
		part.Armoured = breath < fixed.HalfTurn
		if period := b.Tuning.Boss.Breath[b.boss.Phase]; !part.Armoured {
			part.Trigger.Left, part.Trigger.NextAt = 0, b.now()+period-t%period
		}
		return b.boss.At
	}
	fullness := (breath.Cos() + fixed.One) / 2
	offset := fixed.Vec{X: fixed.Int(200), Y: boardsShut.Lerp(boardsApart, fullness)}
	tilt := fixed.Angle(fullness.Scale(14, 360))
	upper := part.Index == 0
	if part.Kind == state.BellowsPipe {
		upper = part.Index < pipes/2
		offset = offset.Add(fixed.V(-110+200*int(part.Index%2), 120).Rotate(tilt))
	}
	part.Angle = tilt
	if upper {
		offset.Y, part.Angle = -offset.Y, -tilt
	} else if part.Kind == state.BellowsPipe {
		part.Angle += fixed.HalfTurn
	}
	return b.boss.At.Add(offset)
}

func (b bellows) act(t uint32) {
	phase, tune := b.boss.Phase, &b.Tuning.Boss
	period, strength := tune.Breath[phase], (b.breath(t).Sin()*2).Clamp(-fixed.One, fixed.One)
	b.stage.Breath = strength.Mul(tune.Exhale[phase])
	if strength < 0 {
		b.stage.Breath = strength.Mul(tune.Inhale[phase])
	}
	switch t % period {
	case period / 2:
		b.announce(state.Inhaling)
	case 0:
		b.announce(state.Exhaling)
		b.exhale(t/period, period)
	}
}

func (b bellows) exhale(count, period uint32) {
	switch b.boss.Phase {
	case 1:
		down, up := 350, 850
		if count%2 == 1 {
			down, up = up, down
		}
		b.strikeOnce(state.Current, fixed.V(down, 0), fixed.QuarterTurn, 0, 1, period*3/4)
		b.strikeOnce(state.Current, fixed.V(up, state.Height), fixed.Degrees(-90), 0, 1, period*3/4)
		for _, from := range [...]stage.Edge{stage.Top, stage.Bottom} {
			dice := b.dice(streamBoss, count<<8|uint32(from))
			b.spawnMember(&stage.Group{Kind: state.Slag, From: from, Station: fixed.V(800+dice.IntN(400), 0), Speed: b.Stage.Kinds[state.Slag].Speed}, 0)
		}
	case 2:
		// The beam starts on a Swift and sweeps toward the middle, so it is outrun outward.
		aim, spin := b.target(count).Sub(b.boss.At).Angle(), beamSweep
		if aim > fixed.HalfTurn {
			spin = -spin
		}
		b.strikeOnce(state.Beam, b.boss.At, aim-spin*fixed.Angle(b.Tuning.Hazard.Beam.Warn), spin, 1, 0)
	}
}
