package tiled

import (
	"cmp"
	"path"
	"slices"
	"strconv"
)

// Properties is a list of custom properties, sorted by name.
type Properties []Property

// Property is a custom property. Its value stays text, since JSON does not say what type a class's members have.
type Property struct {
	Name, Value string
	// Dir is the folder that a path in Value starts from.
	Dir string
	// Members holds those of a class, or a list's items under the names 0, 1 and so on.
	Members Properties
	IsList  bool
}

// Find returns the property of a name, or nil.
func (p Properties) Find(name string) *Property {
	if i, found := slices.BinarySearchFunc(p, name, func(p Property, name string) int { return cmp.Compare(p.Name, name) }); found {
		return &p[i]
	}
	return nil
}

func (f *file) readProperties(owner *node) (properties Properties) {
	for list := range owner.all("properties") {
		for n := range list.all("property") {
			properties = append(properties, f.readProperty(n, n.get("name")))
		}
	}
	for n := range owner.all("item") {
		properties = append(properties, f.readProperty(n, strconv.Itoa(len(properties))))
	}
	slices.Reverse(properties) // of two with one name, the last counts
	slices.SortStableFunc(properties, func(a, b Property) int { return cmp.Compare(a.Name, b.Name) })
	return slices.CompactFunc(properties, func(a, b Property) bool { return a.Name == b.Name })
}

func (f *file) readProperty(n *node, name string) Property {
	p := Property{Name: name, Dir: path.Dir(f.name)}
	value, given := n.lookup("value")
	if !given {
		value = string(n.text) // text of several lines
	}
	kind := n.get("type")
	if kind == "class" || kind == "list" {
		p.Members, p.IsList = f.readProperties(n), kind == "list"
		return p
	}
	if value != "" && !fits(kind, value) {
		f.fail(n, "the property %.80q is %.40q, which is no %s", name, value, kind)
	}
	p.Value = value
	return p
}

func fits(kind, value string) bool {
	switch kind {
	case "int", "float", "object":
		_, err := strconv.ParseFloat(value, 64)
		return err == nil
	case "bool":
		_, err := strconv.ParseBool(value)
		return err == nil
	case "color":
		_, ok := ParseColor(value)
		return ok
	}
	return true
}
