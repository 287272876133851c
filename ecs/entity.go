package ecs

import (
	"fmt"
	"strconv"
	"strings"
)

// An Entity is a handle to one thing in a [World]. It is plain data, so
// components may hold it. The zero Entity is never alive, and the handle of a
// despawned entity stays dead when its slot is used again.
//
// The low 32 bits are the index, and the high 32 bits the generation.
type Entity uint64

func newEntity(index, generation uint32) Entity {
	return Entity(generation)<<32 | Entity(index)
}

// Index returns the entity's slot. Indices are small, and no two living
// entities share one, so they can index a slice.
func (e Entity) Index() uint32 { return uint32(e) }

// Generation tells apart the entities that have used one slot. It starts at 1.
func (e Entity) Generation() uint32 { return uint32(e >> 32) }

// String returns the index and generation, as in "12v3", or "none".
func (e Entity) String() string {
	if e == 0 {
		return "none"
	}
	return fmt.Sprintf("%dv%d", e.Index(), e.Generation())
}

// MarshalText returns [Entity.String]. As a JSON number, a handle would lose
// digits in programs that read numbers as floats.
func (e Entity) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// UnmarshalText reads what [Entity.String] writes.
func (e *Entity) UnmarshalText(text []byte) error {
	if string(text) == "none" {
		*e = 0
		return nil
	}
	left, right, _ := strings.Cut(string(text), "v")
	index, indexErr := strconv.ParseUint(left, 10, 32)
	generation, generationErr := strconv.ParseUint(right, 10, 32)
	if indexErr != nil || generationErr != nil {
		return fmt.Errorf(`%q is not an entity such as "12v3" or "none"`, text)
	}
	*e = newEntity(uint32(index), uint32(generation))
	return nil
}

// A record keeps generation and location together, so that following a handle
// costs one cache line.
type record struct {
	generation uint32
	table      uint32
	row        uint32
}

// noTable is the table of a slot that is free, or reserved by a deferred spawn.
const noTable = 0

// slots issues handles and knows where each entity lives.
type slots struct {
	records []record
	free    []Entity // the next handle of each free slot; the last goes first
}

// find returns the record of a living entity, or nil.
func (s *slots) find(e Entity) *record {
	if i := uint(uint32(e)); i < uint(len(s.records)) {
		if r := &s.records[i]; r.generation == uint32(e>>32) && r.table != noTable {
			return r
		}
	}
	return nil
}

// reserve issues a handle, which comes alive when it is given a table.
func (s *slots) reserve() Entity {
	if last := len(s.free) - 1; last >= 0 {
		e := s.free[last]
		s.free = s.free[:last]
		return e
	}
	s.records = append(s.records, record{generation: 1})
	return 1<<32 | Entity(len(s.records)-1)
}

// release frees the slot of e. A slot whose generation runs out is retired at
// generation 0 instead, so that no handle is ever issued twice.
func (s *slots) release(e Entity, r *record) {
	r.table = noTable
	r.generation++
	if r.generation != 0 {
		s.free = append(s.free, e+1<<32)
	}
}
