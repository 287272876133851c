package snapshot

import (
	"fmt"
	"slices"
	"strconv"
)

// Difference is one way in which two snapshots disagree.
type Difference struct {
	// Slot is the entity's index, or -1 if no one entity is concerned.
	Slot int
	// Name is the component or resource, and Field the path within it. Either
	// can be empty.
	Name, Field string
	// A and B describe what each snapshot has there.
	A, B string
}

// String reads like "entity 7, motion.Position.X: 12 against 13".
func (d Difference) String() string {
	where := d.Name
	if d.Field != "" {
		where += "." + d.Field
	}
	switch {
	case d.Slot >= 0 && where != "":
		where = fmt.Sprintf("entity %d, %s", d.Slot, where)
	case d.Slot >= 0:
		where = fmt.Sprintf("entity %d", d.Slot)
	case where == "":
		where = "entities"
	}
	return fmt.Sprintf("%s: %s against %s", where, d.A, d.B)
}

// Diff returns the first difference between two snapshots, looking at entities
// by slot, then resources, then order. It returns false if they are equal.
func (c *Codec) Diff(a, b *Snapshot) (Difference, bool) {
	inA, inB := a.locate(nil), b.locate(nil)
	for slot := range max(len(inA), len(inB)) {
		if lifeA, lifeB := a.life(inA, slot), b.life(inB, slot); lifeA != lifeB {
			return Difference{Slot: slot, A: lifeA, B: lifeB}, true
		}
		for i := range c.components {
			valueA, valueB := inA[slot].value(i, c.components), inB[slot].value(i, c.components)
			if hasA, hasB := inA[slot].has(i), inB[slot].has(i); hasA != hasB {
				presence := map[bool]string{true: "present", false: "absent"}
				return Difference{Slot: slot, Name: c.components[i].name, A: presence[hasA], B: presence[hasB]}, true
			} else if d, found := c.components[i].diff(valueA, valueB, c.schema.Components[i]); found {
				d.Slot = slot
				return d, true
			}
		}
	}
	for i := range min(len(a.resources), len(b.resources)) {
		if d, found := c.resources[i].diff(a.resources[i], b.resources[i], c.schema.Resources[i]); found {
			return d, true
		}
	}
	sameOrder := slices.EqualFunc(a.tables, b.tables, func(x, y table) bool { return slices.Equal(x.slots, y.slots) })
	if !sameOrder || !slices.Equal(a.free, b.free) {
		return Difference{Slot: -1, A: "one order", B: "another"}, true
	}
	return Difference{}, false
}

func (p place) has(component int) bool {
	return p.table != nil && slices.Contains(p.table.components, component)
}

func (s *Snapshot) life(places []place, slot int) string {
	switch {
	case slot >= len(places):
		return "never spawned"
	case places[slot].table == nil:
		return fmt.Sprintf("dead (generation %d)", s.generations[slot])
	}
	return fmt.Sprintf("alive (generation %d)", s.generations[slot])
}

func (l *layout) diff(a, b []byte, names record) (Difference, bool) {
	if slices.Equal(a, b) {
		return Difference{}, false
	}
	for i, n := range names.numbers() {
		if !l.differs(a, b, i, n.field) {
			continue
		}
		return Difference{Slot: -1, Name: l.name, Field: n.indexed(n.Path), A: l.describe(a, i, n.field), B: l.describe(b, i, n.field)}, true
	}
	return Difference{}, false
}

// differs compares the i'th number of two rows or, if that is a text's length, the whole text.
func (l *layout) differs(a, b []byte, i int, f *field) bool {
	lane := &l.lanes[i]
	return lane.load(a) != lane.load(b) || f.Kind == textKind && !slices.Equal(lane.text(a, f.Count), lane.text(b, f.Count))
}

func (l *layout) describe(row []byte, i int, f *field) string {
	lane := &l.lanes[i]
	switch f.Kind {
	case listKind:
		return fmt.Sprint("length ", lane.load(row))
	case textKind:
		return strconv.Quote(string(lane.text(row, f.Count)))
	}
	return lane.format(lane.load(row))
}

// text returns the bytes in use of the text whose length is in this lane.
func (l *lane) text(row []byte, capacity int) []byte {
	cells := row[l.offset+int32(l.bytes):]
	return cells[:min(l.load(row), uint64(capacity), uint64(len(cells)))]
}
