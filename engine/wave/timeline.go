// Package wave says what enters a stage, and when. A game embeds [Wave] in its
// own description of a group of enemies, reads a list of those with package
// datafile, and asks a [Timeline] each tick what is due.
package wave

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mullion/mullion/engine/fixed"
)

// MaxSpawns is the most members that a timeline's waves can have together.
const MaxSpawns = 20_000

// Wave is a group whose members enter one after another. Times are in ticks.
type Wave struct {
	// At is when the first member enters, and Every the time between members.
	At    uint32 `unit:"s" range:"0,3600"`
	Count int    `range:"1,200" default:"1"`
	Every uint32 `unit:"s" range:"0,60" default:""`
	// Step is each member's displacement from the one before.
	Step fixed.Vec `range:"-2000,2000" default:""`
}

// Spawn is one member of a wave entering.
type Spawn struct {
	At uint32
	// Wave is an index into the timeline's waves, and Member counts from 0.
	Wave, Member int
}

// Timeline is a fixed list of spawns. It keeps no cursor: the game's clock is
// the only state, so a checkpoint or a rollback just sets the clock back.
type Timeline struct {
	spawns []Spawn
}

// NewTimeline orders the members of waves, which need not be in order themselves.
func NewTimeline(waves []Wave) (*Timeline, error) {
	total := 0
	for _, w := range waves {
		if w.Count > MaxSpawns-total {
			return nil, fmt.Errorf("the waves have more than %d members in all: remove some", MaxSpawns)
		}
		total += max(w.Count, 0)
	}
	spawns := make([]Spawn, 0, total)
	for i, w := range waves {
		for member := range w.Count {
			spawns = append(spawns, Spawn{At: w.At + uint32(member)*w.Every, Wave: i, Member: member})
		}
	}
	slices.SortStableFunc(spawns, func(a, b Spawn) int { return cmp.Compare(a.At, b.At) })
	return &Timeline{spawns}, nil
}

// Due returns the spawns of exactly that tick. Do not change the slice.
func (t *Timeline) Due(tick uint32) []Spawn {
	first, _ := slices.BinarySearchFunc(t.spawns, tick, func(s Spawn, tick uint32) int { return cmp.Compare(s.At, tick) })
	end := first
	for end < len(t.spawns) && t.spawns[end].At == tick {
		end++
	}
	return t.spawns[first:end]
}

// End returns the tick of the last spawn, or zero if there is none.
func (t *Timeline) End() uint32 {
	if len(t.spawns) == 0 {
		return 0
	}
	return t.spawns[len(t.spawns)-1].At
}
