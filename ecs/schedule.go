package ecs

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/mullion/mullion/internal/private/hook"
)

// A System is one step of a tick.
type System interface{ Update(w *World) }

// SystemFunc lets a function be a [System].
type SystemFunc func(w *World)

// Update calls f.
func (f SystemFunc) Update(w *World) { f(w) }

// A Phase is a part of a run. Lower phases run first, and any value between the
// named ones is a phase too.
type Phase int

// The named phases. A system runs in Update unless it says otherwise.
const (
	First      Phase = -200
	PreUpdate  Phase = -100
	Update     Phase = 0
	PostUpdate Phase = 100
	Last       Phase = 200
)

// A Schedule runs systems by phase, and within a phase in the order they were
// added, except that a system is brought forward when an earlier one must wait
// for it. The zero Schedule is empty and ready.
type Schedule struct {
	systems []*scheduled // as added
	order   []*scheduled // as run; nil after an Add
	timed   bool
}

type scheduled struct {
	SystemInfo
	system        System
	before, after []string
	conditions    []func(*World) bool
}

// SystemInfo describes a system in a schedule. Its figures count only the runs
// made while timing was on; see [Schedule.SetTiming].
type SystemInfo struct {
	Name  string
	Phase Phase
	Runs  int
	// Last and Total include the flush that follows the system. Last is 0 if a
	// condition skipped it.
	Last, Total time.Duration
}

// A SystemOption says when a system runs.
type SystemOption struct{ apply func(*scheduled) }

// InPhase puts a system in phase p.
func InPhase(p Phase) SystemOption {
	return SystemOption{func(s *scheduled) { s.Phase = p }}
}

// Before makes a system run before the one with this name.
func Before(name string) SystemOption {
	return SystemOption{func(s *scheduled) { s.before = append(s.before, name) }}
}

// After makes a system run after the one with this name.
func After(name string) SystemOption {
	return SystemOption{func(s *scheduled) { s.after = append(s.after, name) }}
}

// RunIf skips a system whenever condition is false at its turn.
func RunIf(condition func(w *World) bool) SystemOption {
	return SystemOption{func(s *scheduled) { s.conditions = append(s.conditions, condition) }}
}

// Add appends a system. It panics if the name is taken.
func (s *Schedule) Add(name string, system System, options ...SystemOption) {
	if s.find(name) != nil {
		panic(fmt.Sprintf("ecs: the schedule already has a system %q; give this one another name", name))
	}
	added := &scheduled{SystemInfo: SystemInfo{Name: name}, system: system}
	for _, option := range options {
		option.apply(added)
	}
	s.systems, s.order = append(s.systems, added), nil
}

func init() { hook.KeepSystems = (*Schedule).keep }

// keep removes all but the named systems, which go on running in the same order.
// If a name is not in the schedule, it changes nothing and returns an error.
func (s *Schedule) keep(names ...string) error {
	for _, name := range names {
		if s.find(name) == nil {
			return fmt.Errorf("the schedule has no system %q", name)
		}
	}
	dropped := func(name string) bool { return !slices.Contains(names, name) }
	s.systems, s.order = slices.DeleteFunc(s.sorted(), func(system *scheduled) bool { return dropped(system.Name) }), nil
	for _, system := range s.systems {
		system.before, system.after = slices.DeleteFunc(system.before, dropped), slices.DeleteFunc(system.after, dropped)
	}
	return nil
}

// Run clears the world's events and runs each system once, flushing deferred
// changes before the first and after each. It panics if [Before] or [After]
// names no system, contradicts the phases or forms a cycle.
func (s *Schedule) Run(w *World) { s.RunStepwise(w, nil) }

// RunStepwise is [Schedule.Run] with a call of after, if it is not nil, once
// each system that runs has been flushed.
func (s *Schedule) RunStepwise(w *World, after func(system string)) {
	w.mustBeUnlocked("Schedule.Run", nil, "call it after the loop")
	// Query loops cannot defer their unlock, so a panicking system's is done here.
	defer w.loops.Store(0)
	w.ClearEvents()
	w.Flush()
	for _, system := range s.sorted() {
		if !system.due(w) {
			system.Last = 0
			continue
		}
		system.run(w, s.timed)
		if after != nil {
			after(system.Name)
		}
	}
}

func (s *scheduled) due(w *World) bool {
	for _, condition := range s.conditions {
		if !condition(w) {
			return false
		}
	}
	return true
}

func (s *scheduled) run(w *World, timed bool) {
	var start time.Time
	if timed {
		start = time.Now()
	}
	s.system.Update(w)
	w.Flush()
	if timed {
		s.Last = time.Since(start)
		s.Total += s.Last
		s.Runs++
	}
}

// SetTiming turns the timing of systems on or off. It is off at first, since it
// reads the clock twice for each system.
func (s *Schedule) SetTiming(on bool) { s.timed = on }

// Systems lists the systems in the order they run. It panics on an impossible
// order, as [Schedule.Run] does.
func (s *Schedule) Systems() []SystemInfo {
	list := make([]SystemInfo, len(s.systems))
	for i, system := range s.sorted() {
		list[i] = system.SystemInfo
	}
	return list
}

func (s *Schedule) find(name string) *scheduled {
	if i := slices.IndexFunc(s.systems, func(s *scheduled) bool { return s.Name == name }); i >= 0 {
		return s.systems[i]
	}
	return nil
}

func (s *Schedule) sorted() []*scheduled {
	if len(s.order) == len(s.systems) {
		return s.order
	}
	waitsFor := s.dependencies()
	var order []*scheduled
	var place func(system *scheduled, waiting []string)
	place = func(system *scheduled, waiting []string) {
		if i := slices.Index(waiting, system.Name); i >= 0 {
			panic(fmt.Sprintf("ecs: systems %q wait for each other; remove a Before or an After", waiting[i:]))
		}
		if slices.Contains(order, system) {
			return
		}
		for _, earlier := range waitsFor[system] {
			place(earlier, append(waiting, system.Name))
		}
		order = append(order, system)
	}
	byPhase := func(a, b *scheduled) int { return cmp.Compare(a.Phase, b.Phase) }
	for _, system := range slices.SortedStableFunc(slices.Values(s.systems), byPhase) {
		place(system, nil)
	}
	s.order = order
	return order
}

// dependencies returns, for each system, those that must run before it.
func (s *Schedule) dependencies() map[*scheduled][]*scheduled {
	waitsFor := map[*scheduled][]*scheduled{}
	require := func(early, late *scheduled) {
		if early.Phase > late.Phase {
			panic(fmt.Sprintf("ecs: system %q must run before %q but is in a later phase; change its InPhase", early.Name, late.Name))
		}
		waitsFor[late] = append(waitsFor[late], early)
	}
	for _, system := range s.systems {
		named := func(name string) *scheduled {
			other := s.find(name)
			if other == nil {
				panic(fmt.Sprintf("ecs: system %q is ordered against %q, which is not in the schedule; add it or correct the name", system.Name, name))
			}
			return other
		}
		for _, name := range system.after {
			require(named(name), system)
		}
		for _, name := range system.before {
			require(system, named(name))
		}
	}
	return waitsFor
}
