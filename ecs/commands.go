package ecs

import "fmt"

// Commands holds a world's deferred changes, which [World.Flush] applies in the
// order they were made. [Spawner.SpawnLater], [Accessor.AddLater] and
// [Accessor.RemoveLater] join the same queue. A change to an entity that has
// died by its turn is dropped.
type Commands struct {
	pending []command
	next    int     // the first of pending not yet applied
	stashes []queue // those that hold values for pending commands
}

type action uint8

const (
	actionDespawn action = iota
	actionSetParent
	actionSpawn
	actionAdd
	actionRemove
)

type command struct {
	action         action
	value          int32 // an index into the owner's stash
	entity, parent Entity
	owner          commandOwner
}

// A commandOwner knows the type of a command's value.
type commandOwner interface{ apply(c command) }

// A stash keeps typed values until their commands run, so that none is boxed.
type stash[T any] struct{ values []T }

func (s *stash[T]) put(c *Commands, value T) int32 {
	if len(s.values) == 0 {
		c.stashes = append(c.stashes, s)
	}
	s.values = append(s.values, value)
	return int32(len(s.values) - 1)
}

func (s *stash[T]) reset() {
	clear(s.values)
	s.values = s.values[:0]
}

// Commands returns the world's queue of deferred changes.
func (w *World) Commands() *Commands { return &w.commands }

// Despawn defers [World.Despawn]. Asking twice for one entity is harmless.
func (c *Commands) Despawn(e Entity) {
	c.push(command{action: actionDespawn, entity: e})
}

// SetParent defers [World.SetParent]. If the parent has died by then, the child
// is despawned, as it would have been had the link come first. A link that
// would close a ring is dropped.
func (c *Commands) SetParent(child, parent Entity) {
	c.push(command{action: actionSetParent, entity: child, parent: parent})
}

func (c *Commands) push(cmd command) { c.pending = append(c.pending, cmd) }

func (c *Commands) reset() {
	for _, s := range c.stashes {
		s.reset()
	}
	clear(c.stashes)
	clear(c.pending)
	c.pending, c.stashes, c.next = c.pending[:0], c.stashes[:0], 0
}

// Flush applies the deferred changes, and any that observers add meanwhile. A
// [Schedule] calls it after each system. It panics inside a loop.
func (w *World) Flush() {
	w.mustBeUnlocked("World.Flush", nil, "call it after the loop")
	queue := &w.commands
	if len(queue.pending) == 0 {
		return
	}
	for queue.next < len(queue.pending) {
		c := queue.pending[queue.next]
		queue.next++
		switch c.action {
		case actionDespawn:
			w.Despawn(c.entity)
		case actionSetParent:
			if c.parent != 0 && !w.Alive(c.parent) {
				w.Despawn(c.entity)
			} else if w.Alive(c.entity) && !w.wouldRing(c.entity, c.parent) {
				w.link(c.entity, c.parent)
			}
		case actionSpawn, actionAdd, actionRemove:
			c.owner.apply(c)
		}
	}
	queue.reset()
}

// mustBeFlushed refuses to capture a world whose state is partly in the queue.
func (w *World) mustBeFlushed(call string) {
	if len(w.commands.pending) > 0 {
		panic(fmt.Sprintf("ecs: %s with deferred changes waiting; call World.Flush first", call))
	}
}
