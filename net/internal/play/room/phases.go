package room

import (
	"slices"
	"sync"
	"time"
)

const (
	phaseCount = 16
	// phaseMatches share a phase before the next is used. Waking the process
	// costs as much as several ticks, so a few matches should wake together.
	phaseMatches = 12
)

// phases staggers matches across a tick, so that hundreds are not due at once.
type phases struct {
	origin  time.Time
	lock    sync.Mutex
	matches [phaseCount]int
}

// take picks a phase for a match, which must give it back.
func (p *phases) take() int {
	p.lock.Lock()
	defer p.lock.Unlock()
	phase := slices.IndexFunc(p.matches[:], func(n int) bool { return n < phaseMatches })
	if phase < 0 {
		phase = slices.Index(p.matches[:], slices.Min(p.matches[:]))
	}
	p.matches[phase]++
	return phase
}

func (p *phases) giveBack(phase int) {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.matches[phase]--
}

func (p *phases) running() (total int) {
	p.lock.Lock()
	defer p.lock.Unlock()
	for _, n := range p.matches {
		total += n
	}
	return total
}

// next returns the first moment of a phase after now.
func (p *phases) next(now time.Time, phase int, tick time.Duration) time.Time {
	// A step of 7 in 16 keeps the phases in use far apart.
	offset := tick * time.Duration(phase*7%phaseCount) / phaseCount
	return now.Add(tick - (now.Sub(p.origin)+offset)%tick)
}
