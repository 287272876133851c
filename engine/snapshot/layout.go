package snapshot

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/mullion/mullion/ecs"
)

// layout converts one record between this processor's memory and packed rows,
// which are the same everywhere.
type layout struct {
	name string
	// inWorld is its index among the world's components, or resources.
	inWorld int
	lanes   []lane
	spans   []span
	// memoryBytes and packedBytes are the sizes of one value.
	memoryBytes, packedBytes int
}

// span is a stretch of bytes that memory and a packed row share.
type span struct {
	memory, packed, size int
	// widened marks an int or uint on a 32-bit processor.
	widened, signed bool
}

// bind finds each record among a world's types, and returns its layout and its
// flat form. Both lists are sorted by name.
func bind(records []record, types []ecs.NamedType) (layouts []layout, flat []record, err error) {
	layouts, flat = make([]layout, len(records)), make([]record, len(records))
	next := 0
	for i, r := range records {
		for next < len(types) && types[next].Name != r.Name {
			next++
		}
		if next == len(types) {
			return nil, nil, fmt.Errorf("%q is no longer registered", r.Name)
		}
		flat[i], err = r.flat()
		if err != nil {
			return nil, nil, err
		}
		layouts[i], err = newLayout(flat[i], types[next].Type)
		if err != nil {
			return nil, nil, err
		}
		layouts[i].inWorld = next
		next++
	}
	return layouts, flat, nil
}

// newLayout finds each field of wanted in the type t, which may have gained
// other fields since wanted was recorded.
func newLayout(wanted record, t reflect.Type) (layout, error) {
	present, err := describe(wanted.Name, t, 0)
	if err == nil {
		present, err = present.flat()
	}
	if err != nil {
		return layout{}, err
	}
	unused := present.byPath()
	l := layout{name: wanted.Name, memoryBytes: int(t.Size()), lanes: make([]lane, 0, len(wanted.Fields))}
	for _, f := range wanted.Fields {
		here, ok := unused[f.Path]
		if !ok || present.Fields[here].Kind != f.Kind {
			return layout{}, fmt.Errorf("%q no longer has the field %q of type %q", wanted.Name, f.Path, f.Kind)
		}
		delete(unused, f.Path)
		l.add(present.Fields[here])
	}
	return l, nil
}

// byPath returns the index of each field of a flat record.
func (r record) byPath() map[string]int {
	indexes := make(map[string]int, len(r.Fields))
	for i, f := range r.Fields {
		indexes[f.Path] = i
	}
	return indexes
}

func (l *layout) add(f field) {
	k := kindOf(f.Kind)
	next := span{memory: f.offset, packed: l.packedBytes, size: f.size, widened: f.size < int(k.bytes), signed: k.signed}
	l.lanes = append(l.lanes, lane{kind: k, offset: int32(l.packedBytes)})
	l.packedBytes += int(k.bytes)
	if n := len(l.spans); n > 0 && !next.widened {
		if last := &l.spans[n-1]; !last.widened && last.memory+last.size == next.memory {
			last.size += next.size
			return
		}
	}
	l.spans = append(l.spans, next)
}

// dense reports whether memory is already packed.
func (l *layout) dense() bool {
	return len(l.spans) == 1 && l.spans[0].size == l.memoryBytes && l.packedBytes == l.memoryBytes
}

// pack overwrites dst with the packed form of the rows in memory.
func (l *layout) pack(dst, memory []byte, rows int) []byte {
	if l.dense() {
		return append(dst[:0], memory...)
	}
	dst = resize(dst, rows*l.packedBytes)
	for _, s := range l.spans {
		from, to := s.memory, s.packed
		for range rows {
			copy(dst[to:to+s.size], memory[from:])
			if s.widened {
				var high byte
				if s.signed {
					high = byte(int8(dst[to+3]) >> 7)
				}
				dst[to+4], dst[to+5], dst[to+6], dst[to+7] = high, high, high, high
			}
			from, to = from+l.memoryBytes, to+l.packedBytes
		}
	}
	return dst
}

// unpack is the reverse of pack. Fields that are not in the layout become zero.
func (l *layout) unpack(dst, packed []byte, rows int) []byte {
	if l.dense() {
		return append(dst[:0], packed...)
	}
	dst = resize(dst, rows*l.memoryBytes)
	clear(dst)
	for _, s := range l.spans {
		for row := range rows {
			copy(dst[row*l.memoryBytes+s.memory:][:s.size], packed[row*l.packedBytes+s.packed:])
		}
	}
	return dst
}

// linkRates resolves the rate tags of one record against all components.
func (l *layout) linkRates(own record, components []record, layouts []layout) error {
	fieldsOf := map[int]map[string]int{}
	for i, f := range own.Fields {
		if f.Rate == "" {
			continue
		}
		if n, err := strconv.ParseInt(f.Rate, 10, 32); err == nil {
			l.lanes[i].rate = &rate{constant: n, component: -1}
			continue
		}
		// A rate whose component the game does not use is no fault: Position
		// works without Velocity. Names are sorted, so the last match is the longest.
		for c, source := range slices.Backward(components) {
			path, ok := strings.CutPrefix(f.Rate, source.Name)
			if !ok || path != "" && path[0] != '.' && path[0] != '[' {
				continue
			}
			if fieldsOf[c] == nil {
				fieldsOf[c] = source.byPath()
			}
			j, found := fieldsOf[c][strings.TrimPrefix(path, ".")]
			if !found || layouts[c].lanes[j].float != l.lanes[i].float {
				return fmt.Errorf("snapshot: %q, field %s: the tag rate:%q must name a field of %q, and both must be floats or both integers",
					own.Name, f.Path, f.Rate, source.Name)
			}
			l.lanes[i].rate = &rate{component: c, source: layouts[c].lanes[j]}
			break
		}
	}
	return nil
}

// resize sets the length of s. Elements that come back into view keep what
// they held, so that nested buffers are reused.
func resize[T any](s []T, n int) []T {
	if n > cap(s) {
		s = slices.Grow(s[:cap(s)], n-cap(s))
	}
	return s[:n]
}
