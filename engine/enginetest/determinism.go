package enginetest

import (
	"fmt"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/internal/runinfo"
	"github.com/mullion/mullion/engine/snapshot"
)

// rollbackTicks is how often the checker also runs a tick that it then undoes.
const rollbackTicks = 3

// CheckDeterminism plays like [Match.Play], and runs every tick twice more: in
// a world restored from a save, and in one decoded from a snapshot. Between
// ticks those worlds are led astray, as wrong predictions would lead them.
//
// It returns an error that names the first tick, system, entity and component
// to differ. The usual causes are state kept in a system or in an unnamed
// resource, the wall clock, and map order. It cannot see floats that round
// differently on another processor. A first call with nothing to check is an error too.
func (m *Match) CheckDeterminism(ticks int, script Script) error {
	if !m.checked && (m.Outcome().Over || ticks < 1 && m.Tick() > 0) {
		return fmt.Errorf("nothing to check at tick %d: the match is over, or no ticks were asked for", m.Tick())
	}
	m.checked = true
	var worlds [3]*twin
	for i := range worlds {
		runner := m.Runner
		var err error
		if i > 0 {
			runner, err = engine.NewRunner(m.Game(), m.Match())
			if err != nil {
				return err
			}
		}
		codec, err := snapshot.NewCodec(runner.World())
		if err != nil {
			return err
		}
		worlds[i] = &twin{Runner: runner, codec: codec}
	}
	c := &checker{original: worlds[0], restored: worlds[1], decoded: worlds[2]}
	if m.Tick() == 0 {
		if err := c.compare(c.restored, "Setup"); err != nil {
			return err
		}
	}
	for i := 0; i < ticks && !m.Outcome().Over; i++ {
		if err := c.tick(m.next(script)); err != nil {
			return err
		}
		m.noteRefusals()
	}
	return nil
}

// twin is one of the worlds being compared.
type twin struct {
	*engine.Runner
	codec *snapshot.Codec
	// after holds the state after each system of the last tick.
	after []checkpoint
}

type checkpoint struct {
	system string
	state  snapshot.Snapshot
}

// step runs a tick with a checkpoint after each system.
func (w *twin) step(moves engine.Moves) (err error) {
	shared := ecs.Resource[runinfo.Shared](w.World())
	defer func() { shared.AfterSystem = nil }()
	w.after = w.after[:0]
	shared.AfterSystem = func(system string) {
		if len(w.after) == cap(w.after) {
			w.after = append(w.after, checkpoint{})
		} else {
			w.after = w.after[:len(w.after)+1]
		}
		last := &w.after[len(w.after)-1]
		last.system = system
		if failure := w.codec.Capture(&last.state); failure != nil && err == nil {
			err = fmt.Errorf("tick %d, system %q: %w", w.Tick(), system, failure)
		}
	}
	w.StepMoves(moves)
	return err
}

type checker struct {
	original, restored, decoded *twin
	saved                       ecs.State
	sent, received              snapshot.Snapshot
	encoded                     []byte
}

// wrongGuess returns the opposite of each input. It keeps the commands, as a
// prediction that runs them a tick early does.
func wrongGuess(moves engine.Moves) engine.Moves {
	wrong := engine.Moves{Commands: moves.Commands}
	for _, in := range moves.Inputs {
		in.Buttons, in.X, in.Y = ^in.Buttons, ^in.X, ^in.Y
		for n, c := range in.Channels {
			in.Channels[n] = [2]int32{^c[0], ^c[1]}
		}
		wrong.Inputs = append(wrong.Inputs, in)
	}
	return wrong
}

func (c *checker) tick(moves engine.Moves) error {
	// A command is rare, so every tick that has one is also run in vain.
	if c.original.Tick()%rollbackTicks == 1 || len(moves.Commands) > 0 {
		c.restored.StepMoves(wrongGuess(moves))
	}
	if err := c.copyOriginal(); err != nil {
		return fmt.Errorf("tick %d: %w", c.original.Tick(), err)
	}
	for _, w := range []*twin{c.original, c.restored, c.decoded} {
		if err := w.step(moves); err != nil {
			return err
		}
	}
	if err := c.compareSystems(c.restored, "a restored world"); err != nil {
		return err
	}
	return c.compareSystems(c.decoded, "a decoded snapshot")
}

func (c *checker) copyOriginal() error {
	c.original.World().Save(&c.saved)
	c.restored.World().Restore(&c.saved)
	if err := c.original.codec.Capture(&c.sent); err != nil {
		return err
	}
	c.encoded = c.original.codec.Encode(c.encoded[:0], &c.sent, nil)
	if err := c.decoded.codec.Decode(&c.received, c.encoded, nil); err != nil {
		return err
	}
	return c.decoded.codec.Apply(&c.received)
}

func (c *checker) compareSystems(other *twin, from string) error {
	if c.original.codec.Hash() == other.codec.Hash() {
		return nil
	}
	for i := range min(len(c.original.after), len(other.after)) {
		want, got := &c.original.after[i], &other.after[i]
		if want.system != got.system {
			return fmt.Errorf("tick %d, from %s: system %q ran in place of %q", other.Tick(), from, got.system, want.system)
		}
		if d, differs := other.codec.Diff(&want.state, &got.state); differs {
			return fmt.Errorf("tick %d, from %s: system %q is not deterministic: %v", other.Tick(), from, want.system, d)
		}
	}
	return c.compare(other, fmt.Sprintf("tick %d, from %s: the last system's run condition", other.Tick(), from))
}

func (c *checker) compare(other *twin, culprit string) error {
	if err := c.original.codec.Capture(&c.sent); err != nil {
		return err
	}
	if err := other.codec.Capture(&c.received); err != nil {
		return err
	}
	if d, differs := other.codec.Diff(&c.sent, &c.received); differs {
		return fmt.Errorf("%s is not deterministic: %v", culprit, d)
	}
	return nil
}
