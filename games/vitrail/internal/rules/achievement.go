package rules

import (
	"fmt"
	"slices"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// achievement is an index into [Achievements].
type achievement uint8

// One achievement for each boss comes first, in the bosses' order.
const (
	unbroken achievement = iota + achievement(state.Eclipse)
	tempered
	fullLight
	rekindler
	sweeper
	sunburst
	vigil
)

const (
	sweeperShots  = 200
	sunburstShots = 100
	vigilWave     = 20
)

// Achievements lists the feats that the rules award. Only ever append to it.
func Achievements() []engine.Achievement {
	return []engine.Achievement{
		{Name: "orchard", Title: "Fair Weather", Description: "Clear the Dawn Orchard."},
		{Name: "foundry", Title: "Rung Out", Description: "Clear the Bell Foundry."},
		{Name: "organ", Title: "Last Breath", Description: "Clear the Tide Organ."},
		{Name: "library", Title: "Closed Book", Description: "Clear the Moth Library."},
		{Name: "rose", Title: "Daybreak", Description: "Clear the Rose Window."},
		unbroken:  {Name: "unbroken", Title: "Unbroken", Description: "Clear a stage without anyone being hit."},
		tempered:  {Name: "tempered", Title: "Tempered", Description: "Clear a stage on hard."},
		fullLight: {Name: "full-light", Title: "Full Light", Description: "Raise the combo as far as it goes."},
		rekindler: {Name: "rekindler", Title: "Rekindler", Description: "Relight a fallen teammate."},
		sweeper:   {Name: "sweeper", Title: "Clean Sweep", Description: fmt.Sprintf("Sweep up %d shots in one match.", sweeperShots)},
		sunburst:  {Name: "sunburst", Title: "Sunburst", Description: fmt.Sprintf("Catch %d shots in one flare.", sunburstShots)},
		vigil:     {Name: "vigil", Title: "Vigil", Description: fmt.Sprintf("Reach wave %d of the endless stage.", vigilWave)},
	}
}

func (m *match) award(seat uint8, a achievement) {
	if m.Ranked && !m.Practice && m.mode() != state.Storm {
		m.outcome.Seats[seat].Achievements |= 1 << a
	}
}

// awardAchievements gives those that follow from how the match stands.
func (m *match) awardAchievements(*ecs.World) {
	won := m.stage.Status == state.Won && m.stage.StatusAt == m.now()
	for _, row := range m.swifts.All() {
		awardIf := func(earned bool, a achievement) {
			if earned {
				m.award(row.A.Seat, a)
			}
		}
		awardIf(won, achievement(m.Stage.Boss-state.Weathercock))
		awardIf(won && !slices.ContainsFunc(m.outcome.Seats[:], func(s engine.SeatOutcome) bool { return s.Hits > 0 }), unbroken)
		awardIf(won && m.Difficulty == &m.Tuning.Difficulty.Hard, tempered)
		awardIf(m.team.Combo.Percent() == m.Tuning.Combo.Max, fullLight)
		awardIf(m.memory.Swept[row.A.Seat] >= sweeperShots, sweeper)
		awardIf(m.mode() == state.Endless && m.stage.Wave >= vigilWave, vigil)
	}
}
