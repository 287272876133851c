package snapshot

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/internal/plain"
)

// site is where a field lies in this processor's memory. That of a list is its length's.
type site struct {
	kind         kind
	offset, size int
	// strides has the bytes from one cell to the next, for each folded array round the field.
	strides []int
}

// bind finds each record among a world's types, and returns its layout. Both
// lists are sorted by name.
func bind(records []record, types []ecs.NamedType) ([]layout, error) {
	layouts := make([]layout, len(records))
	next := 0
	for i, r := range records {
		for next < len(types) && types[next].Name != r.Name {
			next++
		}
		if next == len(types) {
			return nil, fmt.Errorf("%q is no longer registered", r.Name)
		}
		var err error
		layouts[i], err = newLayout(r, plain.ShapeOf(types[next].Type))
		if err != nil {
			return nil, err
		}
		layouts[i].inWorld = next
		next++
	}
	return layouts, nil
}

// newLayout finds each field of wanted in a type, which may have gained fields,
// cells or capacity since wanted was recorded.
func newLayout(wanted record, shape *plain.Shape) (layout, error) {
	count, err := countNumbers(wanted.Fields, 0)
	if err != nil {
		return layout{}, fmt.Errorf("snapshot: damaged schema: %q: %w", wanted.Name, err)
	}
	if err := shape.CheckPlain(); err != nil {
		return layout{}, fmt.Errorf("snapshot: %v (%q) cannot be networked: %w", shape.Type, wanted.Name, err)
	}
	if err := locate(wanted.Fields, shape, nil); err != nil {
		return layout{}, fmt.Errorf("%q %w", wanted.Name, err)
	}
	l := layout{name: wanted.Name, memoryBytes: shape.Size, lanes: make([]lane, 0, count)}
	taken := make([]bool, shape.Size)
	for _, n := range wanted.numbers() {
		offset := n.site.offset
		for depth, i := range n.indexes {
			offset += i * n.site.strides[depth]
		}
		if taken[offset] {
			return layout{}, fmt.Errorf("snapshot: damaged schema: %q has the field %q twice", wanted.Name, n.indexed(n.Path))
		}
		taken[offset] = true
		l.add(n.site.kind, offset, n.site.size)
	}
	l.groupSpans()
	return l, nil
}

// locate sets the site of each field. last has the highest index of each array round them.
func locate(fields []field, root *plain.Shape, last []int) error {
	for i := range fields {
		f := &fields[i]
		if f.Kind != arrayKind {
			var kind string
			f.site, kind = find(root, f.Path, last)
			if kind == "" || kind != f.Kind {
				return fmt.Errorf("no longer has the field %q of type %q", number{f, last}.indexed(f.Path), f.Kind)
			}
		}
		if f.repeats() {
			if err := locate(f.Fields, root, append(last, f.Count-1)); err != nil {
				return err
			}
		}
	}
	return nil
}

// find follows a path into a type. It returns the kind that a schema would give
// the field, or "" if there is none, or an array on the way is too short.
func find(s *plain.Shape, path string, last []int) (at site, kind string) {
	at.strides = make([]int, len(last))
	if path != "" && path[0] != '[' {
		path = "." + path
	}
	for path != "" && s != nil {
		end := 1 + strings.IndexAny(path[1:]+".", ".[")
		s, path = at.step(s, path[:end], last), path[end:]
	}
	switch {
	case s == nil || s.Kind == plain.Struct || s.Kind == plain.Array:
		return site{}, ""
	case s.Kind == plain.List:
		at.kind, at.size = kindOf("uint32"), 4
		return at, listKind
	case s.Kind == plain.Text:
		at.kind, at.size = kindOf("uint32"), 4
		return at, textKind
	}
	kind = portableName(s.Type.Kind())
	at.kind, at.size = kindOf(kind), s.Size
	return at, kind
}

// step moves into the part of s that ".Name", "[3]" or "[i]" stands for, and returns it, or nil.
func (at *site) step(s *plain.Shape, step string, last []int) *plain.Shape {
	if name, ok := strings.CutPrefix(step, "."); ok {
		i := slices.IndexFunc(s.Fields, func(f plain.Field) bool { return f.Name == name })
		if i < 0 {
			return nil
		}
		at.offset += s.Fields[i].Offset
		return s.Fields[i].Shape
	}
	at.offset += s.CellsOffset
	for depth, highest := range last {
		if step == indexLetter(depth) && highest < s.Count {
			at.strides[depth] += s.Item.Size
			return s.Item
		}
	}
	i, err := strconv.Atoi(strings.Trim(step, "[]"))
	if err != nil || i < 0 || i >= s.Count {
		return nil
	}
	at.offset += i * s.Item.Size
	return s.Item
}

// linkRates resolves the rate tags of one record against all components.
func (l *layout) linkRates(own record, components []record, layouts []layout) error {
	rates, lanesOf := map[string]*rate{}, map[int]map[string]int{}
	for i, n := range own.numbers() {
		if n.Rate == "" {
			continue
		}
		tag := n.indexed(n.Rate)
		if constant, err := strconv.ParseInt(tag, 10, 32); err == nil {
			if rates[tag] == nil {
				rates[tag] = &rate{constant: constant, component: -1}
			}
			l.lanes[i].rate = rates[tag]
			continue
		}
		// A rate whose component the game does not use is no fault: Position
		// works without Velocity. Names are sorted, so the last match is the longest.
		for c, source := range slices.Backward(components) {
			path, ok := strings.CutPrefix(tag, source.Name)
			if !ok || path != "" && path[0] != '.' && path[0] != '[' {
				continue
			}
			if lanesOf[c] == nil {
				lanesOf[c] = source.lanesByPath()
			}
			j, found := lanesOf[c][strings.TrimPrefix(path, ".")]
			if !found || layouts[c].lanes[j].float != l.lanes[i].float {
				return fmt.Errorf("snapshot: %q, field %s: the tag rate:%q must name a field of %q, and both must be floats or both integers",
					own.Name, n.indexed(n.Path), tag, source.Name)
			}
			l.lanes[i].rate = &rate{component: c, source: layouts[c].lanes[j]}
			break
		}
	}
	l.groupLanes()
	return nil
}

func (r record) lanesByPath() map[string]int {
	lanes := map[string]int{}
	for i, n := range r.numbers() {
		lanes[n.indexed(n.Path)] = i
	}
	return lanes
}
