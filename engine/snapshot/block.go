package snapshot

import (
	"bytes"
	"slices"

	"github.com/mullion/mullion/internal/plain"
)

// blockLanes is how many lanes are compared or copied at once, so that the
// unchanged part of a large array or list costs little time.
const blockLanes = 32

// block is a run of neighbouring lanes, and the bytes that they take in a packed row.
type block struct {
	lanes      []lane
	start, end int
	// skippable is whether the lanes are many, and none has a rate.
	skippable bool
}

func (l *layout) groupLanes() {
	for lanes := range slices.Chunk(l.lanes, blockLanes) {
		last := lanes[len(lanes)-1]
		drifts := slices.ContainsFunc(lanes, func(l lane) bool { return l.rate != nil })
		l.blocks = append(l.blocks, block{lanes, int(lanes[0].offset), int(last.offset) + int(last.bytes), len(l.lanes) >= blockLanes && !drifts})
	}
}

// rowPair is an entity's component, or a resource, and the row that it is expected to equal.
type rowPair struct {
	// then is nil for a row of zeros.
	now, then []byte
	// origin is where the baseline has the entity.
	origin place
}

// skip passes over a block in which every row is as expected, and reports whether it did.
// The bits are the same as if each lane had been visited.
func (s *series) skip(b *block, rows []rowPair) bool {
	if !b.skippable {
		return false
	}
	count := len(b.lanes) * len(rows)
	if !s.reading {
		for i := range rows {
			if !b.equal(rows[i].now, rows[i].then) {
				return false
			}
		}
		s.zeros += count
		return true
	}
	if s.zeros < count {
		return false
	}
	if s.zeros != noMoreDifferences {
		s.zeros -= count
	}
	for i := range rows {
		if now, then := rows[i].now[b.start:b.end], rows[i].then; then == nil {
			clear(now)
		} else {
			copy(now, then[b.start:])
		}
	}
	return true
}

func (b *block) equal(now, then []byte) bool {
	if then == nil {
		return plain.AllZero(now[b.start:b.end])
	}
	return bytes.Equal(now[b.start:b.end], then[b.start:b.end])
}
