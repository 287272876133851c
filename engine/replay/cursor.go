package replay

import (
	"fmt"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/snapshot"
)

// cursor re-runs a replay in a world, and holds it to the recorded hashes.
type cursor struct {
	replay *Replay
	feed   *engine.Feed
	codec  *snapshot.Codec
	state  snapshot.Snapshot

	// position counts ticks from the start of the recording.
	position int
	coder    tickCoder
	rest     []byte
	repairs  int
}

// newCursor leaves the world as Setup made it, for the caller to load the first snapshot.
func newCursor(game engine.Game, r *Replay) (*cursor, error) {
	if name := game.Info().Name; name != r.Game {
		return nil, fmt.Errorf("this is a replay of %q, not of %q", r.Game, name)
	}
	feed, err := engine.NewFeed(game, r.Match)
	if err != nil {
		return nil, err
	}
	codec, err := snapshot.NewCodecForSchema(feed.World(), r.schema)
	if err != nil {
		return nil, fmt.Errorf("the replay (rules version %d) does not fit this program: %w", r.Match.Rules, err)
	}
	return &cursor{replay: r, feed: feed, codec: codec, coder: tickCoder{version: r.version}}, nil
}

func (c *cursor) load(encoded []byte) error {
	err := c.codec.Decode(&c.state, encoded, nil)
	if err == nil {
		err = c.codec.Apply(&c.state)
	}
	if err != nil {
		return fmt.Errorf("the replay's state at tick %d is damaged: %w", c.position, err)
	}
	return nil
}

// advance runs the next tick through step.
func (c *cursor) advance(step func(engine.Moves)) (err error) {
	// A forged state can be one that the rules never expect.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the rules failed at tick %d of the replay: %v", c.position, cause)
		}
	}()
	b, done := &c.replay.blocks[c.position/blockTicks], c.position%blockTicks
	if done == 0 {
		c.rest = b.inputs
		c.coder.reset()
	}
	c.rest, _ = c.coder.next(c.rest) // Read has checked them
	c.position++
	step(c.coder.moves)
	if done+1 < b.ticks || c.codec.Hash() == b.hash {
		return nil
	}
	if b.keyframe != nil {
		c.repairs++
		return c.load(b.keyframe)
	}
	return fmt.Errorf("the replay's hash differs at tick %d: it was altered, or this program (rules version %d) does not play as the one that recorded it (version %d)",
		c.position, c.feed.Runner().Game().Info().Rules, c.replay.Match.Rules)
}
