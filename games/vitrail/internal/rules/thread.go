package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/health"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/internal/tuning"
)

// threads forms, moves and snaps the threads, and relights the fallen Swifts that
// they hold. A thread's reach and bend go by where its ends were lagTicks ago, so
// the half that shields a Swift depends on no recent input but that Swift's.
type threads struct {
	tuning           *tuning.Thread
	entrySafetyTicks uint32
	frame            *engine.Frame
	threads          *state.Threads
	memory           *memory
	swifts           *ecs.Query3[state.Swift, motion.Position, health.Health]
	prisms           *ecs.Query2[state.Prism, motion.Position]
	relit            *ecs.Events[swiftRelit]
	cues             cues
}

func newThreads(w *ecs.World, c *Config) *threads {
	return &threads{
		tuning:           &c.Tuning.Thread,
		entrySafetyTicks: c.Tuning.Swift.EntrySafety,
		frame:            ecs.Resource[engine.Frame](w),
		threads:          ecs.Resource[state.Threads](w),
		memory:           ecs.Resource[memory](w),
		swifts:           ecs.NewQuery3[state.Swift, motion.Position, health.Health](w),
		prisms:           ecs.NewQuery2[state.Prism, motion.Position](w),
		relit:            ecs.NewEvents[swiftRelit](w),
		cues:             newCues(w),
	}
}

// threadEnd is a Swift or a prism: where it is, and where it was lagTicks ago.
type threadEnd struct {
	// swift is nil if there is nothing to tie. For a prism it is the other end's.
	swift   *state.Swift
	life    *health.Health
	at, was fixed.Vec
}

func (s *threads) Update(*ecs.World) {
	var ends [state.Seats]threadEnd
	for _, row := range s.swifts.All() {
		swift, at, life := row.A, row.B.Vec, row.C
		was := &s.memory.Trails[swift.Seat][s.frame.Tick%lagTicks]
		ends[swift.Seat] = threadEnd{swift, life, at, fixed.V(int(was.X), int(was.Y))}
		*was = toPixel(at)
	}
	// Each seat has a thread to a prism, and then one to each later seat.
	slot := 0
	for seat := range ends {
		from, prism := &ends[seat], s.prismEnd(&ends[seat])
		for other := seat; other < len(ends); other++ {
			to := &ends[other]
			if other == seat {
				to = &prism
			}
			thread := &s.threads.All[slot]
			if from.swift != nil && to.swift != nil {
				s.tie(thread, from, to)
			} else if thread.Lit {
				s.snap(thread)
			}
			slot++
		}
	}
}

// prismEnd returns the prism nearest to a Swift, as the far end of its thread.
func (s *threads) prismEnd(from *threadEnd) threadEnd {
	if from.swift == nil {
		return threadEnd{}
	}
	prism, at := nearestPrism(s.prisms, from.was, s.frame.Tick)
	if prism == 0 {
		return threadEnd{}
	}
	return threadEnd{swift: from.swift, at: at, was: at}
}

func (s *threads) tie(thread *state.Thread, from, to *threadEnd) {
	t, now := s.tuning, s.frame.Tick
	length := to.was.Sub(from.was).Len()
	reach := t.Reach + t.ReachStep*fixed.Num(max(from.swift.Reach, to.swift.Reach))
	spent := thread.SnapAt != 0 && now >= thread.SnapAt
	if spent || length > reach+t.Slack || from.swift.Fallen && to.swift.Fallen {
		if thread.Lit {
			s.snap(thread)
		}
		return
	}
	if !thread.Lit {
		if length > reach || now < thread.MendAt {
			return
		}
		*thread = state.Thread{Lit: true, A: from.swift.Seat, B: to.swift.Seat, Strength: fixed.One}
		s.cues.emit(state.ThreadJoined, thread.A, from.at.Lerp(to.at, fixed.Half))
	}
	thread.From, thread.Bend, thread.To = from.at, from.was.Lerp(to.was, fixed.Half), to.at
	thread.Strain = max(length-reach+t.Slack, 0).Div(2 * t.Slack)
	if thread.SnapAt == 0 {
		thread.Strength = min(thread.Strength+t.Recover, fixed.One)
	}
	thread.Relighting = from.swift.Fallen || to.swift.Fallen
	if from.swift.Fallen {
		s.relight(from, thread.B)
	} else if to.swift.Fallen {
		s.relight(to, thread.A)
	}
}

// snap puts a lit thread out. The dimmer it was, the longer it takes to mend.
func (s *threads) snap(thread *state.Thread) {
	s.cues.emit(state.ThreadSnapped, thread.A, thread.Bend)
	mend := fixed.Int(s.tuning.Mend).Mul(fixed.One - thread.Strength)
	*thread = state.Thread{MendAt: s.frame.Tick + uint32(mend.Round())}
}

func (s *threads) relight(ember *threadEnd, by uint8) {
	ember.swift.Rekindled += s.tuning.Relight
	if ember.swift.Rekindled < fixed.One {
		return
	}
	ember.swift.Fallen, ember.swift.Rekindled = false, 0
	ember.life.Heal(s.tuning.RelightHealth)
	ember.life.SafeUntil = s.frame.Tick + s.entrySafetyTicks
	s.cues.emit(state.Relit, ember.swift.Seat, ember.at)
	s.relit.Send(swiftRelit{by})
}
