package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/collision"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/internal/tuning"
)

// wholeField is a reach that covers the field from any place on it.
const wholeField = 3000 * fixed.One

// flareTrigger spends a full flare when a Swift in play presses for it.
type flareTrigger struct {
	gatherTicks uint32
	frame       *engine.Frame
	seats       *engine.Seats
	team        *state.Team
	memory      *memory
	moves       *ecs.Events[swiftMoved]
	cues        cues
}

func newFlareTrigger(w *ecs.World, c *Config) *flareTrigger {
	return &flareTrigger{
		gatherTicks: c.Tuning.Flare.Gather,
		frame:       ecs.Resource[engine.Frame](w),
		seats:       engine.NewSeats(w),
		team:        ecs.Resource[state.Team](w),
		memory:      ecs.Resource[memory](w),
		moves:       ecs.NewEvents[swiftMoved](w),
		cues:        newCues(w),
	}
}

func (s *flareTrigger) Update(*ecs.World) {
	if s.team.Flare < state.FlareFull {
		return
	}
	for move := range s.moves.All() {
		if s.seats.Pressed(int(move.seat), state.ButtonFlare) {
			s.team.Flare, s.team.FlareFrom, s.team.FlareAt = 0, move.at, s.frame.Tick+s.gatherTicks
			s.memory.Flarer = move.seat
			s.cues.emit(state.FlareSpent, move.seat, move.at)
			return
		}
	}
}

// flareBurst turns shots into points, damages enemies and cracks their armour,
// once a spent flare has gathered.
type flareBurst struct {
	tuning  *tuning.Flare
	reach   fixed.Num
	frame   *engine.Frame
	team    *state.Team
	memory  *memory
	enemies *ecs.Query2[motion.Position, collision.Box]
	flared  *ecs.Events[shotsFlared]
	shots   shotClearer
	damage  enemyDamage
	cues    cues
}

func newFlareBurst(w *ecs.World, c *Config) *flareBurst {
	reach := wholeField
	if c.mode() == state.Storm {
		reach = c.Tuning.Storm.FlareReach
	}
	return &flareBurst{
		tuning:  &c.Tuning.Flare,
		reach:   reach,
		frame:   ecs.Resource[engine.Frame](w),
		team:    ecs.Resource[state.Team](w),
		memory:  ecs.Resource[memory](w),
		enemies: ecs.NewQuery2[motion.Position, collision.Box](w, ecs.With[state.Enemy]()),
		flared:  ecs.NewEvents[shotsFlared](w),
		shots:   newShotClearer(w, c),
		damage:  newEnemyDamage(w, c),
		cues:    newCues(w),
	}
}

func (s *flareBurst) Update(w *ecs.World) {
	if s.frame.Tick != s.team.FlareAt {
		return
	}
	seat, from := s.memory.Flarer, s.team.FlareFrom
	s.team.CrackedUntil = s.frame.Tick + s.tuning.Crack
	s.cues.emit(state.FlareBurst, seat, from)
	count := s.shots.clear(w, seat, from, s.reach)
	s.flared.Send(shotsFlared{seat: seat, count: count})
	for e, row := range s.enemies.All() {
		at, box := row.A.Vec, row.B
		if box.Layer != 0 && onField(at) && at.Within(from, s.reach) {
			s.damage.deal(e, seat, s.tuning.Damage)
		}
	}
}

// shotClearer is the tool that turns enemy shots into points.
type shotClearer struct {
	points int32
	team   *state.Team
	shots  *ecs.Query2[state.Shot, motion.Position]
	scores *ecs.Events[scored]
	swept  *engine.Emitter[state.Swept]
}

func newShotClearer(w *ecs.World, c *Config) shotClearer {
	return shotClearer{
		points: c.Tuning.Flare.Points,
		team:   ecs.Resource[state.Team](w),
		shots:  ecs.NewQuery2[state.Shot, motion.Position](w),
		scores: ecs.NewEvents[scored](w),
		swept:  engine.NewEmitter[state.Swept](w),
	}
}

// clear removes the shots within reach of a place, scores them for a seat, and
// returns how many there were.
func (t *shotClearer) clear(w *ecs.World, seat uint8, from fixed.Vec, reach fixed.Num) (count int) {
	for e, row := range t.shots.All() {
		shot, at := row.A, row.B.Vec
		if at.Within(from, reach) {
			t.swept.Emit(wholeTeam, state.Swept{At: at, Shape: shot.Shape})
			w.Commands().Despawn(e)
			count++
		}
	}
	t.scores.Send(scored{seat: seat, points: int64(count) * t.team.Combo.Worth(t.points)})
	return count
}
