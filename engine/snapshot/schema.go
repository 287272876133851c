package snapshot

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
)

const (
	// maxFields bounds the numbers in one component or resource.
	maxFields = 1 << 18
	// maxFieldTextBytes bounds the path and rate that an array repeats for each element.
	maxFieldTextBytes = 1024

	// A schema of up to maxFlatFields numbers is stored flat, which programs of
	// every version read. A larger one is stored folded, as foldedVersion.
	maxFlatFields = 2048
	foldedVersion = 2
	arrayKind     = "array"
)

// schema lists what a world holds. Both lists are sorted by name. Its JSON is
// stored in replays. It is *flat* if every field is one number, and *folded* if
// an array is one field.
type schema struct {
	Version    int      `json:"version,omitempty"`
	Components []record `json:"components"`
	Resources  []record `json:"resources"`
}

// record is one component or resource.
type record struct {
	Name   string  `json:"name"`
	Fields []field `json:"fields"`
}

// field is one number or bool, such as "Seats[2].Score", or a folded array.
type field struct {
	Path string `json:"path"`
	Kind string `json:"kind"`
	// Rate is its change in a tick: a whole number, or a component's name and a path.
	Rate string `json:"rate,omitempty"`
	// An array repeats Fields Count times. They write its index as a letter, as
	// in "Seats[i].Score"; see [indexLetter].
	Count  int     `json:"count,omitempty"`
	Fields []field `json:"fields,omitempty"`

	// Its place in memory on this processor. An array's size is one element's.
	offset, size int
	// undeclared is how many of an Input's channels to leave out beneath it.
	undeclared int
}

// indexLetter stands for the index of an array that lies within depth others.
func indexLetter(depth int) string { return "[" + string(rune('i'+depth)) + "]" }

func describeAll(types []ecs.NamedType, undeclaredChannels int) ([]record, error) {
	records := make([]record, len(types))
	for i, t := range types {
		var err error
		records[i], err = describe(t.Name, t.Type, undeclaredChannels)
		if err != nil {
			return nil, err
		}
	}
	return records, nil
}

// describe returns a type's folded record, or says why it cannot cross the network.
func describe(name string, t reflect.Type, undeclaredChannels int) (record, error) {
	fields, err := appendFields([]field{}, t, field{undeclared: undeclaredChannels}, 0)
	if err == nil {
		_, err = countNumbers(fields, 0)
	}
	if err != nil {
		return record{}, fmt.Errorf("snapshot: %v (%q) cannot be networked: %w", t, name, err)
	}
	return record{name, fields}, nil
}

func appendFields(fields []field, t reflect.Type, at field, depth int) (_ []field, err error) {
	switch kind := t.Kind(); {
	case kind == reflect.Struct:
		for f := range t.Fields() {
			if f.Name == "_" {
				continue
			}
			inner := at.inside("."+f.Name, int(f.Offset))
			if rate, ok := f.Tag.Lookup("rate"); ok {
				inner.Rate = rate
			}
			if t == reflect.TypeFor[engine.Input]() && f.Name == "Channels" {
				f.Type = reflect.ArrayOf(f.Type.Len()-at.undeclared, f.Type.Elem())
			}
			fields, err = appendFields(fields, f.Type, inner, depth)
			if err != nil {
				return nil, err
			}
		}
		return fields, nil
	case kind == reflect.Array && t.Len() == 0:
		return fields, nil
	case kind == reflect.Array && t.Len() == 1:
		return appendFields(fields, t.Elem(), at.inside("[0]", 0), depth)
	case kind == reflect.Array:
		element, err := appendFields(nil, t.Elem(), at.inside(indexLetter(depth), 0), depth+1)
		if len(element) == 0 {
			return fields, err
		}
		return append(fields, field{Path: at.Path, Kind: arrayKind, Count: t.Len(), Fields: element, size: int(t.Elem().Size())}), nil
	case kindOf(portableName(kind)).bytes == 0:
		return nil, fmt.Errorf("%s is a %v; use only numbers, bools, arrays and structs of them", strings.TrimSpace("field "+at.Path), kind)
	}
	at.Kind, at.size = portableName(t.Kind()), int(t.Size())
	return append(fields, at), nil
}

// countNumbers returns how many fields these would unfold to. They may come from
// a file, so it refuses whatever would take long to unfold.
func countNumbers(fields []field, depth int) (int, error) {
	total := int64(0)
	for _, f := range fields {
		switch {
		case depth > 0 && len(f.Path)+len(f.Rate) > maxFieldTextBytes:
			return 0, fmt.Errorf("the name of a field is over the limit of %d bytes", maxFieldTextBytes)
		case f.Kind != arrayKind:
			total++
		case f.Count < 2 || len(f.Fields) == 0:
			return 0, errors.New("an array has no fields, or fewer than two elements")
		default:
			each, err := countNumbers(f.Fields, depth+1)
			if err != nil {
				return 0, err
			}
			total += int64(min(f.Count, maxFields+1)) * int64(each)
		}
		if total > maxFields {
			return 0, fmt.Errorf("it is over the limit of %d numbers", maxFields)
		}
	}
	return int(total), nil
}

// flat returns the record with each element of its arrays listed.
func (r record) flat() (record, error) {
	count, err := countNumbers(r.Fields, 0)
	if err != nil {
		return record{}, fmt.Errorf("snapshot: damaged schema: %q: %w", r.Name, err)
	}
	return record{r.Name, unfold(make([]field, 0, count), r.Fields, nil, 0)}, nil
}

// unfold appends the numbers of fields, for the given element of each array round them.
func unfold(flat, fields []field, indexes []int, offset int) []field {
	for _, f := range fields {
		if f.Kind == arrayKind {
			inner := append(indexes, 0)
			for i := range f.Count {
				inner[len(indexes)] = i
				flat = unfold(flat, f.Fields, inner, offset+i*f.size)
			}
			continue
		}
		for depth, i := range indexes {
			letter, number := indexLetter(depth), "["+strconv.Itoa(i)+"]"
			f.Path, f.Rate = strings.Replace(f.Path, letter, number, 1), strings.Replace(f.Rate, letter, number, 1)
		}
		f.offset += offset
		flat = append(flat, f)
	}
	return flat
}

// inside steps into a struct's field or an array's element. A rate that names
// another component takes the same step.
func (f field) inside(step string, offset int) field {
	f.Path = strings.TrimPrefix(f.Path+step, ".")
	f.offset += offset
	if _, err := strconv.ParseInt(f.Rate, 10, 64); f.Rate != "" && err != nil {
		f.Rate += step
	}
	return f
}

// portableName widens int and uint, whose size depends on the processor.
func portableName(kind reflect.Kind) string {
	if kind == reflect.Int || kind == reflect.Uint {
		return kind.String() + "64"
	}
	return kind.String()
}
