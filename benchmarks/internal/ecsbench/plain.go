package ecsbench

import "github.com/mullion/mullion/benchmarks/internal/measure"

// columns is the baseline's storage: a slice for each component, with no
// handles, no checks and no way to find a row again.
type columns [][]pair

func newColumns(components, rows int) columns {
	c := make(columns, components)
	for i := range c {
		c[i] = make([]pair, rows)
	}
	return c
}

func (c columns) setLen(rows int) {
	for i := range c {
		c[i] = c[i][:rows]
	}
}

func (c columns) push() {
	for i := range c {
		c[i] = append(c[i], pair{})
	}
}

func (c columns) swapRemove(row int) {
	for i, column := range c {
		last := len(column) - 1
		column[row] = column[last]
		c[i] = column[:last]
	}
}

// drain removes every row, oldest first, and appends it to another table if
// there is one.
func (c columns) drain(to columns) {
	n := len(c[0])
	for i := range n {
		// Swap-removal reverses the second half as it empties the first.
		row := min(i, n-1-i)
		for j := range to {
			var value pair
			if j < len(c) {
				value = c[j][row]
			}
			to[j] = append(to[j], value)
		}
		c.swapRemove(row)
	}
}

func moveSlices[P placement](tables []columns) {
	shift[P]()
	for _, t := range tables {
		positions, velocities := t[0], t[1][:len(t[0])]
		for i := range positions {
			positions[i].X += velocities[i].X
			positions[i].Y += velocities[i].Y
		}
	}
}

func plainMove[P placement](tableCount int) workload {
	return func(n int) measure.Work {
		tables := make([]columns, tableCount)
		for i := range tables {
			tables[i] = newColumns(2, n/tableCount)
			for row := range tables[i][1] {
				tables[i][1][row] = pair{1, 1}
			}
		}
		return measure.Work{
			Run:   func() { moveSlices[P](tables) },
			Check: func(runs int) error { return expect("a position", tables[0][0][0].X, float64(runs)) },
		}
	}
}

func plainRandom(n int) measure.Work {
	positions, indices := make([]pair, n), make([]uint32, n)
	for i := range indices {
		positions[i].X, indices[i] = 1, uint32(i)
	}
	shuffle(indices)
	total := 0.0
	return measure.Work{
		Run:   func() { total += sumByIndex(positions, indices) },
		Check: func(runs int) error { return expect("the sum read", total, float64(n)*float64(runs)) },
	}
}

//go:noinline
func sumByIndex(positions []pair, indices []uint32) float64 {
	sum := 0.0
	for _, i := range indices {
		sum += positions[i].X
	}
	return sum
}

func plainCreate(components int) workload {
	return func(n int) measure.Work {
		return appendRows(n, newColumns(components, 0), func(c columns) { c.setLen(0) })
	}
}

func plainGrow(n int) measure.Work {
	return appendRows(n, newColumns(2, 0), func(c columns) { clear(c) })
}

func appendRows(n int, c columns, empty func(columns)) measure.Work {
	appended := 0
	return measure.Work{
		Run: func() {
			for range n {
				c.push()
			}
		},
		Reset: func() {
			appended += len(c[0])
			empty(c)
		},
		Check: func(runs int) error { return expect("the number appended", appended, n*runs) },
	}
}

func plainAddRemove(components int) workload {
	return func(n int) measure.Work {
		without, with := newColumns(components, n), newColumns(components+1, 0)
		return measure.Work{
			Run: func() {
				without.drain(with)
				with.drain(without)
			},
			Check: func(int) error { return expect("the number of rows", len(without[0]), n) },
		}
	}
}

func plainDelete(components int) workload {
	return func(n int) measure.Work {
		c, left := newColumns(components, n), 0
		return measure.Work{
			Run: func() { c.drain(nil) },
			Reset: func() {
				left += len(c[0])
				c.setLen(n)
			},
			Check: func(int) error { return expect("the number left", left, 0) },
		}
	}
}

func plainCopyTwice(n int) measure.Work {
	// What the world holds for each entity: two components, a handle and a record.
	const entityBytes = 2*16 + 8 + 12
	return plainCopyBytesTwice(n * entityBytes)
}

func plainCopyBytesTwice(size int) measure.Work {
	live, saved := make([]byte, size), make([]byte, size)
	live[len(live)-1] = 1
	return measure.Work{
		Run: func() {
			copy(saved, live)
			copy(live, saved)
		},
		Check: func(int) error { return expect("the last byte saved", saved[len(saved)-1], 1) },
	}
}

func plainNewWorld(int) measure.Work {
	type world struct {
		positions  map[uint64]position
		velocities map[uint64]velocity
	}
	var w *world
	return measure.Work{
		Run:   func() { w = &world{map[uint64]position{}, map[uint64]velocity{}} },
		Check: func(int) error { return expect("whether a world was made", w != nil, true) },
	}
}
