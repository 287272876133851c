// Balance plays Vitrail with bots, and prints how often they clear each stage, where
// they lose their lives, and any spikes. Run it after changing the tuning or a stage:
//
//	go run ./games/vitrail/internal/balance -chart docs/images/deaths.svg
//
// docs/contribute/balance.md has the curve that the stages should keep to.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"strconv"
	"strings"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/games/vitrail"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// usualBot is the name of the bot that fills seats, which has no skill.
const usualBot = "usual"

func main() {
	var base trial
	flag.IntVar(&base.seeds, "seeds", 30, "matches for each figure")
	flag.Uint64Var(&base.firstSeed, "first", 1, "the first seed")
	flag.IntVar(&base.players, "players", 1, "bots in each match")
	stages := flag.String("stages", "1,2,3,4,5", "stages to play: numbers, endless, or files")
	bots := flag.String("bots", "novice/easy,average/normal,expert/hard", "who plays, each as skill/difficulty; the skill may be "+usualBot)
	chart := flag.String("chart", "", "draw where lives were lost, in this SVG file")
	weapons := flag.Bool("weapons", false, "compare the weapons instead, with each bot held to one")
	flag.Parse()
	log.SetFlags(0)
	trials, err := plan(base, strings.Split(*stages, ","), strings.Split(*bots, ","))
	switch {
	case err != nil:
	case *weapons:
		err = printWeapons(trials)
	default:
		err = printClears(trials, *chart)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// plan returns a trial for each bot on each stage.
func plan(base trial, stages, bots []string) (trials []trial, err error) {
	if base.seeds < 1 || base.players < 1 {
		return nil, errors.New("-seeds and -players must be at least 1")
	}
	for _, name := range bots {
		t := base
		t.skill, t.difficulty, _ = strings.Cut(name, "/")
		if t.difficulty == "" {
			return nil, fmt.Errorf("-bots has %q: write a skill and a difficulty, as in average/normal", name)
		}
		t.maker = vitrail.Game{}
		if t.skill != usualBot {
			t.maker, err = vitrail.Game{}.BotsOfSkill(t.skill)
			if err != nil {
				return nil, err
			}
		}
		for _, t.stage = range stages {
			trials = append(trials, t)
		}
	}
	return trials, nil
}

func printClears(trials []trial, chart string) error {
	fmt.Println("| Bot | Stage | Cleared | Length in seconds | Hits | Lives lost in each 10 seconds; in the boss's phases |")
	fmt.Println("|---|---|---|---|---|---|")
	var tallies []tally
	for _, t := range trials {
		sum, err := t.run()
		if err != nil {
			return err
		}
		tallies = append(tallies, sum)
		fmt.Printf("| %s | %s | %d/%d | %d | %.1f | %s; %s |\n", t.bot(), t.stage, sum.cleared, t.seeds,
			sum.clearingTicks/max(sum.cleared, 1)/engine.TickRate, float64(sum.hits)/float64(t.seeds), livesLost(sum.stretches), livesLost(sum.phases[:]))
	}
	fmt.Print("\n", spikeTable(tallies))
	if chart == "" {
		return nil
	}
	return os.WriteFile(chart, []byte(drawChart(tallies)), 0o644) //nolint:gosec // a picture for the manual
}

func livesLost(parts []part) string {
	var counts []string
	for _, p := range parts {
		counts = append(counts, strconv.Itoa(p.lost))
	}
	return strings.Join(counts, " ")
}

func printWeapons(trials []trial) error {
	fmt.Println("| Bot | Stage | Weapon | Cleared | Damage a second | Kills before the boss | Seconds at the boss |")
	fmt.Println("|---|---|---|---|---|---|---|")
	for _, t := range trials {
		for weapon := range state.Weapons {
			t.only = weapon.Button()
			sum, err := t.run()
			if err != nil {
				return err
			}
			fmt.Printf("| %s | %s | %s | %d/%d | %d | %d | %d |\n", t.bot(), t.stage, weapon, sum.cleared, t.seeds,
				sum.damage*engine.TickRate/sum.ticks, sum.waveKills/t.seeds, sum.bossTicks/t.seeds/engine.TickRate)
		}
	}
	return nil
}
