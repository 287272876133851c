// Package snapshot turns a world into bytes and back, whole or as a delta, and
// hashes it.
//
// The codec is derived from the world's named components and resources, which
// must be plain data: numbers, bools, [ecs.Text], and arrays, structs and [ecs.List]s
// of them. Bytes and hashes are the same on every supported processor.
//
// A field that changes steadily can say so in a tag, and a delta then holds
// only how far it strayed:
//
//	type Position struct {
//		X float32 `rate:"game.Velocity.X"` // by that field of the same entity, each tick
//	}
//	type Fuse struct {
//		Ticks int32 `rate:"-1"`
//	}
//
// On a struct or an array, a tag applies to each field in turn. Within a list it
// is ignored. A wrong rate costs bytes, never accuracy. Store deadlines as ticks
// and tag what moves steadily, and a delta holds only surprises.
//
// The formats stand at the top of schema.go, delta.go and hash.go.
package snapshot

import (
	"slices"

	"github.com/mullion/mullion/internal/private/hook"
)

const (
	// MaxEntities is the most live entities that a networked world can hold.
	MaxEntities = 65536
	// maxSlots also counts the slots of dead entities.
	maxSlots = 2 * MaxEntities
	// maxStateBytes bounds what a few forged bytes can make a decoder allocate.
	maxStateBytes = 32 << 20
)

// Snapshot is a world's networked state at one tick. The zero value is ready to
// be filled by [Codec.Capture] or [Codec.Decode], which reuse its memory.
type Snapshot struct {
	tick        uint32
	generations []uint32
	free        []uint32
	resources   [][]byte
	tables      []table
}

// Tick returns the tick at which the snapshot was taken.
func (s *Snapshot) Tick() uint32 { return s.tick }

func init() { hook.SnapshotBytes = (*Snapshot).bytes }

// bytes returns what the snapshot's components and resources take in memory.
func (s *Snapshot) bytes() (bytes int) {
	for _, resource := range s.resources {
		bytes += len(resource)
	}
	for _, t := range s.tables {
		for _, column := range t.columns {
			bytes += len(column)
		}
	}
	return bytes
}

// table holds the entities that have one set of components, in iteration order.
type table struct {
	// components index the schema, ascending; columns hold their packed rows.
	components []int
	columns    [][]byte
	slots      []uint32
}

// tableIndex returns which table has these components, or -1.
func (s *Snapshot) tableIndex(components []int) int {
	i, found := slices.BinarySearchFunc(s.tables, components, func(t table, components []int) int {
		return slices.Compare(t.components, components)
	})
	if !found {
		return -1
	}
	return i
}

// place is where an entity is in a snapshot. A dead slot's table is nil.
type place struct {
	table *table
	row   int
}

// locate overwrites places with each slot's place in s.
func (s *Snapshot) locate(places []place) []place {
	places = resize(places, len(s.generations))
	clear(places)
	for i := range s.tables {
		for row, slot := range s.tables[i].slots {
			places[slot] = place{&s.tables[i], row}
		}
	}
	return places
}

// value returns the entity's packed component, or nil if it has none.
func (p place) value(component int, layouts []layout) []byte {
	if p.table == nil {
		return nil
	}
	column := slices.Index(p.table.components, component)
	if column < 0 {
		return nil
	}
	size := layouts[component].packedBytes
	return p.table.columns[column][p.row*size:][:size]
}
