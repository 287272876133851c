package cli

import (
	"fmt"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/replay"
)

type verifyCommand struct {
	Replay string `arg:"" help:"The replay file."`
}

func (*verifyCommand) Help() string {
	return example("mullion verify match.replay --json")
}

type verifyReport struct {
	Game      string    `json:"game"`
	Ticks     int       `json:"ticks"`
	Score     int64     `json:"score"`
	StateHash stateHash `json:"state_hash"`
	Cut       bool      `json:"cut"`
	Proved    bool      `json:"proved"`
	// Unproved says why the score is not proved.
	Unproved  string          `json:"unproved,omitempty"`
	Standings standingsReport `json:"standings,omitempty"`
}

func (c *verifyCommand) Run(in *invocation) error {
	recorded, err := replay.Open(c.Replay)
	if err != nil {
		return err
	}
	game, err := in.game(recorded.Game)
	if err != nil {
		return fmt.Errorf("%s: %w", c.Replay, err)
	}
	result, err := replay.Verify(game, recorded)
	if err != nil {
		return fmt.Errorf("%s: %w", c.Replay, err)
	}
	if result.Repairs > 0 {
		return fmt.Errorf("%s: %d of its states do not follow from its match and inputs: it was altered, or recorded with other rules or on a processor that rounds floats differently",
			c.Replay, result.Repairs)
	}
	if recorded.Cut {
		fmt.Fprintf(in.Stderr, "%s: the recording was cut short; it is verified up to tick %d\n", oneLine(c.Replay), recorded.Ticks)
	}
	standings, err := finalStandings(game, recorded)
	if err != nil {
		return fmt.Errorf("%s: %w", c.Replay, err)
	}
	report := verifyReport{recorded.Game, recorded.Ticks, result.Outcome.Score, stateHash(result.Hash), recorded.Cut, result.Unproved == "", result.Unproved, standings}
	end := fmt.Sprintf("score %d, state hash %v", report.Score, report.StateHash)
	if len(standings) > 0 {
		end = fmt.Sprintf("state hash %v%v", report.StateHash, standings)
	}
	if !report.Proved {
		return in.report(report, "unproved: %s. From there, %d ticks of %s follow from their inputs: %s", report.Unproved, report.Ticks, report.Game, end)
	}
	return in.report(report, "verified %d ticks of %s: %s", report.Ticks, report.Game, end)
}

// finalStandings plays a replay to its end, if its game has places.
func finalStandings(game engine.Game, recorded *replay.Replay) (standingsReport, error) {
	if game.Info().Places == engine.NoPlaces {
		return nil, nil
	}
	player, err := replay.NewPlayer(game, recorded)
	if err != nil {
		return nil, err
	}
	player.Seek(recorded.Ticks)
	return newStandingsReport(player.Feed().Runner().Standings()), player.Err()
}
