package ecs

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/mullion/mullion/ecs/internal/memory"
)

// readFamilies gathers the links of an image whose slots have been checked.
func (im *importer) readFamilies(img *Image, component int, l *memory.Layout) error {
	im.linked = im.linked[:0]
	for _, t := range img.Tables {
		i := slices.Index(t.Components, component)
		if i < 0 {
			continue
		}
		if err := checkValues(l, t.Columns[i], len(t.Entities)); err != nil {
			return err
		}
		if len(im.linked) == 0 {
			im.families = resized(im.families, len(img.Generations))
			im.linked = resized(im.linked, len(img.Generations))
			clear(im.linked)
		}
		for row, e := range t.Entities {
			im.linked[e.Index()] = e
			copy(l.Bytes(unsafe.Pointer(&im.families[e.Index()]), 1), t.Columns[i][row*int(l.Size):])
		}
	}
	return nil
}

func (im *importer) family(e Entity) *family {
	if i := uint64(e.Index()); e != 0 && i < uint64(len(im.linked)) && im.linked[i] == e {
		return &im.families[i]
	}
	return nil
}

// checkFamilies checks that the links form trees. Despawning trusts them, and
// would crash on a dangling one or spin on a ring.
func (im *importer) checkFamilies() error {
	for _, e := range im.linked {
		if e != 0 && !im.agreesWithRelatives(e) {
			return fmt.Errorf("the parent links of entity %v disagree with its relatives'", e)
		}
	}
	reached := im.claimed
	clear(reached)
	for _, e := range im.linked {
		if e != 0 && im.family(e).Parent == 0 {
			im.markTree(e, reached)
		}
	}
	for i, e := range im.linked {
		if e != 0 && !reached[i] {
			return fmt.Errorf("entity %v is in a ring of parents, or missing from its parent's children", e)
		}
	}
	return nil
}

func (im *importer) agreesWithRelatives(e Entity) bool {
	f := im.family(e)
	if child := im.family(f.FirstChild); f.FirstChild != 0 && (child == nil || child.Parent != e) {
		return false
	}
	if f.Parent == 0 {
		return f.Previous == 0 && f.Next == 0
	}
	// With this true of every child, Next is one-to-one, so siblings form circles.
	next := im.family(f.Next)
	return next != nil && next.Previous == e && next.Parent == f.Parent
}

func (im *importer) markTree(root Entity, reached []bool) {
	for e := root; ; {
		reached[e.Index()] = true
		f := im.family(e)
		if f.FirstChild != 0 {
			e = f.FirstChild
			continue
		}
		for e != root && f.Next == im.family(f.Parent).FirstChild {
			e = f.Parent
			f = im.family(e)
		}
		if e == root {
			return
		}
		e = f.Next
	}
}
