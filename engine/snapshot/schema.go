package snapshot

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/mullion/mullion/ecs"
)

// maxFields bounds the numbers in one component or resource.
const maxFields = 1 << 18

// schema lists what a world holds, down to single numbers. Both lists are
// sorted by name. Its JSON is stored in replays.
type schema struct {
	Components []record `json:"components"`
	Resources  []record `json:"resources"`
}

// record is one component or resource.
type record struct {
	Name   string  `json:"name"`
	Fields []field `json:"fields"`
}

// field is one number or bool, such as "Seats[2].Score".
type field struct {
	Path string `json:"path"`
	Kind string `json:"kind"`
	// Rate is its change in a tick: a whole number, or a component's name and a path.
	Rate string `json:"rate,omitempty"`

	// Its place in memory on this processor.
	offset, size int
}

func describeAll(types []ecs.NamedType) ([]record, error) {
	records := make([]record, len(types))
	for i, t := range types {
		var err error
		records[i], err = describe(t.Name, t.Type)
		if err != nil {
			return nil, err
		}
	}
	return records, nil
}

// describe flattens a type, or says why it cannot cross the network.
func describe(name string, t reflect.Type) (record, error) {
	r := record{Name: name, Fields: []field{}}
	if err := r.flatten(t, field{}); err != nil {
		return record{}, fmt.Errorf("snapshot: %v (%q) cannot be networked: %w", t, name, err)
	}
	return r, nil
}

func (r *record) flatten(t reflect.Type, at field) error {
	switch kind := t.Kind(); {
	case kind == reflect.Struct:
		for i := range t.NumField() {
			f := t.Field(i)
			if f.Name == "_" {
				continue
			}
			inner := at.inside("."+f.Name, int(f.Offset))
			if rate, ok := f.Tag.Lookup("rate"); ok {
				inner.Rate = rate
			}
			if err := r.flatten(f.Type, inner); err != nil {
				return err
			}
		}
	case kind == reflect.Array:
		for i := range t.Len() {
			if err := r.flatten(t.Elem(), at.inside("["+strconv.Itoa(i)+"]", i*int(t.Elem().Size()))); err != nil {
				return err
			}
		}
	case kindOf(portableName(kind)).bytes == 0:
		return fmt.Errorf("%s is a %v; use only numbers, bools, arrays and structs of them", strings.TrimSpace("field "+at.Path), kind)
	case len(r.Fields) == maxFields:
		return fmt.Errorf("it is over the limit of %d numbers", maxFields)
	default:
		at.Kind, at.size = portableName(kind), int(t.Size())
		r.Fields = append(r.Fields, at)
	}
	return nil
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
