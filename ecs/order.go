package ecs

import (
	"math"
	"slices"
	"sort"
)

// Loops read a plain slice of tables in canonical order, and cannot afford to sort
// it first. So that a new table does not shift half of a long list, such a list has
// gaps, and an insertion shifts only as far as the next one. A gap is World.gap, a table
// with no id and no entities, which loops pass like any other. No two are adjacent.
const (
	// minShiftTables is the shift that is always allowed. Shorter lists have no gaps.
	minShiftTables = 512
	tablesPerGap   = 3
)

func compareTables(a, b *table) int {
	return slices.CompareFunc(a.components, b.components, compareComponents)
}

// insertTable returns the list with t in its place.
func (w *World) insertTable(tables []*table, t *table) []*table {
	if w.loops.Load() != 0 {
		// A spawner made inside a loop must not shift the list under it.
		tables = slices.Clone(tables)
	}
	i := sort.Search(len(tables), func(i int) bool {
		if tables[i] == w.gap {
			i--
		}
		return compareTables(tables[i], t) > 0
	})
	// The square root balances the cost of shifts against that of making new gaps.
	reach := i + max(minShiftTables, 8*int(math.Sqrt(float64(len(tables)))))
	if shifted := slices.Index(tables[i:min(reach, len(tables))], w.gap); shifted >= 0 {
		copy(tables[i+1:], tables[i:i+shifted])
		tables[i] = t
		return tables
	}
	tables = slices.Insert(tables, i, t)
	if reach < len(tables) {
		return w.withFreshGaps(tables)
	}
	return tables
}

func (w *World) withFreshGaps(tables []*table) []*table {
	if w.gap == nil {
		w.gap = &table{id: noTable}
	}
	tables = w.withoutGaps(tables)
	spread := make([]*table, 0, len(tables)+len(tables)/tablesPerGap+1)
	for i, t := range tables {
		spread = append(spread, t)
		if (i+1)%tablesPerGap == 0 {
			spread = append(spread, w.gap)
		}
	}
	return spread
}

func (w *World) withoutGaps(tables []*table) []*table {
	return slices.DeleteFunc(tables, func(t *table) bool { return t == w.gap })
}

// sortTables restores the canonical order after a component gains a name.
func (w *World) sortTables() {
	w.ordered = w.withoutGaps(w.ordered)
	for _, t := range w.ordered {
		slices.SortFunc(t.components, compareComponents)
	}
	slices.SortFunc(w.ordered, compareTables)
	for _, s := range w.selections {
		s.tables = w.withoutGaps(s.tables)
		slices.SortFunc(s.tables, compareTables)
	}
}
