package vitrail_test

import (
	"testing"

	"github.com/mullion/mullion/engine/replay"
	"github.com/mullion/mullion/games/vitrail"
)

// Players keep replays like these. If one fails, the rules have changed: raise
// their version and keep the old behaviour. Never record these again.
func TestReplaysOfRulesVersion1StillPlay(t *testing.T) {
	for name, score := range map[string]int64{
		"1": 186943, "2": 260745, "3": 193508, "4": 293865, "5": 316341, "endless": 82965, "storm": 12492, "idle": 0,
		"seats": 73660, // players come and go
	} {
		recorded, err := replay.Open("testdata/rules1/" + name + ".replay")
		if err != nil {
			t.Fatal(err)
		}
		if got, err := replay.Verify(vitrail.Game{}, recorded); err != nil || recorded.Cut || got.Outcome.Score != score {
			t.Errorf("%s: score %d, want %d; error %v", name, got.Outcome.Score, score, err)
		}
	}
}
