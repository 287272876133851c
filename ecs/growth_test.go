package ecs

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// These tests are inside the package because they count work, where a clock would be unsteady.

// worldOfBits returns a world with 16 named components, and the mask of each set of them.
func worldOfBits() (*World, func(set int) mask) {
	w := NewWorld()
	for i := range 16 {
		w.nameComponent(w.component(reflect.ArrayOf(i+1, reflect.TypeFor[byte]())), fmt.Sprintf("bit %02d", i))
	}
	return w, func(set int) mask { return mask{uint64(set) << 1} }
}

func occupy(w *World, m mask) {
	t := w.table(m)
	row := t.extend(1)
	t.entities[row] = w.reserve()
	w.locate(t, row)
}

func TestANewTableShiftsFewOthers(t *testing.T) {
	const tables, sampleEvery = 20_000, 50
	sets := rand.New(rand.NewPCG(1, 2)).Perm(tables)
	w, maskOf := worldOfBits()
	for _, set := range sets {
		w.table(maskOf(set))
	}
	shuffled := slices.Clone(w.tables[1:])
	descending := slices.SortedFunc(slices.Values(shuffled), func(a, b *table) int { return compareTables(b, a) })
	for name, order := range map[string][]*table{"at random": shuffled, "always in front": descending} {
		var list, before []*table
		moved := 0
		for n, table := range order {
			length := len(list)
			if n%sampleEvery == 0 {
				before = append(before[:0], list...)
			}
			list = w.insertTable(list, table)
			if len(list) > length+1 {
				moved += len(list)
			} else if n%sampleEvery == 0 {
				for i := range before {
					if before[i] != list[i] {
						moved += sampleEvery
					}
				}
			}
		}
		// A list without gaps moves 5,000 and 10,000.
		if each := moved / tables; each > 1000 {
			t.Errorf("%s: each new table moved %d others", name, each)
		}
		list = w.withoutGaps(list)
		if len(list) != tables || !slices.IsSortedFunc(list, compareTables) {
			t.Errorf("%s: the list has %d tables, or is out of order", name, len(list))
		}
	}
}

func TestAWorldWithGapsInItsListsWorksAlike(t *testing.T) {
	w, maskOf := worldOfBits()
	early := NewQuery[[1]byte](w)
	for _, set := range rand.New(rand.NewPCG(3, 4)).Perm(MaxImportedTables) {
		occupy(w, maskOf(set))
	}
	if !slices.Contains(early.selection.tables, w.gap) {
		t.Fatal("the query's list has no gaps")
	}
	var state State
	w.Save(&state)
	data, err := w.MarshalJSON()
	read, _ := worldOfBits()
	read.table(maskOf(1 << 15)) // A table of its own leaves room for a whole import.
	if err := errors.Join(err, read.UnmarshalJSON(data)); err != nil {
		t.Fatal(err)
	}
	w.Reset()
	w.Restore(&state)
	entities := func(q *Query[[1]byte]) (list []Entity) {
		for e := range q.All() {
			list = append(list, e)
		}
		return list
	}
	if got := entities(early); len(got) != MaxImportedTables/2 || !slices.Equal(got, entities(NewQuery[[1]byte](read))) {
		t.Errorf("the query gives %d entities, or another order than in a world read from JSON", len(got))
	}

	occupy(w, maskOf(MaxImportedTables))
	if _, err := w.MarshalJSON(); err == nil || !strings.Contains(err.Error(), "4096") {
		t.Errorf("JSON with more tables than can be read gave %v", err)
	}
}

func chain(w *World, length int) (root, tip Entity) {
	root = w.Spawn()
	tip = root
	for range length - 1 {
		next := w.Spawn()
		w.link(next, tip)
		tip = next
	}
	return root, tip
}

func TestALinkClimbsNoFurtherThanTheChildHasDescendants(t *testing.T) {
	w := NewWorld()
	root, tip := chain(w, 10)
	child, _ := chain(w, 5)
	// Only a search that climbs the whole chain finds this false link.
	w.family(root).Parent = child
	if w.wouldRing(child, tip) {
		t.Error("linking 5 entities climbed past 10")
	}
}

func TestExactlyTheRingsAreRefused(t *testing.T) {
	w, random := NewWorld(), rand.New(rand.NewPCG(5, 6))
	entities := make([]Entity, 30)
	for i := range entities {
		entities[i] = w.Spawn()
	}
	for range 5000 {
		child, parent := entities[random.IntN(len(entities))], entities[random.IntN(len(entities))]
		ancestor := parent
		for ancestor != 0 && ancestor != child {
			ancestor = w.Parent(ancestor)
		}
		if err := w.SetParent(child, parent); errors.Is(err, ErrRing) != (ancestor == child) {
			t.Fatalf("making %v the parent of %v gave %v", parent, child, err)
		}
	}
}
