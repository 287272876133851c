package ecs

import (
	"errors"
	"fmt"
	"iter"
)

const (
	familyName = "ecs.Family"
	familyID   = 0 // NewWorld registers it first
)

// family links an entity into a tree. It is an ordinary component, so whatever
// saves or sends a world carries the tree too. Siblings form a circle: the first
// child's Previous is the last.
type family struct {
	Parent, FirstChild, Previous, Next Entity
}

// ErrRing is the error of making an entity its own ancestor.
var ErrRing = errors.New("an entity cannot be its own ancestor")

// family returns the links of e, or nil.
func (w *World) family(e Entity) *family {
	links := Accessor[family]{world: w, component: w.components[familyID]}
	return links.Get(e)
}

// SetParent makes child the last child of parent, to be despawned with it. A
// zero parent detaches the child. It fails, and changes nothing, if either is
// dead or if the link would close a ring ([ErrRing]).
//
// A first link adds a component to both entities, so SetParent panics inside a
// loop; use [Commands.SetParent] there.
func (w *World) SetParent(child, parent Entity) error {
	w.mustBeUnlocked("World.SetParent", nil, "use w.Commands().SetParent")
	switch {
	case !w.Alive(child):
		return fmt.Errorf("ecs: child %v is not alive", child)
	case parent != 0 && !w.Alive(parent):
		return fmt.Errorf("ecs: parent %v is not alive", parent)
	case w.wouldRing(child, parent):
		return fmt.Errorf("ecs: making %v the parent of %v: %w", parent, child, ErrRing)
	}
	w.link(child, parent)
	return nil
}

// Parent returns the parent of e, or zero if it has none.
func (w *World) Parent(e Entity) Entity {
	if f := w.family(e); f != nil {
		return f.Parent
	}
	return 0
}

// Children loops over the children of e, in the order they were linked. As in
// any loop, changes must be deferred.
func (w *World) Children(e Entity) iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		first := w.firstChild(e)
		if first == 0 {
			return
		}
		w.loops.Add(1)
		defer w.loops.Add(-1)
		for child := first; yield(child); {
			child = w.family(child).Next
			if child == first {
				return
			}
		}
	}
}

func (w *World) firstChild(e Entity) Entity {
	if f := w.family(e); f != nil {
		return f.FirstChild
	}
	return 0
}

// wouldRing reports whether parent is child or one of its descendants. It climbs
// from parent for no more steps than child has descendants, so a link costs the
// lesser of one's depth and the other's size.
func (w *World) wouldRing(child, parent Entity) bool {
	if w.firstChild(child) == 0 {
		return child == parent
	}
	for counted := child; counted != 0 && parent != 0; counted = w.nextInTree(counted, child) {
		if parent == child {
			return true
		}
		parent = w.Parent(parent)
	}
	return false
}

// nextInTree returns what follows e in a walk of root's tree, parents first, or zero.
func (w *World) nextInTree(e, root Entity) Entity {
	if child := w.firstChild(e); child != 0 {
		return child
	}
	for e != root {
		f := w.family(e)
		if f.Next != w.firstChild(f.Parent) {
			return f.Next
		}
		e = f.Parent
	}
	return 0
}

func (w *World) link(child, parent Entity) {
	w.unlink(child)
	if parent == 0 {
		return
	}
	w.addFamily(parent)
	w.addFamily(child)
	p, c := w.family(parent), w.family(child)
	c.Parent = parent
	if p.FirstChild == 0 {
		p.FirstChild, c.Previous, c.Next = child, child, child
		return
	}
	first := w.family(p.FirstChild)
	c.Previous, c.Next = first.Previous, p.FirstChild
	w.family(first.Previous).Next = child
	first.Previous = child
}

func (w *World) addFamily(e Entity) {
	if w.family(e) == nil {
		r := w.find(e)
		w.move(e, r, w.edge(w.components[familyID], r.table))
		*w.family(e) = family{}
	}
}

func (w *World) unlink(child Entity) {
	c := w.family(child)
	if c == nil || c.Parent == 0 {
		return
	}
	if p := w.family(c.Parent); c.Next == child {
		p.FirstChild = 0
	} else if p.FirstChild == child {
		p.FirstChild = c.Next
	}
	w.family(c.Previous).Next = c.Next
	w.family(c.Next).Previous = c.Previous
	c.Parent, c.Previous, c.Next = 0, 0, 0
}

// despawnTree despawns root after its descendants, and tells observers. It
// follows the links instead of recursing, since a chain may be of any length.
func (w *World) despawnTree(root Entity) {
	for e := root; ; {
		if child := w.firstChild(e); child != 0 {
			e = child
			continue
		}
		at := *w.find(e)
		t := w.tables[at.table]
		for _, c := range t.components {
			w.notify(c.removing, c, t, int(at.row), 1)
		}
		parent := w.Parent(e)
		w.unlink(e)
		w.release(e, w.find(e))
		w.removeRow(t, at.row)
		if e == root {
			return
		}
		e = parent
	}
}
