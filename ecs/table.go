package ecs

import (
	"slices"
	"unsafe"
)

const minTableRows = 8

// A table holds the entities that have exactly one set of components. Rows
// past the end may hold stale plain data, but never a pointer.
type table struct {
	entities []Entity // every column has this slice's capacity
	columns  []column // of the components that have a size
	id       uint32
	// hooked says that an observer or a parent link needs to hear of changes.
	hooked      bool
	hasPointers bool

	mask       mask
	components []*component // in canonical order
	world      *World
}

type column struct {
	data unsafe.Pointer
	size uintptr
	// plainSize is size for plain data, and 0 for what needs write barriers.
	plainSize uintptr
	component *component
}

func (c *column) at(row uint32) unsafe.Pointer { return unsafe.Add(c.data, uintptr(row)*c.size) }

// copySmall copies plain values of the commonest sizes, 8 to 16 bytes, with
// two moves that may overlap. It inlines, where a call to memmove would cost
// more than the copy. It reports false if the value needs copyOther.
func (c *column) copySmall(dst, src unsafe.Pointer) bool {
	tail := c.plainSize - 8
	if tail > 8 {
		return false
	}
	*(*[8]byte)(dst) = *(*[8]byte)(src)
	*(*[8]byte)(unsafe.Add(dst, tail)) = *(*[8]byte)(unsafe.Add(src, tail))
	return true
}

func (c *column) copyOther(dst, src unsafe.Pointer) {
	switch n := c.plainSize; {
	case n == 4:
		*(*[4]byte)(dst) = *(*[4]byte)(src)
	case n > 16 && n <= 32:
		*(*[16]byte)(dst) = *(*[16]byte)(src)
		*(*[16]byte)(unsafe.Add(dst, n-16)) = *(*[16]byte)(unsafe.Add(src, n-16))
	default:
		c.component.Copy(dst, src, 1)
	}
}

// table returns the table for a set of components, and makes it if need be.
func (w *World) table(m mask) *table {
	if t := w.tableOf[m]; t != nil {
		return t
	}
	t := &table{id: uint32(len(w.tables)), mask: m, world: w}
	t.components, t.columns = make([]*component, 0, m.count()), make([]column, 0, m.count())
	for _, c := range w.components {
		var data unsafe.Pointer
		if m.has(c.id) {
			data = c.Alloc(0)
			t.addComponent(c, data)
		}
		c.columns = append(c.columns, data)
	}
	slices.SortFunc(t.components, compareComponents)
	t.updateHooked()

	w.tables = append(w.tables, t)
	w.tableOf[m] = t
	w.ordered = w.insertTable(w.ordered, t)
	for _, s := range w.selections {
		if s.condition.matches(&t.mask) {
			s.tables = w.insertTable(s.tables, t)
		}
	}
	return t
}

func (t *table) addComponent(c *component, data unsafe.Pointer) {
	t.components = append(t.components, c)
	if c.Size == 0 {
		return
	}
	col := column{data: data, size: c.Size, component: c}
	if c.Plain() {
		col.plainSize = c.Size
	} else {
		t.hasPointers = true
	}
	t.columns = append(t.columns, col)
}

func (t *table) updateHooked() {
	t.hooked = t.mask.has(familyID) || slices.ContainsFunc(t.components, func(c *component) bool {
		return len(c.added)+len(c.removing) > 0
	})
}

// column returns the column of c, or nil if t lacks c or c has no size.
func (t *table) column(c *component) *column {
	for i := range t.columns {
		if t.columns[i].component == c {
			return &t.columns[i]
		}
	}
	return nil
}

// extend adds n rows, which the caller must fill, and returns the first.
func (t *table) extend(n int) int {
	first := len(t.entities)
	if first+n > cap(t.entities) {
		t.grow(first + n)
	}
	t.entities = t.entities[:first+n]
	return first
}

// makeRoom and push are extend for one row, in two halves that each inline.
func (t *table) makeRoom() {
	if len(t.entities) == cap(t.entities) {
		t.grow(0)
	}
}

func (t *table) push(e Entity) uint32 {
	row := len(t.entities)
	t.entities = t.entities[:row+1]
	t.entities[row] = e
	return uint32(row)
}

// grow doubles the table's capacity, or raises it to rows if that is more.
func (t *table) grow(rows int) {
	rows = max(rows, 2*cap(t.entities), minTableRows)
	t.entities = append(make([]Entity, 0, rows), t.entities...)
	for i := range t.columns {
		col := &t.columns[i]
		skipped := stagger(i, col.size, rows)
		// The spare row keeps a loop's last step inside the allocation.
		data := col.component.At(col.component.Alloc(skipped+rows+1), skipped)
		col.component.Copy(data, col.data, len(t.entities))
		col.data, col.component.columns[t.id] = data, data
	}
}

// stagger returns how many rows to leave unused before the i'th column. Large
// allocations start on page boundaries, which would put one row of every column
// in the same cache set, and a wide table has more columns than a set has ways.
func stagger(i int, size uintptr, rows int) int {
	const pageBytes, stepBytes = 4096, 5 * 64
	if size*uintptr(rows) < pageBytes {
		return 0
	}
	return (i + 1) * stepBytes % pageBytes / int(size)
}

// truncate drops every row from the n'th on.
func (t *table) truncate(n int) {
	if t.hasPointers && n < len(t.entities) {
		t.clearPointers(n)
	}
	t.entities = t.entities[:n]
}

func (t *table) clearPointers(first int) {
	for i := range t.columns {
		if col := &t.columns[i]; col.plainSize == 0 {
			col.component.Clear(col.at(uint32(first)), len(t.entities)-first)
		}
	}
}

// removeRow fills a row with the table's last.
func (w *World) removeRow(t *table, row uint32) {
	last := uint32(len(t.entities) - 1)
	if row != last {
		moved := t.entities[last]
		t.entities[row] = moved
		w.records[moved.Index()].row = row
		columns := t.columns
		for i := range columns {
			col := &columns[i]
			if dst, src := col.at(row), col.at(last); !col.copySmall(dst, src) {
				col.copyOther(dst, src)
			}
		}
	}
	if t.hasPointers {
		t.clearPointers(int(last))
	}
	t.entities = t.entities[:last]
}
