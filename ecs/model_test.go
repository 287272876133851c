package ecs_test

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/mullion/mullion/ecs"
)

// One component for each way of copying a value.
type (
	tiny   [3]byte
	word   int32
	twelve [3]int32
	padded struct {
		On    bool
		Value int64
		Tail  uint8
	}
	large [9]int64
	text  struct {
		N int
		S string
	}
	tag struct{}
)

// A kind works one component type without naming it.
type kind struct {
	make                func(n int) any
	get                 func(ecs.Entity) any
	add, addLater, set  func(ecs.Entity, any)
	remove, removeLater func(ecs.Entity)
	addAll              func(ecs.Selection, any)
	removeAll           func(ecs.Selection)
	query               ecs.Selection
	rows                func() map[ecs.Entity]any
	poll                func() ecs.Changes
	// observed is the set of holders, as observers have reported it.
	observed map[ecs.Entity]bool
	observe  func()
}

func newKind[T any](w *ecs.World, name string, build func(int) T) *kind {
	ecs.Register[T](w, name)
	a, q := ecs.NewAccessor[T](w), ecs.NewQuery[T](w)
	k := &kind{
		make: func(n int) any { return build(n) },
		get: func(e ecs.Entity) any {
			if p := a.Get(e); p != nil {
				return *p
			}
			return nil
		},
		add:         func(e ecs.Entity, v any) { a.Add(e, v.(T)) },
		addLater:    func(e ecs.Entity, v any) { a.AddLater(e, v.(T)) },
		set:         func(e ecs.Entity, v any) { *a.Get(e) = v.(T) },
		remove:      func(e ecs.Entity) { a.Remove(e) },
		removeLater: a.RemoveLater,
		addAll:      func(s ecs.Selection, v any) { a.AddAll(s, v.(T)) },
		removeAll:   a.RemoveAll,
		query:       q,
		poll:        ecs.NewTracker[T](w).Poll,
		rows: func() map[ecs.Entity]any {
			rows := map[ecs.Entity]any{}
			for e, v := range q.All() {
				rows[e] = *v
			}
			return rows
		},
	}
	k.observe = func() {
		k.observed = map[ecs.Entity]bool{}
		ecs.OnAdd(w, func(e ecs.Entity, _ *T) { k.observed[e] = true })
		ecs.OnRemove(w, func(e ecs.Entity, _ *T) { delete(k.observed, e) })
	}
	return k
}

const (
	kindTiny = iota
	kindWord
	kindTwelve
	kindPadded
	kindLarge
	kindText
	kindTag
	kindCount
)

type (
	plainBundle struct {
		tiny
		twelve
		padded
		tag
	}
	textBundle struct {
		word
		text
		large
	}
)

// A subject is a real world. Each meets its types in an order of its own, and so
// numbers its components and tables differently.
type subject struct {
	*ecs.World
	kinds  [kindCount]*kind
	plain  *ecs.Spawner[plainBundle]
	texts  *ecs.Spawner[textBundle]
	score  *Score
	polled [kindCount]map[ecs.Entity]any
}

func newSubject(rng *rand.Rand) *subject {
	w := ecs.NewWorld()
	s := &subject{World: w, score: ecs.RegisterResource[Score](w, "score")}
	steps := []func(){
		func() {
			s.kinds[kindTiny] = newKind(w, "tiny", func(n int) tiny { return tiny{byte(n), 1, byte(n >> 8)} })
		},
		func() { s.kinds[kindWord] = newKind(w, "word", func(n int) word { return word(n) }) },
		func() {
			s.kinds[kindTwelve] = newKind(w, "twelve", func(n int) twelve { return twelve{int32(n), 2, -int32(n)} })
		},
		func() {
			s.kinds[kindPadded] = newKind(w, "padded", func(n int) padded { return padded{n%2 == 0, int64(n), uint8(n)} })
		},
		func() {
			s.kinds[kindLarge] = newKind(w, "large", func(n int) large { return large{0: int64(n), 8: -int64(n)} })
		},
		func() { s.kinds[kindText] = newKind(w, "text", func(n int) text { return text{n, fmt.Sprint(n)} }) },
		func() { s.kinds[kindTag] = newKind(w, "tag", func(int) tag { return tag{} }) },
		func() { s.plain = ecs.NewSpawner[plainBundle](w) },
		func() { s.texts = ecs.NewSpawner[textBundle](w) },
	}
	for _, i := range rng.Perm(len(steps)) {
		steps[i]()
	}
	if rng.IntN(2) == 0 {
		s.kinds[rng.IntN(kindCount)].observe()
	}
	return s
}

// A model is the naive world that the subjects must agree with.
type model struct {
	entities map[ecs.Entity]modelEntity
	issued   map[ecs.Entity]bool
	handles  []ecs.Entity // every one issued, dead or alive
	score    int64
	links    int
}

type modelEntity struct {
	values   [kindCount]any
	parent   ecs.Entity
	linkedAt int
}

func (m model) clone() model {
	m.entities, m.issued, m.handles = maps.Clone(m.entities), maps.Clone(m.issued), slices.Clone(m.handles)
	return m
}

func (m *model) alive(e ecs.Entity) bool {
	_, ok := m.entities[e]
	return ok
}

func (m *model) set(e ecs.Entity, k int, value any) {
	if entity, ok := m.entities[e]; ok {
		entity.values[k] = value
		m.entities[e] = entity
	}
}

func (m *model) holders(k int) map[ecs.Entity]any {
	values := map[ecs.Entity]any{}
	for e, entity := range m.entities {
		if entity.values[k] != nil {
			values[e] = entity.values[k]
		}
	}
	return values
}

func (m *model) children(parent ecs.Entity) []ecs.Entity {
	var children []ecs.Entity
	for e, entity := range m.entities {
		if entity.parent == parent {
			children = append(children, e)
		}
	}
	slices.SortFunc(children, func(a, b ecs.Entity) int { return m.entities[a].linkedAt - m.entities[b].linkedAt })
	return children
}

func (m *model) despawn(e ecs.Entity) {
	if m.alive(e) {
		for _, child := range m.children(e) {
			m.despawn(child)
		}
		delete(m.entities, e)
	}
}

func (m *model) setParent(child, parent ecs.Entity) bool {
	if !m.alive(child) || parent != 0 && !m.alive(parent) {
		return false
	}
	for up := parent; up != 0; up = m.entities[up].parent {
		if up == child {
			return false
		}
	}
	m.links++
	entity := m.entities[child]
	entity.parent, entity.linkedAt = parent, m.links
	m.entities[child] = entity
	return true
}

func (s *subject) check(m *model) error {
	if s.Len() != len(m.entities) || s.score.Points != m.score {
		return fmt.Errorf("%d entities and score %d, want %d and %d", s.Len(), s.score.Points, len(m.entities), m.score)
	}
	for _, e := range m.handles {
		want := m.entities[e]
		if s.Alive(e) != m.alive(e) || s.Parent(e) != want.parent {
			return fmt.Errorf("%v: alive %v with parent %v, want %v and %v", e, s.Alive(e), s.Parent(e), m.alive(e), want.parent)
		}
		if m.alive(e) && !slices.Equal(slices.Collect(s.Children(e)), m.children(e)) {
			return fmt.Errorf("%v has children %v, want %v", e, slices.Collect(s.Children(e)), m.children(e))
		}
		for i, k := range s.kinds {
			if got := k.get(e); got != want.values[i] {
				return fmt.Errorf("%v has %#v, want %#v", e, got, want.values[i])
			}
		}
	}
	var err error
	for i := range s.kinds {
		err = errors.Join(err, s.checkKind(i, m.holders(i)))
	}
	return err
}

func (s *subject) checkKind(i int, want map[ecs.Entity]any) error {
	k := s.kinds[i]
	if got := k.rows(); !maps.Equal(got, want) || k.query.Len() != len(want) {
		return fmt.Errorf("the query yields %v, want %v", got, want)
	}
	if k.observed != nil && !slices.Equal(slices.Sorted(maps.Keys(k.observed)), slices.Sorted(maps.Keys(want))) {
		return fmt.Errorf("observers know %v, want %v", k.observed, want)
	}
	// Applying the tracker's report to its last view must give the present one.
	changes, view := k.poll(), map[ecs.Entity]any{}
	maps.Copy(view, s.polled[i])
	for _, e := range changes.Removed {
		delete(view, e)
	}
	for _, e := range slices.Concat(changes.Added, changes.Changed) {
		// Equal strings at two addresses have different bits.
		if old := view[e]; (old == nil) != slices.Contains(changes.Added, e) || old == want[e] && i != kindText {
			return fmt.Errorf("the tracker misreports %v in %+v", e, changes)
		}
		view[e] = want[e]
	}
	s.polled[i] = want
	if !maps.Equal(view, want) {
		return fmt.Errorf("the tracker's %+v leads to %v, want %v", changes, view, want)
	}
	return nil
}

// rewound catches the observers up, since a restore does not call them.
func (s *subject) rewound() {
	for _, k := range s.kinds {
		if k.observed != nil {
			clear(k.observed)
			for e := range k.rows() {
				k.observed[e] = true
			}
		}
	}
}

func sameOrder(a, b *ecs.World) bool {
	return reflect.DeepEqual(slices.Collect(a.Entities()), slices.Collect(b.Entities()))
}

// TestRandomOperationsMatchANaiveWorld applies the same operations to a model and
// to two worlds, which are often overwritten from each other and must stay alike.
func TestRandomOperationsMatchANaiveWorld(t *testing.T) {
	for seed := range uint64(30) {
		r := newTrial(t, seed)
		for step := range 300 {
			operation := r.step()
			for i, s := range r.subjects {
				if err := s.check(&r.model); err != nil {
					t.Fatalf("seed %d, step %d (%s), world %d: %v", seed, step, operation, i, err)
				}
			}
			if !sameOrder(r.subjects[0].World, r.subjects[1].World) {
				t.Fatalf("seed %d, step %d (%s): the worlds iterate in different orders", seed, step, operation)
			}
		}
	}
}
