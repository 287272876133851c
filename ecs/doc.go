// Package ecs is an entity component system built on archetype tables.
//
// A [World] holds entities, their components, resources and events. A
// component is any Go type. Make the tools that a system needs once, and keep
// them:
//
//   - a [Spawner] creates entities from a struct with one field a component;
//   - a [Query] (or [Query2] to [Query8]) loops over entities;
//   - an [Accessor] reads, adds and removes one component by handle.
//
// A [Schedule] runs systems in order. [World.Save] and [World.Restore] rewind
// a world, or copy it into another.
//
// # Loops
//
// Spawning, despawning, adding and removing move rows, so inside a loop they
// panic. Each has a deferred form that waits for [World.Flush], which a
// schedule calls after every system. A pointer to a component is valid until
// the next such change.
//
// # Order
//
// The order of iteration depends on the world's state alone: tables go by the
// names of their components, and rows by the changes made to that table.
//
// # Concurrency
//
// Any number of goroutines may loop over queries and call [Accessor.Get] at
// once, if no two of them touch a value that one writes. Everything else,
// making a query included, needs the world to itself.
package ecs
