package ecs

import "slices"

// A Prefab is a ready-made entity, with its values and its children. Prefabs of
// different bundles have the same type, so they can share a slice or a map.
type Prefab struct {
	world             *World
	spawn, spawnLater func() Entity
	children          []*Prefab
}

// NewPrefab returns a prefab of bundle, which follows the rules of [NewSpawner].
// Each instance gets an instance of every child, linked as by [World.SetParent].
// An observer that sees a child spawn runs before that link is made. Instances
// share the slices, maps and pointers in bundle.
//
// It panics if a child belongs to another world.
func NewPrefab[B any](w *World, bundle B, children ...*Prefab) *Prefab {
	if slices.ContainsFunc(children, func(child *Prefab) bool { return child.world != w }) {
		panic("ecs: a prefab has a child from another world; make both from the same one")
	}
	spawner := NewSpawner[B](w)
	return &Prefab{
		world:      w,
		spawn:      func() Entity { return spawner.Spawn(bundle) },
		spawnLater: func() Entity { return spawner.SpawnLater(bundle) },
		children:   slices.Clone(children),
	}
}

// Spawn creates an instance and returns its root. It panics inside a loop; use
// [Prefab.SpawnLater] there.
func (p *Prefab) Spawn() Entity {
	root := p.spawn()
	for _, child := range p.children {
		p.world.link(child.Spawn(), root)
	}
	return root
}

// SpawnLater defers [Prefab.Spawn], as [Spawner.SpawnLater] does.
func (p *Prefab) SpawnLater() Entity {
	root := p.spawnLater()
	for _, child := range p.children {
		p.world.commands.SetParent(child.SpawnLater(), root)
	}
	return root
}
