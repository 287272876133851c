package ecs

// An edge is the plan for moving rows between two tables that differ in one
// component.
type edge struct {
	from, to *table
	shared   []columnPair
}

type columnPair struct{ from, to *column }

// edge returns the way out of a table that adds c, or removes it if it is there.
func (w *World) edge(c *component, from uint32) *edge {
	if int(from) < len(c.edges) && c.edges[from] != nil {
		return c.edges[from]
	}
	return w.newEdge(c, w.tables[from])
}

func (w *World) newEdge(c *component, from *table) *edge {
	m := from.mask
	m.toggle(c.id)
	ed := &edge{from: from, to: w.table(m), shared: make([]columnPair, 0, len(from.columns))}
	for i := range from.columns {
		if col := &from.columns[i]; col.component != c {
			ed.shared = append(ed.shared, columnPair{col, ed.to.column(col.component)})
		}
	}
	c.edges = append(c.edges, make([]*edge, len(w.tables)-len(c.edges))...)
	c.edges[from.id] = ed
	return ed
}

// move takes one entity along an edge. The caller must set an added component.
func (w *World) move(e Entity, r *record, ed *edge) {
	ed.to.makeRoom()
	oldRow, newRow := r.row, ed.to.push(e)
	r.table, r.row = ed.to.id, newRow
	for _, pair := range ed.shared {
		if dst, src := pair.to.at(newRow), pair.from.at(oldRow); !pair.to.copySmall(dst, src) {
			pair.to.copyOther(dst, src)
		}
	}
	w.removeRow(ed.from, oldRow)
}

// moveAll takes a whole table, which must not be empty, along an edge. It
// returns the first new row.
func (w *World) moveAll(ed *edge) int {
	entities := ed.from.entities
	first := ed.to.extend(len(entities))
	copy(ed.to.entities[first:], entities)
	for _, pair := range ed.shared {
		pair.to.component.Copy(pair.to.at(uint32(first)), pair.from.data, len(entities))
	}
	w.locate(ed.to, first)
	ed.from.truncate(0)
	return first
}

// locate points the records of t's rows, from first on, at those rows.
func (w *World) locate(t *table, first int) {
	records, id := w.records, t.id
	for i, e := range t.entities[first:] {
		r := &records[e.Index()]
		r.table, r.row = id, uint32(first+i)
	}
}
