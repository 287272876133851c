package stage

import (
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// leastGap is the narrowest way between floor and ceiling, in pixels.
const leastGap = 240

// terrain lays the sections end to end. A section's time is when it reaches the
// right edge, but one at time 0 covers the field from the start.
func (b *builder) terrain() error {
	t, sections := &b.Scenery.Terrain, b.file.Terrain
	for i, s := range sections {
		key := entry("terrain", i)
		first := firstColumn(s.At)
		if i > 0 && first <= firstColumn(sections[i-1].At) {
			return b.fault(key+".at", "write the sections in order of time, at least a second apart")
		}
		pattern := max(len(s.Floor), len(s.Ceiling), 1)
		end := first + pattern
		if i+1 < len(sections) {
			end = firstColumn(sections[i+1].At)
		}
		t.Columns = append(t.Columns, make([]state.Column, first-len(t.Columns))...)
		t.Loop = first
		for n := range end - first {
			c := state.Column{Floor: height(s.Floor, n%pattern), Ceiling: height(s.Ceiling, n%pattern)}
			if gap := state.Height - c.Floor - c.Ceiling; gap < leastGap {
				return b.fault(key, "floor %d and ceiling %d leave a gap of %d: leave at least %d", c.Floor, c.Ceiling, gap, leastGap)
			}
			t.Columns = append(t.Columns, c)
		}
	}
	return nil
}

func firstColumn(at uint32) int {
	if at == 0 {
		return 0
	}
	return (int(at)*state.ScrollSpeed + state.Width) / state.TerrainStep
}

func height(heights []int16, n int) int16 {
	if len(heights) == 0 {
		return 0
	}
	return heights[n%len(heights)]
}
