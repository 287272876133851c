package mapview

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"sort"
)

// An index finds the entries in a box by searching, so that neither a map's size nor its empty stretches cost a frame
// anything. Its rows run from the top down, and their entries from left to right.
type index []row

type row struct {
	y       int32
	entries []entry
}

type entry struct {
	x     int32
	value uint32
}

// indexOf takes the entries of each row, in any order.
func indexOf(rows map[int32][]entry) (sorted index) {
	for _, y := range slices.Sorted(maps.Keys(rows)) {
		slices.SortStableFunc(rows[y], func(a, b entry) int { return cmp.Compare(a.x, b.x) })
		sorted = append(sorted, row{y, rows[y]})
	}
	return sorted
}

func (rows index) between(top, bottom float64) index {
	rows = rows[sort.Search(len(rows), func(i int) bool { return float64(rows[i].y) >= top }):]
	return rows[:sort.Search(len(rows), func(i int) bool { return float64(rows[i].y) > bottom })]
}

func (r row) between(left, right float64) []entry {
	entries := r.entries[sort.Search(len(r.entries), func(i int) bool { return float64(r.entries[i].x) >= left }):]
	count := 0
	for count < len(entries) && float64(entries[count].x) <= right {
		count++
	}
	return entries[:count]
}

// whole rounds down to an index's coordinate.
func whole(x float64) int32 { return int32(min(max(math.Floor(x), math.MinInt32), math.MaxInt32)) }
