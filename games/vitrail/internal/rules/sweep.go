package rules

import (
	"math/bits"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/internal/tuning"
)

// sweep removes the small shots that touch a thread. Each scores, dims the thread
// and charges the flare.
type sweep struct {
	tuning  *tuning.Thread
	frame   *engine.Frame
	team    *state.Team
	threads *state.Threads
	memory  *memory
	shots   *ecs.Query2[state.Shot, motion.Position]
	moves   *ecs.Events[swiftMoved]
	scores  *ecs.Events[scored]
	swept   *engine.Emitter[state.Swept]
	cues    cues
	// grid is filled anew in each Update. It is a field only to reuse its memory.
	grid strandGrid
}

func newSweep(w *ecs.World, c *Config) *sweep {
	return &sweep{
		tuning:  &c.Tuning.Thread,
		frame:   ecs.Resource[engine.Frame](w),
		team:    ecs.Resource[state.Team](w),
		threads: ecs.Resource[state.Threads](w),
		memory:  ecs.Resource[memory](w),
		shots:   ecs.NewQuery2[state.Shot, motion.Position](w),
		moves:   ecs.NewEvents[swiftMoved](w),
		scores:  ecs.NewEvents[scored](w),
		swept:   engine.NewEmitter[state.Swept](w),
		cues:    newCues(w),
	}
}

func (s *sweep) Update(w *ecs.World) {
	grid := &s.grid
	grid.fill(s.threads, s.tuning.Width/2)
	if len(grid.strands) == 0 {
		return
	}
	for chunk := range s.shots.Chunks() {
		shots, positions := chunk.A, chunk.B
		for i := grid.nextNear(positions, 0); i < len(positions); i = grid.nextNear(positions, i+1) {
			shot, at := &shots[i], positions[i].Vec
			if !shot.Shape.Small() {
				continue
			}
			catcher := s.catch(shot, at)
			if catcher != nil {
				s.reward(catcher, at, shot.Shape)
				w.Commands().Despawn(chunk.Entities[i])
			}
		}
	}
}

// catch returns the first strand that takes a shot, or nil. It marks the shot as
// harmless to the owner of each strand that it touches.
func (s *sweep) catch(shot *state.Shot, at fixed.Vec) *strand {
	for near := s.grid.near(at); near != 0; near &= near - 1 {
		strand := &s.grid.strands[bits.TrailingZeros32(near)]
		offset := at.Sub(strand.from)
		along, across := fixed.Num(offset.Dot(strand.direction)>>16), fixed.Num(offset.Cross(strand.direction)>>16)
		if across.Abs() > s.tuning.Width/2 || along <= 0 || along > strand.length {
			continue
		}
		// A shot close to a teammate flies on: the teammate only guesses where this
		// strand is, and must not see the shot vanish and then be hit by it. The owner
		// only guesses where the teammate is, so is spared either way.
		shot.Spared |= 1 << strand.seat
		if !s.nearTeammate(strand.seat, at) {
			return strand
		}
	}
	return nil
}

func (s *sweep) nearTeammate(seat uint8, at fixed.Vec) bool {
	for move := range s.moves.All() {
		if move.seat != seat && move.at.Within(at, s.tuning.Guard) {
			return true
		}
	}
	return false
}

func (s *sweep) reward(catcher *strand, at fixed.Vec, shape state.Shape) {
	t, now, thread := s.tuning, s.frame.Tick, catcher.thread
	// A spent thread holds a little longer, until every player knows of it.
	thread.Strength = max(thread.Strength-t.Drain, 0)
	if thread.Strength == 0 && thread.SnapAt == 0 {
		thread.SnapAt = now + lagTicks
	}
	s.scores.Send(scored{seat: catcher.seat, points: s.team.Combo.Worth(t.Points)})
	s.memory.Swept[catcher.seat]++
	s.swept.Emit(uint32(catcher.seat), state.Swept{At: at, Shape: shape, ByThread: true})
	if s.team.Flare < state.FlareFull && now >= s.team.CrackedUntil {
		s.team.Flare = min(s.team.Flare+t.Charge, state.FlareFull)
		if s.team.Flare == state.FlareFull {
			s.cues.announce(state.FlareReady)
		}
	}
}
