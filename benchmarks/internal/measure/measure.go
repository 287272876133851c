// Package measure times pieces of work against each other. It takes turns
// between them and keeps the best round of each, so that a busy machine slows
// all alike and their ratio holds.
package measure

import (
	"runtime"
	"time"
)

const (
	rounds    = 41
	minRounds = 5
	// A round repeats short work until the clock's own cost is lost in it.
	minRoundTime = 300 * time.Microsecond
	// Slow work gets fewer rounds.
	timePerWork = 400 * time.Millisecond
)

// Work is something to time.
type Work struct {
	Run func()
	// Reset, if set, follows each Run and is not timed.
	Reset func()
	// Check, if set, is called at the end with the number of runs, and fails if
	// they did not do the work.
	Check func(runs int) error
	// RoundTime, if set, makes each round last at least this long.
	RoundTime time.Duration
}

// A Result is the cost of one Run.
type Result struct {
	Nanoseconds float64
	// Allocs and Bytes are of the heap.
	Allocs, Bytes float64
}

// Compare times the works in interleaved rounds, after warming each up.
func Compare(works ...Work) ([]Result, error) {
	timers := make([]timer, len(works))
	runtime.GC()
	for i, work := range works {
		timers[i] = timer{Work: work}
		timers[i].calibrate()
	}
	deadline := time.Now().Add(timePerWork * time.Duration(len(works)))
	for round := 0; round < rounds && (round < minRounds || time.Now().Before(deadline)); round++ {
		for i := range timers {
			timers[i].round()
		}
	}
	results := make([]Result, len(works))
	for i := range timers {
		t := &timers[i]
		t.countAllocations()
		if t.Check != nil {
			if err := t.Check(t.runs); err != nil {
				return nil, err
			}
		}
		results[i] = t.best
	}
	return results, nil
}

type timer struct {
	Work
	repeats int // runs in a round
	runs    int // in all
	best    Result
}

func (t *timer) time(repeats int) time.Duration {
	t.runs += repeats
	if t.Reset == nil {
		start := time.Now()
		for range repeats {
			t.Run()
		}
		return time.Since(start)
	}
	var total time.Duration
	for range repeats {
		start := time.Now()
		t.Run()
		total += time.Since(start)
		t.Reset()
	}
	return total
}

func (t *timer) calibrate() {
	t.time(1)
	for t.repeats = 1; t.time(t.repeats) < max(t.RoundTime, minRoundTime); {
		t.repeats *= 2
	}
}

func (t *timer) round() {
	ns := float64(t.time(t.repeats)) / float64(t.repeats)
	if t.best.Nanoseconds == 0 || ns < t.best.Nanoseconds {
		t.best.Nanoseconds = ns
	}
}

// countAllocations takes the least of a few runs, because the counters include
// what the runtime allocates for itself.
func (t *timer) countAllocations() {
	var before, after runtime.MemStats
	for i := range 3 {
		runtime.ReadMemStats(&before)
		t.Run()
		runtime.ReadMemStats(&after)
		t.runs++
		if t.Reset != nil {
			t.Reset()
		}
		if allocs := float64(after.Mallocs - before.Mallocs); i == 0 || allocs < t.best.Allocs {
			t.best.Allocs, t.best.Bytes = allocs, float64(after.TotalAlloc-before.TotalAlloc)
		}
	}
}
