package vitrail_test

import (
	"testing"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/internal/testenv"
)

// playAlone returns whether a bot cleared a stage.
func playAlone(t *testing.T, skill, difficulty, stage string, seed uint64) bool {
	m := own(stage, 1, engine.OptionDifficulty, difficulty)
	m.Seed = seed
	f := start(t, m)
	bot := botsOfSkill(t, skill).NewBot(f.World(), 0, seed)
	for !f.outcome().Over && f.Tick() < 15*minute {
		f.hold(1, bot())
	}
	cleared := f.outcome().Cleared
	if seconds := f.stage.Clock / second; cleared && (seconds < 180 || seconds > 280) {
		t.Errorf("stage %s lasts %d seconds for %s on %s", stage, seconds, skill, difficulty)
	}
	return cleared
}

// This is the curve of docs/contribute/balance.md. The average player needs all its
// seeds, since in fewer the stages are within chance of each other.
func TestDifficultyRisesFromStageToStage(t *testing.T) {
	testenv.Slow(t)
	const seeds = 30
	t.Run("a novice clears the first on easy", func(t *testing.T) {
		t.Parallel()
		for seed := range uint64(seeds / 6) {
			cleared := playAlone(t, "novice", "easy", "1", seed+1)
			equal(t, "cleared", cleared, true)
		}
	})
	t.Run("an average player clears each less often on normal", func(t *testing.T) {
		t.Parallel()
		var clears [5]int
		falling := true
		for i, stage := range numberedStages {
			for seed := range uint64(seeds) {
				if playAlone(t, "average", "normal", stage, seed+1) {
					clears[i]++
				}
			}
			falling = falling && (i == 0 || clears[i] < clears[i-1])
		}
		if !falling || clears[0] < 24 || clears[4] < 5 || clears[4] > 15 {
			t.Errorf("of %d matches on each stage it cleared %v", seeds, clears)
		}
	})
	t.Run("an expert both wins and loses on hard", func(t *testing.T) {
		t.Parallel()
		for _, stage := range numberedStages {
			seen := map[bool]bool{}
			for seed := uint64(1); seed <= seeds && len(seen) < 2; seed++ {
				cleared := playAlone(t, "expert", "hard", stage, seed)
				seen[cleared] = true
			}
			if len(seen) < 2 {
				t.Errorf("stage %s always ends the same way: cleared %v", stage, seen[true])
			}
		}
	})
}
