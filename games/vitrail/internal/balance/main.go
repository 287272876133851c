// Balance plays Vitrail with bots, and prints how often they clear each stage
// and what each weapon does. Run it after changing the tuning or a stage:
//
//	go run ./games/vitrail/internal/balance -seeds 20
package main

import (
	"flag"
	"fmt"
	"log"
	"strings"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/games/vitrail"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

const (
	giveUpTicks   = 15 * 60 * engine.TickRate
	weaponButtons = state.ButtonStandard | state.ButtonSpread | state.ButtonLaser | state.ButtonMissile
)

// trial is one match for bots to play.
type trial struct {
	stage, difficulty string
	players           int
	// delay is how many ticks late the bots' inputs arrive, without their knowing.
	delay int
	// only holds the bots to the weapon with this button; zero leaves it to them.
	only engine.Buttons
}

// tally is the sum of a trial over its seeds.
type tally struct {
	cleared, ticks, bossTicks, hits, livesLost, waveKills int
	damage                                                [state.Weapons]int
}

func main() {
	seeds := flag.Int("seeds", 20, "matches for each figure")
	stages := flag.String("stages", "1,2,3,4,5", "stages to play: numbers, endless, or files")
	difficulties := flag.String("difficulties", "easy,normal,hard", "difficulties for the clear rates")
	delay := flag.Int("delay", 0, "ticks by which to delay inputs for the clear rates, to make clumsier players")
	weapons := flag.Bool("weapons", true, "also compare the weapons")
	flag.Parse()
	log.SetFlags(0)
	if *seeds < 1 || *delay < 0 {
		log.Fatal("-seeds must be at least 1, and -delay at least 0")
	}
	printClearRates(strings.Split(*stages, ","), strings.Split(*difficulties, ","), *seeds, *delay)
	if *weapons {
		printWeapons(strings.Split(*stages, ","), *seeds)
	}
}

func printClearRates(stages, difficulties []string, seeds, delay int) {
	fmt.Println("| Stage | Difficulty | Players | Cleared | Seconds | At the boss | Hits | Lives lost | Damage: standard, spread, laser, missile |")
	fmt.Println("|---|---|---|---|---|---|---|---|---|")
	for _, stage := range stages {
		for _, difficulty := range difficulties {
			for _, players := range []int{1, state.Seats} {
				t, n := trial{stage: stage, difficulty: difficulty, players: players, delay: delay}.run(seeds), float64(seeds)
				fmt.Printf("| %s | %s | %d | %d/%d | %d | %d | %.1f | %.1f | %d, %d, %d, %d |\n", stage, difficulty, players, t.cleared, seeds,
					t.ticks/seeds/engine.TickRate, t.bossTicks/seeds/engine.TickRate, float64(t.hits)/n, float64(t.livesLost)/n,
					t.damage[state.Standard]/seeds, t.damage[state.Spread]/seeds, t.damage[state.Laser]/seeds, t.damage[state.Missile]/seeds)
			}
		}
	}
}

func printWeapons(stages []string, seeds int) {
	fmt.Println("\nOne bot on normal, held to one weapon:\n\n| Stage | Weapon | Cleared | Damage a second | Kills before the boss | Seconds at the boss |")
	fmt.Println("|---|---|---|---|---|---|")
	for _, stage := range stages {
		for weapon := range state.Weapons {
			t := trial{stage: stage, difficulty: "normal", players: 1, only: weapon.Button()}.run(seeds)
			fmt.Printf("| %s | %s | %d/%d | %d | %d | %d |\n", stage, weapon, t.cleared, seeds,
				t.damage[weapon]*engine.TickRate/t.ticks, t.waveKills/seeds, t.bossTicks/seeds/engine.TickRate)
		}
	}
}

func (t trial) run(seeds int) (sum tally) {
	for seed := range uint64(seeds) {
		if err := t.play(seed+1, &sum); err != nil {
			log.Fatal(err)
		}
	}
	return sum
}

func (t trial) play(seed uint64, sum *tally) error {
	game := vitrail.Game{}
	match := engine.Match{Seed: seed, Players: t.players, Options: map[string]string{engine.OptionDifficulty: t.difficulty}}
	if err := game.Info().Choose(&match, engine.OptionStage, t.stage); err != nil {
		return err
	}
	match, err := engine.Prepare(game, match)
	if err != nil {
		return err
	}
	feed, err := engine.NewFeed(game, match)
	if err != nil {
		return err
	}
	w := feed.Confirmed()
	bots := make([]engine.Bot, t.players)
	for seat := range bots {
		bots[seat] = game.NewBot(w, seat, seed)
	}
	outcome, fight := ecs.Resource[engine.Outcome](w), ecs.Resource[state.Boss](w)
	engine.OnConfirmed(feed, func(s state.Struck) { sum.damage[s.Weapon] += int(s.Damage) })
	engine.OnConfirmed(feed, func(state.Killed) {
		if fight.Kind == state.NoBoss {
			sum.waveKills++
		}
	})
	engine.OnConfirmed(feed, func(m state.Moment) {
		if m.Cue == state.LifeLost || m.Cue == state.StageLost {
			sum.livesLost++
		}
	})
	queue := make([]engine.Moves, t.delay+1)
	for tick := 0; tick < giveUpTicks && !outcome.Over; tick++ {
		inputs := make([]engine.Input, len(bots))
		for seat, bot := range bots {
			inputs[seat] = bot()
			if t.only != 0 {
				inputs[seat].Buttons = inputs[seat].Buttons&^weaponButtons | t.only
			}
		}
		queue[(tick+t.delay)%len(queue)] = engine.Moves{Inputs: inputs}
		feed.ConfirmMoves(queue[tick%len(queue)])
		sum.ticks++
		if fight.Kind != state.NoBoss {
			sum.bossTicks++
		}
	}
	if outcome.Cleared {
		sum.cleared++
	}
	for _, standing := range feed.Runner().Standings() {
		sum.hits += int(standing.Hits)
	}
	return nil
}
