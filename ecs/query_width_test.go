package ecs_test

import (
	"fmt"
	"iter"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/mullion/mullion/ecs"
)

// The component at each position of a query. No two have the same size, so a
// loop that steps by another's size goes wrong.
type (
	pA int32
	pB [3]byte
	pC struct{ Name string }
	pD bool
	pE struct{}
	pF [5]float64
	pG *int
	pH [3]int16
)

// A position handles the component at one position of a query.
type position struct {
	optional, without ecs.Filter
	add               func(ecs.Entity)
	// get returns a pointer of the component's type, and whether it is nil.
	get func(ecs.Entity) (any, bool)
}

func positionOf[T any](w *ecs.World) position {
	accessor := ecs.NewAccessor[T](w)
	return position{
		optional: ecs.Optional[T](),
		without:  ecs.Without[T](),
		add:      func(e ecs.Entity) { accessor.Add(e, *new(T)) },
		get:      func(e ecs.Entity) (any, bool) { return accessor.Get(e), !accessor.Has(e) },
	}
}

// A widthTest holds what a query of one width, with some filters, must yield.
type widthTest struct {
	*testing.T
	world     *ecs.World
	positions []position
	filters   []ecs.Filter
	want      []ecs.Entity // in ascending order
}

// Every form of every width must point at what an accessor does, or at nil.
func TestEveryFormYieldsTheRightComponents(t *testing.T) {
	w := ecs.NewWorld()
	positions := []position{
		positionOf[pA](w), positionOf[pB](w), positionOf[pC](w), positionOf[pD](w),
		positionOf[pE](w), positionOf[pF](w), positionOf[pG](w), positionOf[pH](w),
	}
	// Each table lacks one component, or none, and is long enough for Parallel to cut.
	tables := make([][]ecs.Entity, len(positions)+1)
	for lacks := range tables {
		for range 70 {
			e := w.Spawn()
			for i, p := range positions {
				if i != lacks {
					p.add(e)
				}
			}
			tables[lacks] = append(tables[lacks], e)
		}
	}

	for i, check := range []func(widthTest){width1, width2, width3, width4, width5, width6, width7, width8} {
		width := i + 1
		run := func(name string, want []ecs.Entity, filters ...ecs.Filter) {
			t.Run(fmt.Sprintf("width %d/%s", width, name), func(t *testing.T) {
				check(widthTest{t, w, positions[:width], filters, want})
				equal(t, "the panic of a change afterwards", panicOf(w.Flush), nil)
			})
		}
		complete := slices.Concat(tables[width:]...)
		run("no filter", complete)
		var allOptional []ecs.Filter
		for at, p := range positions[:width] {
			run(fmt.Sprint("optional ", at), slices.Concat(tables[at], complete), p.optional)
			run(fmt.Sprint("absent ", at), tables[at], p.optional, p.without)
			allOptional = append(allOptional, p.optional)
		}
		run("all optional", slices.Concat(tables...), allOptional...)
	}
}

// The compiler takes the result of pointer arithmetic never to be nil, and drops
// a test for it. Only a test written straight in a loop's body can show that, so
// each width has its own loops.

func width1(t widthTest) {
	q := ecs.NewQuery[pA](t.world, t.filters...)
	checkForms(t, q)
	for e, a := range q.All() {
		t.checkAbsent(e, a == nil)
	}
}

func width2(t widthTest) {
	q := ecs.NewQuery2[pA, pB](t.world, t.filters...)
	checkForms(t, q)
	for e, r := range q.All() {
		t.checkAbsent(e, r.A == nil, r.B == nil)
	}
}

func width3(t widthTest) {
	q := ecs.NewQuery3[pA, pB, pC](t.world, t.filters...)
	checkForms(t, q)
	for e, r := range q.All() {
		t.checkAbsent(e, r.A == nil, r.B == nil, r.C == nil)
	}
}

func width4(t widthTest) {
	q := ecs.NewQuery4[pA, pB, pC, pD](t.world, t.filters...)
	checkForms(t, q)
	for e, r := range q.All() {
		t.checkAbsent(e, r.A == nil, r.B == nil, r.C == nil, r.D == nil)
	}
}

func width5(t widthTest) {
	q := ecs.NewQuery5[pA, pB, pC, pD, pE](t.world, t.filters...)
	checkForms(t, q)
	for e, r := range q.All() {
		t.checkAbsent(e, r.A == nil, r.B == nil, r.C == nil, r.D == nil, r.E == nil)
	}
	var visited []ecs.Entity
	q.Each(func(entity ecs.Entity, a *pA, b *pB, c *pC, d *pD, e *pE) {
		t.checkAbsent(entity, a == nil, b == nil, c == nil, d == nil, e == nil)
		t.checkPointers(entity, a, b, c, d, e)
		visited = append(visited, entity)
	})
	equal(t.T, "Each", visited, keys(q.All()))
}

func width6(t widthTest) {
	q := ecs.NewQuery6[pA, pB, pC, pD, pE, pF](t.world, t.filters...)
	checkForms(t, q)
	for e, r := range q.All() {
		t.checkAbsent(e, r.A == nil, r.B == nil, r.C == nil, r.D == nil, r.E == nil, r.F == nil)
	}
	var visited []ecs.Entity
	q.Each(func(entity ecs.Entity, a *pA, b *pB, c *pC, d *pD, e *pE, f *pF) {
		t.checkAbsent(entity, a == nil, b == nil, c == nil, d == nil, e == nil, f == nil)
		t.checkPointers(entity, a, b, c, d, e, f)
		visited = append(visited, entity)
	})
	equal(t.T, "Each", visited, keys(q.All()))
}

func width7(t widthTest) {
	q := ecs.NewQuery7[pA, pB, pC, pD, pE, pF, pG](t.world, t.filters...)
	checkForms(t, q)
	for e, r := range q.All() {
		t.checkAbsent(e, r.A == nil, r.B == nil, r.C == nil, r.D == nil, r.E == nil, r.F == nil, r.G == nil)
	}
	var visited []ecs.Entity
	q.Each(func(entity ecs.Entity, a *pA, b *pB, c *pC, d *pD, e *pE, f *pF, g *pG) {
		t.checkAbsent(entity, a == nil, b == nil, c == nil, d == nil, e == nil, f == nil, g == nil)
		t.checkPointers(entity, a, b, c, d, e, f, g)
		visited = append(visited, entity)
	})
	equal(t.T, "Each", visited, keys(q.All()))
}

func width8(t widthTest) {
	q := ecs.NewQuery8[pA, pB, pC, pD, pE, pF, pG, pH](t.world, t.filters...)
	checkForms(t, q)
	for e, r := range q.All() {
		t.checkAbsent(e, r.A == nil, r.B == nil, r.C == nil, r.D == nil, r.E == nil, r.F == nil, r.G == nil, r.H == nil)
	}
	var visited []ecs.Entity
	q.Each(func(entity ecs.Entity, a *pA, b *pB, c *pC, d *pD, e *pE, f *pF, g *pG, h *pH) {
		t.checkAbsent(entity, a == nil, b == nil, c == nil, d == nil, e == nil, f == nil, g == nil, h == nil)
		t.checkPointers(entity, a, b, c, d, e, f, g, h)
		visited = append(visited, entity)
	})
	equal(t.T, "Each", visited, keys(q.All()))
}

func (t widthTest) checkAbsent(e ecs.Entity, got ...bool) {
	for i, p := range t.positions {
		if _, want := p.get(e); got[i] != want {
			t.Errorf("%v: whether component %d is nil = %v, want %v", e, i, got[i], want)
		}
	}
}

func (t widthTest) checkPointers(e ecs.Entity, got ...any) {
	for i, p := range t.positions {
		if want, _ := p.get(e); got[i] != want {
			t.Errorf("%v: component %d is at %p, want %p", e, i, got[i], want)
		}
	}
}

func (t widthTest) checkRow(e ecs.Entity, row reflect.Value) {
	if row.Kind() == reflect.Pointer {
		t.checkPointers(e, row.Interface())
		return
	}
	var pointers []any
	for _, field := range row.Fields() {
		pointers = append(pointers, field.Interface())
	}
	t.checkPointers(e, pointers...)
}

// checkChunk returns the chunk's entities.
func (t widthTest) checkChunk(chunk reflect.Value) []ecs.Entity {
	entities, _ := reflect.TypeAssert[[]ecs.Entity](chunk.Field(0))
	for row, e := range entities {
		pointers := make([]any, len(t.positions))
		for i := range pointers {
			if column := chunk.Field(i + 1); column.IsNil() {
				pointers[i] = reflect.Zero(reflect.PointerTo(column.Type().Elem())).Interface()
			} else {
				equal(t.T, "the length of a column", column.Len(), len(entities))
				pointers[i] = column.Index(row).Addr().Interface()
			}
		}
		t.checkPointers(e, pointers...)
	}
	return entities
}

type anyQuery[R, C any] interface {
	ecs.Selection
	Contains(e ecs.Entity) bool
	All() iter.Seq2[ecs.Entity, R]
	Sorted(compare func(a, b R) int) iter.Seq2[ecs.Entity, R]
	Chunks() iter.Seq[C]
	Parallel(fn func(C))
}

// checkForms runs each form of loop through, and also breaks out of each.
func checkForms[R, C any](t widthTest, q anyQuery[R, C]) {
	order := keys(q.All())
	equal(t.T, "All", slices.Sorted(slices.Values(order)), t.want)
	equal(t.T, "Len", q.Len(), len(t.want))
	for e := range t.world.Entities() {
		equal(t.T, "Contains", q.Contains(e), slices.Contains(t.want, e))
	}

	for _, rows := range []iter.Seq2[ecs.Entity, R]{q.All(), q.Sorted(func(_, _ R) int { return 0 })} {
		for range rows {
			break
		}
		for e, row := range rows {
			t.checkRow(e, reflect.ValueOf(row))
		}
		equal(t.T, "the order of rows", keys(rows), order)
	}

	for range q.Chunks() {
		break
	}
	var chunked []ecs.Entity
	for c := range q.Chunks() {
		chunked = append(chunked, t.checkChunk(reflect.ValueOf(c))...)
	}
	equal(t.T, "Chunks", chunked, order)

	var mu sync.Mutex
	var shared []ecs.Entity
	q.Parallel(func(c C) {
		mu.Lock()
		defer mu.Unlock()
		shared = append(shared, t.checkChunk(reflect.ValueOf(c))...)
	})
	slices.Sort(shared)
	equal(t.T, "Parallel", shared, t.want)
}
