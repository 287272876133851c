package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/mullion/mullion/engine"
)

// StageDescriber is an [engine.Game] that can sum up the stage of a prepared
// match in a line, which the check command then prints. Checking itself needs
// only a stage option that takes a file.
type StageDescriber interface {
	DescribeStage(m engine.Match) (string, error)
}

type checkCommand struct {
	File string `arg:"" name:"stagefile" help:"The stage file."`
	Game string `help:"The game that it is for. The default is the program's first."`
}

func (*checkCommand) Help() string { return example("mullion check my-stage.toml") }

type checkReport struct {
	Game    string `json:"game"`
	File    string `json:"file"`
	Valid   bool   `json:"valid"`
	Summary string `json:"summary,omitempty"`
}

func (c *checkCommand) Run(in *invocation) error {
	game, err := in.game(c.Game)
	if err != nil {
		return err
	}
	if _, err := os.Stat(c.File); err != nil {
		return err
	}
	// A full path is never taken for the name of one of the game's own stages.
	path, err := filepath.Abs(c.File)
	if err != nil {
		return err
	}
	var match engine.Match
	if err := game.Info().Choose(&match, engine.OptionStage, path); err != nil {
		return err
	}
	match, err = engine.Prepare(game, match)
	if err != nil {
		return err
	}
	if _, err := engine.NewRunner(game, match); err != nil {
		return err
	}
	report := checkReport{Game: game.Info().Name, File: c.File, Valid: true}
	text := fmt.Sprintf("%s is valid", c.File)
	if describer, ok := game.(StageDescriber); ok {
		report.Summary, err = describer.DescribeStage(match)
		if err != nil {
			return err
		}
		text += ": " + report.Summary
	}
	return in.report(report, "%s", oneLine(text))
}
