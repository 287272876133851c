package ecs

import (
	"math"
	"slices"
	"sort"
)

// Loops read a plain slice of tables in canonical order, and cannot afford to sort
// it first. So that a new table does not shift half of a long list, such a list has
// gaps, and an insertion shifts only as far as the next one. A gap is a table with
// no id and no entities, which loops pass like any other. No two are adjacent.
const (
	// minShiftTables is the shift that is always allowed. Shorter lists have no gaps.
	minShiftTables = 512
	tablesPerGap   = 3
)

func (t *table) isGap() bool { return t.id == noTable }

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
		if tables[i].isGap() {
			i--
		}
		return compareTables(tables[i], t) > 0
	})
	// The square root balances the cost of shifts against that of making new gaps.
	reach := i + max(minShiftTables, 4*int(math.Sqrt(float64(len(tables)))))
	if shifted := slices.IndexFunc(tables[i:min(reach, len(tables))], (*table).isGap); shifted >= 0 {
		copy(tables[i+1:], tables[i:i+shifted])
		tables[i] = t
		return tables
	}
	tables = slices.Insert(tables, i, t)
	if reach < len(tables) {
		return withFreshGaps(tables)
	}
	return tables
}

func withFreshGaps(tables []*table) []*table {
	tables = slices.DeleteFunc(tables, (*table).isGap)
	spread, gap := make([]*table, 0, len(tables)+len(tables)/tablesPerGap+1), &table{id: noTable}
	for run := range slices.Chunk(tables, tablesPerGap) {
		spread = append(append(spread, run...), gap)
	}
	return spread
}

// sortTables restores the canonical order after a component gains a name.
func (w *World) sortTables() {
	for _, t := range w.ordered {
		slices.SortFunc(t.components, compareComponents)
	}
	w.ordered = sortedWithoutGaps(w.ordered)
	for _, s := range w.selections {
		s.tables = sortedWithoutGaps(s.tables)
	}
}

func sortedWithoutGaps(tables []*table) []*table {
	tables = slices.DeleteFunc(tables, (*table).isGap)
	slices.SortFunc(tables, compareTables)
	return tables
}
