package ecs_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/mullion/mullion/ecs"
)

func TestFamily(t *testing.T) {
	w, e := rockets(5)
	root, a, b, grandchild, stranger := e[0], e[1], e[2], e[3], e[4]
	must(t, errors.Join(w.SetParent(a, root), w.SetParent(b, root), w.SetParent(grandchild, b)))

	for _, parent := range []ecs.Entity{root, b, grandchild} {
		if err := w.SetParent(root, parent); !errors.Is(err, ecs.ErrRing) {
			t.Errorf("a ring through %v: got %v", parent, err)
		}
	}

	w.Despawn(a)
	heir := w.Spawn()
	equal(t, "the slot", heir.Index(), a.Index())
	equal(t, "the children", slices.Collect(w.Children(root)), []ecs.Entity{b})

	var order []ecs.Entity
	ecs.OnRemove(w, func(e ecs.Entity, _ *Fuse) { order = append(order, e, w.Parent(e)) })
	w.Despawn(root)
	equal(t, "each despawn and its parent", order, []ecs.Entity{grandchild, b, b, root, root, 0})
	equal(t, "the survivors", slices.Collect(w.Entities()), []ecs.Entity{heir, stranger})
}

func TestALongChainIsLinkedImportedAndDespawned(t *testing.T) {
	w, entities := rockets(100_000)
	for i, e := range entities[1:] {
		must(t, w.SetParent(e, entities[i]))
	}
	var img ecs.Image
	must(t, errors.Join(w.Export(&img), w.Import(&img)))
	w.Despawn(entities[0])
	equal(t, "Len", w.Len(), 0)
}

func TestPrefabsGiveTheSameTreeNowOrLater(t *testing.T) {
	var trees []string
	for _, spawn := range []func(*ecs.Prefab) ecs.Entity{(*ecs.Prefab).Spawn, (*ecs.Prefab).SpawnLater} {
		w, _ := rockets(0)
		spark := ecs.NewPrefab(w, struct{ Fuse }{Fuse{1}})
		stage := ecs.NewPrefab(w, Rocket{Fuse: Fuse{2}}, spark)
		root := spawn(ecs.NewPrefab(w, Rocket{Fuse: Fuse{3}}, stage, spark))
		w.Flush()
		var ticks []int32
		for child := range w.Children(root) {
			ticks = append(ticks, ecs.NewAccessor[Fuse](w).Get(child).Ticks)
		}
		equal(t, "the children's fuses", ticks, []int32{2, 1})
		equal(t, "Len", w.Len(), 4)
		data, err := w.MarshalJSON()
		must(t, err)
		trees = append(trees, string(data))
	}
	equal(t, "the deferred tree", trees[1], trees[0])
}
