package inspect

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/internal/plain"
)

const (
	// maxFields keeps a huge component from costing a frame.
	maxFields = 2048
	// pageCells is how many cells of a longer array or list are on show.
	pageCells = 16
)

// lister makes the lines of the selection.
type lister struct {
	fields []field
	// firstCells has the first cell on show of each long array or list that was paged.
	firstCells map[pageKey]int
	part       string
}

type pageKey struct{ part, path string }

func (l *lister) list(w *ecs.World, e ecs.Entity) {
	parts := w.Inspect(e)
	if e == 0 {
		parts = w.InspectResources()
	}
	l.fields = l.fields[:0]
	for _, part := range parts {
		l.part, l.fields = part.Name, append(l.fields, field{label: part.Name})
		l.add("", part.Value, true)
	}
}

func (l *lister) add(path string, v reflect.Value, editable bool) {
	editable = editable && v.CanSet()
	b, isBounded := boundedAt(v)
	switch {
	case len(l.fields) >= maxFields:
	case isBounded:
		l.fields = append(l.fields, field{label: path, value: v, editable: editable})
		if !b.text {
			l.addCells(path, b.cells, b.len(), editable)
		}
	case v.Kind() == reflect.Struct:
		for f, inner := range v.Fields() {
			if f.Anonymous && inner.Kind() == reflect.Struct {
				l.add(path, inner, editable)
			} else if f.Name != "_" {
				l.add(strings.TrimPrefix(path+"."+f.Name, "."), inner, editable)
			}
		}
	case v.Kind() == reflect.Array:
		l.addCells(path, v, v.Len(), editable)
	default:
		l.fields = append(l.fields, field{label: path, value: v, editable: editable})
	}
}

// addCells lists the first count cells of an array, or one page of them.
func (l *lister) addCells(path string, cells reflect.Value, count int, editable bool) {
	p := page{key: pageKey{l.part, path}, end: count, count: count}
	if count > pageCells {
		size := pageCells
		if holdsLongArray(cells.Type().Elem()) {
			size = 1
		}
		p.first = min(l.firstCells[p.key], count-1)
		p.end = min(p.first+size, count)
		l.fields = append(l.fields, field{label: path + "[…]", page: &p})
	}
	for i := p.first; i < p.end; i++ {
		l.add(path+"["+strconv.Itoa(i)+"]", cells.Index(i), editable)
	}
}

func holdsLongArray(t reflect.Type) bool {
	if b, ok := plain.BoundedOf(t); ok && b.Text {
		return false
	}
	if t.Kind() == reflect.Array {
		return t.Len() > pageCells || holdsLongArray(t.Elem())
	}
	if t.Kind() == reflect.Struct {
		for f := range t.Fields() {
			if holdsLongArray(f.Type) {
				return true
			}
		}
	}
	return false
}

// page is the part of a long array or list that is on show.
type page struct {
	key               pageKey
	first, end, count int
}

func (p *page) String() string {
	if p.end == p.first+1 {
		return fmt.Sprintf("%d, of %d", p.first, p.count)
	}
	return fmt.Sprintf("%d to %d, of %d", p.first, p.end-1, p.count)
}

// turn shows p from the index that was typed, or says why not.
func (l *lister) turn(p *page, typed string) error {
	first, err := strconv.Atoi(strings.TrimSpace(typed))
	if err != nil || first < 0 || first >= p.count {
		return fmt.Errorf("type an index from 0 to %d", p.count-1)
	}
	if l.firstCells == nil {
		l.firstCells = map[pageKey]int{}
	}
	l.firstCells[p.key] = first
	return nil
}
