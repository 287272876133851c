package view

import (
	"slices"
	"strconv"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/games/vitrail"
	"github.com/mullion/mullion/net/screens"
)

const (
	lastStage  = 5
	scoresKept = 5
	endless    = "endless"
	// fromBoss is the value of vitrail.OptionStart in boss practice.
	fromBoss = "boss"
)

// progress is what a player has done, on this computer.
type progress struct {
	// Difficulty is the one last chosen.
	Difficulty string `json:"difficulty"`
	// Cleared lists, for each stage, the difficulties on which it has been cleared.
	Cleared map[string][]string `json:"cleared"`
	// Scores are the best first, under "stage/difficulty".
	Scores map[string][]highScore `json:"scores"`
}

type highScore struct {
	Points int64 `json:"points"`
	// Players counts the bots too.
	Players int    `json:"players"`
	Speed   string `json:"speed"`
	Date    string `json:"date"`
}

func newProgress() progress { return progress{Difficulty: "normal"} }

// nextStage returns the first stage that has never been cleared, or the first of all once the game is finished.
func (p *progress) nextStage() int {
	for stage := 1; stage <= lastStage; stage++ {
		if len(p.Cleared[strconv.Itoa(stage)]) == 0 {
			return stage
		}
	}
	return 1
}

func (p *progress) scores(stage, difficulty string) []highScore {
	return p.Scores[stage+"/"+difficulty]
}

// add notes a match's end, and returns its place among the high scores, from 1, or 0.
func (p *progress) add(m engine.Match, outcome engine.Outcome, date time.Time) (rank int) {
	stage, difficulty := m.Options[engine.OptionStage], m.Options[engine.OptionDifficulty]
	if p.Cleared == nil {
		p.Cleared = map[string][]string{}
	}
	if outcome.Cleared && !slices.Contains(p.Cleared[stage], difficulty) {
		p.Cleared[stage] = append(p.Cleared[stage], difficulty)
	}
	scores := p.scores(stage, difficulty)
	place := 0
	for place < len(scores) && scores[place].Points >= outcome.Score {
		place++
	}
	if place >= scoresKept || outcome.Score == 0 {
		return 0
	}
	scores = slices.Insert(scores, place, highScore{outcome.Score, m.Players, m.Options[engine.OptionSpeed], date.Format(time.DateOnly)})
	if p.Scores == nil {
		p.Scores = map[string][]highScore{}
	}
	p.Scores[stage+"/"+difficulty] = scores[:min(len(scores), scoresKept)]
	return place + 1
}

// stageNumber returns which of the game's own stages a match is a whole run of, or 0.
func stageNumber(m engine.Match) int {
	n, err := strconv.Atoi(m.Options[engine.OptionStage])
	if err != nil || n < 1 || n > lastStage || m.Options[vitrail.OptionStart] == fromBoss {
		return 0
	}
	return n
}

// record keeps the result of a match, unless it was practice, a player's own stage, or changed in the inspector.
func (s *shell) record(e screens.Finished) {
	s.rank = 0
	if !e.Tampered && (stageNumber(e.Match) > 0 || e.Match.Options[engine.OptionStage] == endless) {
		s.rank = s.progress.Value.add(e.Match, e.Outcome, time.Now())
		s.client.Report(s.progress.Save())
	}
}
