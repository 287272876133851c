package dropin

import (
	"math/rand/v2"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
)

// offline plays one match after another on this machine.
type offline struct {
	player  *Player
	match   *engine.Local
	overFor time.Duration
}

func (o *offline) update(elapsed time.Duration) (engine.Session, error) {
	if o.over() {
		o.overFor += elapsed
	}
	if o.match == nil || o.overFor >= intermission {
		match, err := engine.NewLocal(o.player.Game, engine.Match{Players: 1 + o.player.Bots, Seed: rand.Uint64()}, 1)
		if err != nil {
			return nil, err
		}
		o.match, o.overFor = match, 0
	}
	if o.over() {
		return nil, nil
	}
	return o.match, nil
}

func (o *offline) over() bool {
	return o.match != nil && ecs.Resource[engine.Outcome](o.match.Feed().World()).Over
}

func (o *offline) status() string {
	if o.over() {
		return o.player.betweenMatches()
	}
	return ""
}

func (*offline) close() {}
