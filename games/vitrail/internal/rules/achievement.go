package rules

import (
	"fmt"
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

// achievements awards feats, each to a seat that has a Swift at the time. The
// exception is sunburst, which goes to the seat that spent the flare.
type achievements struct {
	// ofStage is the feat of clearing this stage.
	ofStage   achievement
	hard      bool
	endless   bool
	fullCombo int32
	frame     *engine.Frame
	seats     *engine.Seats
	stage     *state.Stage
	team      *state.Team
	memory    *memory
	swifts    *ecs.Query[state.Swift]
	relit     *ecs.Events[swiftRelit]
	flared    *ecs.Events[shotsFlared]
}

func newAchievements(w *ecs.World, c *Config) *achievements {
	return &achievements{
		ofStage:   achievement(c.Stage.Boss - state.Weathercock),
		hard:      c.Difficulty == &c.Tuning.Difficulty.Hard,
		endless:   c.mode() == state.Endless,
		fullCombo: c.Tuning.Combo.Max,
		frame:     ecs.Resource[engine.Frame](w),
		seats:     engine.NewSeats(w),
		stage:     ecs.Resource[state.Stage](w),
		team:      ecs.Resource[state.Team](w),
		memory:    ecs.Resource[memory](w),
		swifts:    ecs.NewQuery[state.Swift](w),
		relit:     ecs.NewEvents[swiftRelit](w),
		flared:    ecs.NewEvents[shotsFlared](w),
	}
}

func (s *achievements) Update(*ecs.World) {
	if s.stage.Status == state.Won && s.stage.StatusAt == s.frame.Tick {
		s.awardTeam(s.ofStage)
		if !s.anyoneWasHit() {
			s.awardTeam(unbroken)
		}
		if s.hard {
			s.awardTeam(tempered)
		}
	}
	if s.team.Combo.Percent() == s.fullCombo {
		s.awardTeam(fullLight)
	}
	if s.endless && s.stage.Wave >= vigilWave {
		s.awardTeam(vigil)
	}
	for _, swift := range s.swifts.All() {
		if s.memory.Swept[swift.Seat] >= sweeperShots {
			s.award(swift.Seat, sweeper)
		}
	}
	for relit := range s.relit.All() {
		s.award(relit.by, rekindler)
	}
	for flare := range s.flared.All() {
		if flare.count >= sunburstShots {
			s.award(flare.seat, sunburst)
		}
	}
}

func (s *achievements) award(seat uint8, a achievement) {
	s.seats.Outcome(int(seat)).Achievements |= 1 << a
}

func (s *achievements) anyoneWasHit() bool {
	for seat := range s.seats.Len() {
		if s.seats.Outcome(seat).Hits > 0 {
			return true
		}
	}
	return false
}

func (s *achievements) awardTeam(a achievement) {
	for _, swift := range s.swifts.All() {
		s.award(swift.Seat, a)
	}
}
