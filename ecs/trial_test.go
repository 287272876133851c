package ecs_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mullion/mullion/ecs"
)

// A trial draws random operations, and applies each to a model and two worlds.
type trial struct {
	t        *testing.T
	rng      *rand.Rand
	model    model
	subjects [2]*subject

	state      ecs.State
	savedModel model
	savedOrder []ecs.Entity
}

func newTrial(t *testing.T, seed uint64) *trial {
	t.Helper()
	rng := rand.New(rand.NewPCG(seed, 0))
	m := model{entities: map[ecs.Entity]modelEntity{}, issued: map[ecs.Entity]bool{}}
	return &trial{t: t, rng: rng, model: m, savedModel: m.clone(), subjects: [2]*subject{newSubject(rng), newSubject(rng)}}
}

func (r *trial) step() string {
	operations := []struct {
		name   string
		weight int
		run    func()
	}{
		{"spawn", 20, r.spawn}, {"despawn", 6, r.despawn}, {"add", 12, r.add}, {"remove", 8, r.remove},
		{"write", 6, r.write}, {"link", 12, r.link}, {"deferred", 8, r.deferred}, {"batch", 4, r.batch},
		{"save", 3, r.save}, {"restore", 2, r.restore}, {"json", 1, r.copyByJSON}, {"image", 2, r.copyByImage},
	}
	for {
		if op := operations[r.rng.IntN(len(operations))]; r.rng.IntN(20) < op.weight {
			op.run()
			return op.name
		}
	}
}

func (r *trial) each(fn func(s *subject)) {
	for _, s := range r.subjects {
		fn(s)
	}
}

// handle returns a recent handle, which may be dead, or now and then zero.
func (r *trial) handle() ecs.Entity {
	if i := len(r.model.handles) - 1 - r.rng.IntN(40); i >= 0 && r.rng.IntN(20) > 0 {
		return r.model.handles[i]
	}
	return 0
}

func (r *trial) value(k int) any { return r.subjects[0].kinds[k].make(r.rng.IntN(1 << 20)) }

// issue checks that both worlds return the same, new, handles.
func (r *trial) issue(spawn func(s *subject) []ecs.Entity) []ecs.Entity {
	handles := spawn(r.subjects[0])
	if other := spawn(r.subjects[1]); !slices.Equal(handles, other) {
		r.t.Fatalf("one world issued %v and the other %v", handles, other)
	}
	for _, e := range handles {
		if e == 0 || r.model.issued[e] {
			r.t.Fatalf("handle %v was issued twice", e)
		}
		r.model.issued[e], r.model.handles = true, append(r.model.handles, e)
	}
	return handles
}

func (r *trial) bundles() (p plainBundle, t textBundle, plain, texts modelEntity) {
	p = plainBundle{r.value(kindTiny).(tiny), r.value(kindTwelve).(twelve), r.value(kindPadded).(padded), tag{}}
	t = textBundle{r.value(kindWord).(word), r.value(kindText).(text), r.value(kindLarge).(large)}
	plain.values = [kindCount]any{kindTiny: p.tiny, kindTwelve: p.twelve, kindPadded: p.padded, kindTag: p.tag}
	texts.values = [kindCount]any{kindWord: t.word, kindText: t.text, kindLarge: t.large}
	return p, t, plain, texts
}

func (r *trial) spawn() {
	p, t, plain, texts := r.bundles()
	n := r.rng.IntN(6)
	ways := []struct {
		entity modelEntity
		spawn  func(s *subject) []ecs.Entity
	}{
		{modelEntity{}, func(s *subject) []ecs.Entity { return []ecs.Entity{s.Spawn()} }},
		{plain, func(s *subject) []ecs.Entity { return []ecs.Entity{s.plain.Spawn(p)} }},
		{texts, func(s *subject) []ecs.Entity { return []ecs.Entity{s.texts.Spawn(t)} }},
		{plain, func(s *subject) []ecs.Entity { return s.plain.SpawnBatch(n, p) }},
		{texts, func(s *subject) []ecs.Entity { return s.texts.SpawnBatch(n, t) }},
	}
	way := ways[r.rng.IntN(len(ways))]
	for _, e := range r.issue(way.spawn) {
		r.model.entities[e] = way.entity
	}
}

func (r *trial) despawn() {
	e := r.handle()
	r.each(func(s *subject) {
		if s.Despawn(e) != r.model.alive(e) {
			r.t.Fatalf("Despawn(%v) did not report %v", e, r.model.alive(e))
		}
	})
	r.model.despawn(e)
}

func (r *trial) add() {
	if e, k := r.handle(), r.rng.IntN(kindCount); r.model.alive(e) {
		value := r.value(k)
		r.each(func(s *subject) { s.kinds[k].add(e, value) })
		r.model.set(e, k, value)
	}
}

func (r *trial) remove() {
	e, k := r.handle(), r.rng.IntN(kindCount)
	r.each(func(s *subject) { s.kinds[k].remove(e) })
	r.model.set(e, k, nil)
}

func (r *trial) write() {
	if e, k := r.handle(), r.rng.IntN(kindCount); r.model.entities[e].values[k] != nil {
		value := r.value(k)
		r.each(func(s *subject) { s.kinds[k].set(e, value) })
		r.model.set(e, k, value)
	}
	r.model.score++
	r.each(func(s *subject) { s.score.Points++ })
}

func (r *trial) link() {
	child, parent := r.handle(), r.handle()
	ok := r.model.setParent(child, parent)
	r.each(func(s *subject) {
		if err := s.SetParent(child, parent); (err == nil) != ok {
			r.t.Fatalf("SetParent(%v, %v) = %v, want success to be %v", child, parent, err, ok)
		}
	})
}

func (r *trial) deferred() {
	var effects []func()
	for range r.rng.IntN(8) {
		effects = append(effects, r.deferOne())
	}
	if r.rng.IntN(25) == 0 {
		r.each((*subject).Reset)
		clear(r.model.entities)
		r.model.score = 0
		return
	}
	r.each((*subject).Flush)
	for _, effect := range effects {
		effect()
	}
}

// deferOne queues a command, and returns its effect on the model.
func (r *trial) deferOne() func() {
	e, other, k := r.handle(), r.handle(), r.rng.IntN(kindCount)
	switch r.rng.IntN(5) {
	case 0:
		_, bundle, _, entity := r.bundles()
		e = r.issue(func(s *subject) []ecs.Entity { return []ecs.Entity{s.texts.SpawnLater(bundle)} })[0]
		return func() { r.model.entities[e] = entity }
	case 1:
		value := r.value(k)
		r.each(func(s *subject) { s.kinds[k].addLater(e, value) })
		return func() { r.model.set(e, k, value) }
	case 2:
		r.each(func(s *subject) { s.kinds[k].removeLater(e) })
		return func() { r.model.set(e, k, nil) }
	case 3:
		r.each(func(s *subject) { s.Commands().SetParent(e, other) })
		return func() {
			if !r.model.setParent(e, other) && other != 0 && !r.model.alive(other) {
				r.model.despawn(e)
			}
		}
	default:
		r.each(func(s *subject) { s.Commands().Despawn(e) })
		return func() { r.model.despawn(e) }
	}
}

func (r *trial) batch() {
	by, k := r.rng.IntN(kindCount), r.rng.IntN(kindCount)
	value, way := r.value(k), r.rng.IntN(3)
	r.each(func(s *subject) {
		switch selected := s.kinds[by].query; way {
		case 0:
			s.kinds[k].addAll(selected, value)
		case 1:
			s.kinds[k].removeAll(selected)
		default:
			s.DespawnAll(selected)
		}
	})
	for e := range r.model.holders(by) {
		switch {
		case way == 0 && r.model.entities[e].values[k] == nil:
			r.model.set(e, k, value)
		case way == 1:
			r.model.set(e, k, nil)
		case way == 2:
			r.model.despawn(e)
		}
	}
}

func (r *trial) save() {
	s := r.subjects[r.rng.IntN(2)]
	s.Save(&r.state)
	r.savedModel, r.savedOrder = r.model.clone(), slices.Collect(s.Entities())
}

func (r *trial) restore() {
	r.deferOne() // must be dropped
	r.subjects[1] = newSubjectSometimes(r.rng, r.subjects[1])
	r.each(func(s *subject) {
		s.Restore(&r.state)
		s.Flush()
		s.rewound()
		if got := slices.Collect(s.Entities()); !slices.Equal(got, r.savedOrder) {
			r.t.Fatalf("restored in the order %v, saved in %v", got, r.savedOrder)
		}
	})
	r.model = r.savedModel.clone()
}

func newSubjectSometimes(rng *rand.Rand, s *subject) *subject {
	if rng.IntN(3) == 0 {
		return newSubject(rng)
	}
	return s
}

// overwrite scrambles or replaces the second world, and then loads it.
func (r *trial) overwrite(load func(w *ecs.World) error) {
	s := newSubjectSometimes(r.rng, r.subjects[1])
	s.texts.SpawnBatch(3, textBundle{})
	s.Despawn(r.handle())
	s.score.Points = -1
	if err := load(s.World); err != nil {
		r.t.Fatal(err)
	}
	s.rewound()
	r.subjects[1] = s
}

func (r *trial) copyByJSON() {
	data, err := r.subjects[0].MarshalJSON()
	if err != nil {
		r.t.Fatal(err)
	}
	r.overwrite(func(w *ecs.World) error { return w.UnmarshalJSON(data) })
}

func (r *trial) copyByImage() {
	// An image takes plain data only.
	r.each(func(s *subject) { s.kinds[kindText].removeAll(s.kinds[kindText].query) })
	for e := range r.model.holders(kindText) {
		r.model.set(e, kindText, nil)
	}
	var img ecs.Image
	if err := r.subjects[0].Export(&img); err != nil {
		r.t.Fatal(err)
	}
	r.overwrite(func(w *ecs.World) error { return w.Import(&img) })
}
