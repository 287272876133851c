package ecs

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"
)

// A Selection is a query of any width, as batch operations take it.
type Selection interface {
	// Len returns the number of entities that match.
	Len() int

	tablesIn(w *World) []*table
}

// A selection lists the tables that meet a condition, in canonical order (see
// order.go). The world keeps it current, so loops only read it. Equal queries share one, so
// making a query again and again leaks nothing.
type selection struct {
	tables    []*table
	condition condition
}

// query is what queries of every width have in common.
type query struct {
	world      *World
	selection  *selection
	components [8]*component
}

func (w *World) newQuery(filters []Filter, yields ...reflect.Type) query {
	q := query{world: w}
	var all []Filter
	for i, t := range yields {
		q.components[i] = w.component(t)
		if !slices.ContainsFunc(filters, func(f Filter) bool { return f.operator == operatorOptional && f.component == t }) {
			all = append(all, Filter{operator: operatorWith, component: t})
		}
	}
	for _, f := range filters {
		if f.operator != operatorOptional || !slices.Contains(yields, f.component) {
			all = append(all, f)
		}
	}
	cond := w.compile(And(all...))
	key := fmt.Sprint(cond)
	q.selection = w.selections[key]
	if q.selection == nil {
		q.selection = &selection{condition: cond}
		for _, t := range w.ordered {
			if t != w.gap && cond.matches(&t.mask) {
				q.selection.tables = append(q.selection.tables, t)
			}
		}
		w.selections[key] = q.selection
	}
	return q
}

// Len returns the number of entities that match.
func (q *query) Len() int { return countRows(q.selection.tables) }

// Contains reports whether e is alive and matches.
func (q *query) Contains(e Entity) bool {
	r := q.world.find(e)
	return r != nil && q.selection.condition.matches(&q.world.tables[r.table].mask)
}

func (q *query) tablesIn(w *World) []*table {
	if q.world != w {
		panic("ecs: a query of one world was passed to another; make the query from the world that uses it")
	}
	return q.selection.tables
}

// nextRow steps along a column, and stays nil if the column is absent. Adding 0
// to nil would not do: the compiler takes any such sum to be non-nil. The test
// vanishes from a loop whose body has already used the pointer.
func nextRow[T any](p unsafe.Pointer) unsafe.Pointer {
	if p != nil {
		p = unsafe.Add(p, unsafe.Sizeof(*(*T)(nil)))
	}
	return p
}

// rowsOf returns rows from to to-1 of c in t, or nil if t lacks c.
func rowsOf[T any](c *component, t *table, from, to int) []T {
	if data := c.columns[t.id]; data != nil {
		return unsafe.Slice((*T)(data), to)[from:]
	}
	return nil
}
