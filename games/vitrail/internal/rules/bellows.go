package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/games/vitrail/internal/stage"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/internal/tuning"
)

// bellows breathes the field out and in. It fires as it breathes out, and sucks
// the same shots back from behind as it breathes in, which is the only time
// that its mouth is open. Later it adds currents and slag, and then a beam.
type bellows struct {
	tuning        *tuning.Boss
	slagSpeed     fixed.Num
	beamWarnTicks uint32
	random        randomStream
	frame         *engine.Frame
	stage         *state.Stage
	boss          *state.Boss
	moves         *ecs.Events[swiftMoved]
	spawner       enemySpawner
	hazards       hazardSpawner
	cues          cues
}

func newBellows(w *ecs.World, c *Config) *bellows {
	return &bellows{
		tuning:        &c.Tuning.Boss,
		slagSpeed:     c.Stage.Kinds[state.Slag].Speed,
		beamWarnTicks: c.Tuning.Hazard.Beam.Warn,
		random:        newRandomStream(c, streamBoss),
		frame:         ecs.Resource[engine.Frame](w),
		stage:         ecs.Resource[state.Stage](w),
		boss:          ecs.Resource[state.Boss](w),
		moves:         ecs.NewEvents[swiftMoved](w),
		spawner:       newEnemySpawner(w, c),
		hazards:       newHazardSpawner(w, c),
		cues:          newCues(w),
	}
}

const (
	pipes                   = 4
	boardsShut, boardsApart = 110 * fixed.One, 230 * fixed.One
	// beamSweep is how far a beam turns in a tick: 12 degrees a second.
	beamSweep = fixed.QuarterTurn / 450
)

func (s *bellows) station(t uint32) fixed.Vec {
	return fixed.V(1440, 540).Add(fixed.Vec{Y: sway(t, 700, [...]int{60, 130, 0}[s.boss.Phase])})
}

// breath returns how far through a breath it is: out for the first half turn.
func (s *bellows) breath(t uint32) fixed.Angle { return cycle(t, s.tuning.Breath[s.boss.Phase]) }

func (s *bellows) pose(part *state.Enemy, _ fixed.Vec, t uint32) fixed.Vec {
	breath := s.breath(t)
	if part.Kind == state.BellowsMouth {
		part.Armoured = breath < fixed.HalfTurn
		if period := s.tuning.Breath[s.boss.Phase]; !part.Armoured {
			part.Trigger.Left, part.Trigger.NextAt = 0, s.frame.Tick+period-t%period
		}
		return s.boss.At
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
	return s.boss.At.Add(offset)
}

func (s *bellows) act(t uint32) {
	phase, tune := s.boss.Phase, s.tuning
	period, strength := tune.Breath[phase], (s.breath(t).Sin()*2).Clamp(-fixed.One, fixed.One)
	s.stage.Breath = strength.Mul(tune.Exhale[phase])
	if strength < 0 {
		s.stage.Breath = strength.Mul(tune.Inhale[phase])
	}
	switch t % period {
	case period / 2:
		s.cues.announce(state.Inhaling)
	case 0:
		s.cues.announce(state.Exhaling)
		s.exhale(t/period, period)
	}
}

func (s *bellows) exhale(count, period uint32) {
	switch s.boss.Phase {
	case 1:
		down, up := 350, 850
		if count%2 == 1 {
			down, up = up, down
		}
		s.hazards.spawnOnce(bossHazard{kind: state.Current, at: fixed.V(down, 0), angle: fixed.QuarterTurn, onTicks: period * 3 / 4})
		s.hazards.spawnOnce(bossHazard{kind: state.Current, at: fixed.V(up, state.Height), angle: fixed.Degrees(-90), onTicks: period * 3 / 4})
		for _, from := range [...]stage.Edge{stage.Top, stage.Bottom} {
			dice := s.random.dice(count<<8 | uint32(from))
			s.spawner.spawnMember(&stage.Group{Kind: state.Slag, From: from, Station: fixed.V(800+dice.IntN(400), 0), Speed: s.slagSpeed}, 0)
		}
	case 2:
		// The beam starts on a Swift and sweeps toward the middle, so it is outrun outward.
		aim, spin := target(s.moves, count).Sub(s.boss.At).Angle(), beamSweep
		if aim > fixed.HalfTurn {
			spin = -spin
		}
		s.hazards.spawnOnce(bossHazard{kind: state.Beam, at: s.boss.At, angle: aim - spin*fixed.Angle(s.beamWarnTicks), spin: spin})
	}
}
