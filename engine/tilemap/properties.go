package tilemap

import (
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/tilemap/internal/tiled"
	"github.com/mullion/mullion/internal/filepaths"
)

// Properties holds custom properties. Each method returns its fallback if the property is not set, or cannot be
// read as that type. Tiled does not save the defaults of a class in a map, so give them as the fallbacks.
type Properties struct {
	// lists holds an object's own, its template's and its tile's. The first to have a name counts.
	lists [3]tiled.Properties
}

func inherit(lists ...tiled.Properties) (p Properties) {
	copy(p.lists[:], lists)
	return p
}

func (p Properties) find(name string) *tiled.Property {
	for _, list := range p.lists {
		if found := list.Find(name); found != nil {
			return found
		}
	}
	return nil
}

// Names returns the names of the properties that are set, sorted.
func (p Properties) Names() (names []string) {
	for _, list := range p.lists {
		for _, property := range list {
			names = append(names, property.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Text returns a property of any plain type as it is written.
func (p Properties) Text(name, fallback string) string {
	if found := p.find(name); found != nil {
		return found.Value
	}
	return fallback
}

func (p Properties) number(name string) (float64, bool) {
	text := p.Text(name, "")
	if text == "" { // a failed parse would allocate
		return 0, false
	}
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil
}

// Int returns a whole number of 32 bits, or the ID of the object that the property refers to.
func (p Properties) Int(name string, fallback int) int {
	if number, ok := p.number(name); ok && number == math.Trunc(number) && number >= math.MinInt32 && number <= math.MaxInt32 {
		return int(number)
	}
	return fallback
}

// Num returns a number.
func (p Properties) Num(name string, fallback fixed.Num) fixed.Num {
	if number, ok := p.number(name); ok {
		return fixed.FromFloat(number)
	}
	return fallback
}

// Bool returns a switch.
func (p Properties) Bool(name string, fallback bool) bool {
	if on, err := strconv.ParseBool(p.Text(name, strconv.FormatBool(fallback))); err == nil {
		return on
	}
	return fallback
}

// Color returns a colour.
func (p Properties) Color(name string, fallback color.NRGBA) color.NRGBA {
	if c, ok := tiled.ParseColor(p.Text(name, "")); ok {
		return c
	}
	return fallback
}

// File returns a path from the top of the map's file system, or the fallback for one that leaves it. The file need
// not exist, and is not packed with the map.
func (p Properties) File(name, fallback string) string {
	if found := p.find(name); found != nil && found.Value != "" {
		if joined, err := filepaths.Join(found.Dir, found.Value); err == nil {
			return joined
		}
	}
	return fallback
}

// Members returns the members of a class, each inherited by itself, or a list's items under the names "0", "1" and so on.
func (p Properties) Members(name string) (members Properties) {
	for i, list := range p.lists {
		if found := list.Find(name); found != nil {
			members.lists[i] = found.Members
			if found.IsList {
				break
			}
		}
	}
	return members
}
