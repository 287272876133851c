package main

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/boss"
	"github.com/mullion/mullion/games/vitrail"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

const (
	// giveUpTicks is where mullion sim stops too.
	giveUpTicks = 15 * 60 * engine.TickRate
	// stretchTicks is the length of the stretches of a stage by which lost lives are counted.
	stretchTicks  = 10 * engine.TickRate
	weaponButtons = state.ButtonStandard | state.ButtonSpread | state.ButtonLaser | state.ButtonMissile
)

// trial is a match for bots to play, once with each seed.
type trial struct {
	stage, difficulty, skill string
	maker                    engine.BotMaker
	players, seeds           int
	firstSeed                uint64
	// only holds the bots to the weapon with this button; zero leaves it to them.
	only engine.Buttons
}

func (t trial) bot() string { return t.skill + " on " + t.difficulty }

// tally is the sum of a trial over its seeds.
type tally struct {
	trial
	title                    string
	cleared, hits, waveKills int
	damage                   int
	ticks, bossTicks         int
	// clearingTicks is the length of the matches that were cleared, less what was flown again after a lost life.
	clearingTicks int
	losses
}

func (t trial) run() (tally, error) {
	sum := tally{trial: t}
	for i := range uint64(t.seeds) {
		if err := t.play(t.firstSeed+i, &sum); err != nil {
			return sum, err
		}
	}
	return sum, nil
}

func (t trial) start(seed uint64) (*engine.Feed, error) {
	game := vitrail.Game{}
	match := engine.Match{Seed: seed, Players: t.players, Options: map[string]string{engine.OptionDifficulty: t.difficulty}}
	if err := game.Info().Choose(&match, engine.OptionStage, t.stage); err != nil {
		return nil, err
	}
	match, err := engine.Prepare(game, match)
	if err != nil {
		return nil, err
	}
	return engine.NewFeed(game, match)
}

func (t trial) play(seed uint64, sum *tally) error {
	feed, err := t.start(seed)
	if err != nil {
		return err
	}
	w := feed.Confirmed()
	bots, inputs := make([]engine.Bot, t.players), make([]engine.Input, t.players)
	for seat := range bots {
		bots[seat] = t.maker.NewBot(w, seat, seed)
	}
	sum.watch(feed)
	outcome, stage, fight, ticks := ecs.Resource[engine.Outcome](w), ecs.Resource[state.Stage](w), ecs.Resource[state.Boss](w), 0
	for ; ticks < giveUpTicks && !outcome.Over; ticks++ {
		for seat, bot := range bots {
			inputs[seat] = bot()
			if t.only != 0 {
				inputs[seat].Buttons = inputs[seat].Buttons&^weaponButtons | t.only
			}
		}
		feed.ConfirmMoves(engine.Moves{Inputs: inputs})
		if fight.Kind != state.NoBoss {
			sum.bossTicks++
		}
		if stage.Status == state.Playing && (fight.Kind == state.NoBoss || fight.State == boss.Fighting) {
			sum.partAt(stage, fight).ticks++
		}
	}
	sum.ticks += ticks
	if outcome.Cleared {
		sum.cleared++
		sum.clearingTicks += int(stage.Clock)
	}
	return nil
}

// watch adds a match's events to the tally as they come.
func (t *tally) watch(feed *engine.Feed) {
	w := feed.Confirmed()
	scenery, stage, fight := ecs.Resource[state.Scenery](w), ecs.Resource[state.Stage](w), ecs.Resource[state.Boss](w)
	t.title = scenery.Title
	t.reach(int(scenery.BossAt / stretchTicks))
	engine.OnConfirmed(feed, func(s state.Struck) { t.damage += int(s.Damage) })
	engine.OnConfirmed(feed, func(state.Hurt) { t.hits++ })
	engine.OnConfirmed(feed, func(state.Killed) {
		if fight.Kind == state.NoBoss {
			t.waveKills++
		}
	})
	engine.OnConfirmed(feed, func(m state.Moment) {
		if m.Cue == state.LifeLost || m.Cue == state.StageLost {
			t.partAt(stage, fight).lost++
		}
	})
}
