package simbench

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/mullion/mullion/benchmarks/internal/measure"
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/collision"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/games/vitrail"
)

const (
	stormEntities = 1000 // in the usual crowd
	stormPlayers  = 4
	// The field is full by the end of the warm-up.
	stormWarmUpTicks = 15 * engine.TickRate
	// One run plays this many ticks.
	stormTicks = 2 * engine.TickRate
	// The baseline has no rules, so it takes the game's boxes afresh this often.
	sceneTicks = 10
)

// A storm is a stretch of that stage as bots played it. Their thinking is not
// part of a tick, so their inputs are recorded.
type storm struct {
	runner *engine.Runner
	start  ecs.State
	inputs []engine.Inputs
	scenes []scene
	end    engine.Outcome
}

func recordStorm(n int) (*storm, error) {
	game := vitrail.Game{}
	match, err := engine.Prepare(game, engine.Match{Seed: 1, Players: stormPlayers, Options: map[string]string{
		engine.OptionStage: "storm", vitrail.OptionCrowd: strconv.Itoa(n / stormEntities),
	}})
	if err != nil {
		return nil, err
	}
	runner, err := engine.NewRunner(game, match)
	if err != nil {
		return nil, err
	}
	s, w := &storm{runner: runner}, runner.World()
	var bots [stormPlayers]engine.Bot
	for seat := range bots {
		bots[seat] = game.NewBot(w, seat, match.Seed)
	}
	step := func() (inputs engine.Inputs) {
		for seat, bot := range bots {
			inputs[seat] = bot()
			inputs[seat].Present = true
		}
		runner.Step(inputs)
		return inputs
	}

	for range stormWarmUpTicks {
		step()
	}
	w.Save(&s.start)
	for tick := range stormTicks {
		if w.Len() < n {
			return nil, fmt.Errorf("the storm has %d entities, want %d", w.Len(), n)
		}
		if tick%sceneTicks == 0 {
			s.scenes = append(s.scenes, sceneOf(w))
		}
		s.inputs = append(s.inputs, step())
	}
	s.end = runner.Outcome()
	w.Restore(&s.start)
	return s, nil
}

func failed(err error) measure.Work {
	return measure.Work{Run: func() {}, Check: func(int) error { return err }}
}

func tickStorm(n int) measure.Work {
	s, err := recordStorm(n)
	if err != nil {
		return failed(err)
	}
	var end engine.Outcome
	return measure.Work{
		Run: func() {
			for _, inputs := range s.inputs {
				s.runner.Step(inputs)
			}
		},
		Reset: func() {
			end = s.runner.Outcome()
			s.runner.World().Restore(&s.start)
		},
		Check: func(int) error {
			if end != s.end {
				return fmt.Errorf("the ticks ended in %+v, and in %+v when recorded", end, s.end)
			}
			return nil
		},
	}
}

// A scene is the boxes of one tick, in a slice for each role.
type scene []group

type group struct {
	layer, mask collision.Layers
	boxes       []plainBox
}

type plainBox struct{ at, half, velocity fixed.Vec }

func sceneOf(w *ecs.World) (s scene) {
	boxes := ecs.NewQuery4[motion.Position, motion.Velocity, collision.Box, collision.Sensor](w, ecs.Optional[collision.Sensor]())
	for _, row := range boxes.All() {
		role := group{layer: row.C.Layer}
		if row.D != nil {
			role.mask = row.D.Mask
		}
		i := slices.IndexFunc(s, func(g group) bool { return g.layer == role.layer && g.mask == role.mask })
		if i < 0 {
			i, s = len(s), append(s, role)
		}
		s[i].boxes = append(s[i].boxes, plainBox{row.A.Vec, row.C.Half, row.B.Vec})
	}
	return s
}

func (s scene) move() {
	for _, g := range s {
		for i := range g.boxes {
			b := &g.boxes[i]
			b.at = b.at.Add(b.velocity)
		}
	}
}

func (s scene) rewind() {
	for _, g := range s {
		for i, b := range g.boxes {
			g.boxes[i].at = b.at.Sub(b.velocity.Scale(sceneTicks, 1))
		}
	}
}

// hits tests each sensor against only the boxes that it senses, unswept.
func (s scene) hits() (n int) {
	for _, sensors := range s {
		for _, others := range s {
			if sensors.mask&others.layer != 0 {
				for i := range sensors.boxes {
					n += overlapping(&sensors.boxes[i], others.boxes)
				}
			}
		}
	}
	return n
}

func overlapping(a *plainBox, boxes []plainBox) (n int) {
	at, half := a.at, a.half
	for i := range boxes {
		b := &boxes[i]
		// One unsigned comparison tests both sides, and is seldom true.
		if reach := half.X + b.half.X; uint32(at.X-b.at.X+reach) < uint32(2*reach) {
			if reach := half.Y + b.half.Y; uint32(at.Y-b.at.Y+reach) < uint32(2*reach) {
				n++
			}
		}
	}
	return n
}

func plainStorm(n int) measure.Work {
	s, err := recordStorm(n)
	if err != nil {
		return failed(err)
	}
	hits := 0
	return measure.Work{
		Run: func() {
			for _, scene := range s.scenes {
				for range sceneTicks {
					scene.move()
					hits += scene.hits()
				}
			}
		},
		Reset: func() {
			for _, scene := range s.scenes {
				scene.rewind()
			}
		},
		Check: func(runs int) error {
			if hits == 0 || hits%runs != 0 {
				return errors.New("the boxes never met, or met differently from run to run")
			}
			return nil
		},
	}
}
