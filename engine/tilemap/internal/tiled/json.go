package tiled

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// A value is a piece of JSON.
type value struct {
	// key is the value's name in the object that holds it.
	key string
	// kind is the type of a property that would hold it: string, int, float, bool, class or list. Null has none.
	kind    string
	text    string
	members []*value
	offset  int64
}

// nothing is the member that an object lacks.
func nothing() *value { return &value{} }

func (v *value) member(key string) *value {
	for _, m := range v.members {
		if m.key == key {
			return m
		}
	}
	return nothing()
}

type jsonParser struct {
	*json.Decoder
	count *elementCount
}

// parseJSON is [parseXML] for JSON. The root's name is what the file says that it is, or else the one expected.
func parseJSON(content []byte, expected string, count *elementCount) (*node, int64, error) {
	p := jsonParser{json.NewDecoder(bytes.NewReader(content)), count}
	p.UseNumber()
	root, err := p.parse("", 0, false)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, int64(len(content)), errors.New("damaged JSON: it ends too soon")
	} else if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		err = fmt.Errorf("damaged JSON: %w", syntax)
	}
	if err != nil {
		return nil, p.InputOffset(), err
	}
	if kind := root.member("type").text; kind != "" {
		expected = kind
	}
	return translate(expected, root), 0, nil
}

// parse reads one value. Outside properties, whose keys are the user's, "data" is kept as the text that it is.
func (p jsonParser) parse(key string, depth int, inProperties bool) (*value, error) {
	v := &value{key: key, offset: p.InputOffset()}
	if key == "data" && !inProperties {
		return v, p.parseCells(v)
	}
	token, err := p.Token()
	if err != nil {
		return nil, err
	}
	switch token := token.(type) {
	case string:
		v.kind, v.text = "string", token
	case bool:
		v.kind, v.text = "bool", strconv.FormatBool(token)
	case json.Number:
		v.kind, v.text = "float", token.String()
	case json.Delim:
		v.kind = "class"
		if token == '[' {
			v.kind = "list"
		}
		err = p.parseMembers(v, depth, inProperties || strings.HasSuffix(key, "properties") || strings.HasSuffix(key, "propertytypes"))
	}
	return v, err
}

func (p jsonParser) parseMembers(v *value, depth int, inProperties bool) error {
	if err := p.count.add(depth); err != nil {
		return err
	}
	for p.More() {
		var key string
		if v.kind == "class" {
			token, err := p.Token()
			if err != nil {
				return err
			}
			key, _ = token.(string)
		}
		member, err := p.parse(key, depth+1, inProperties)
		if err == nil && v.kind == "list" && member.kind != "class" && member.kind != "list" {
			err = p.count.add(depth)
		}
		if err != nil {
			return err
		}
		v.members = append(v.members, member)
	}
	_, err := p.Token()
	return err
}

func (p jsonParser) parseCells(v *value) error {
	var raw json.RawMessage
	if err := p.Decode(&raw); err != nil {
		return err
	}
	v.kind = "cells"
	if raw[0] == '"' {
		return json.Unmarshal(raw, &v.text)
	}
	v.text = string(bytes.Trim(raw, "[]"))
	return nil
}

// translate returns the element of TMX that says what a JSON object says.
func translate(name string, v *value) *node {
	n := &node{name: name, offset: v.offset}
	for _, m := range v.members {
		if m.kind == "string" || m.kind == "float" || m.kind == "bool" {
			n.set(m.key, m.text)
		}
	}
	add := func(child *node) { n.children = append(n.children, child) }
	for _, m := range v.members {
		switch m.key {
		case "layers", "tilesets", "objects", "frames":
			for _, entry := range m.members {
				add(translate(entryName(m.key, entry), entry))
			}
		case "tileset", "object", "objectgroup", "tileoffset", "grid":
			add(translate(m.key, m))
		case "animation":
			add(translate(m.key, &value{members: []*value{{key: "frames", members: m.members}}}))
		case "ellipse", "point", "capsule":
			if m.text == "true" {
				add(&node{name: m.key})
			}
		case "polygon", "polyline":
			add(translatePoints(m))
		case "text":
			text := translate(m.key, m)
			text.text = []byte(m.member("text").text)
			add(text)
		}
	}
	if image := v.member("image"); image.text != "" {
		add(&node{name: "image", offset: image.offset, attributes: []attribute{
			{"source", image.text}, {"trans", n.get("transparentcolor")}, {"width", n.get("imagewidth")}, {"height", n.get("imageheight")},
		}})
	}
	if properties := v.member("properties"); len(properties.members) > 0 {
		add(translateProperties(properties, v.member("propertytypes")))
	}
	switch name {
	case "layer":
		add(translateCells(n, v))
	case "tileset":
		n.children = append(n.children, translateTiles(v)...)
	}
	return n
}

func entryName(list string, entry *value) string {
	if list != "layers" {
		return strings.TrimSuffix(list, "s")
	}
	return strings.TrimPrefix(entry.member("type").text, "tile")
}

func translatePoints(v *value) *node {
	var points strings.Builder
	for _, point := range v.members {
		fmt.Fprintf(&points, "%s,%s ", point.member("x").text, point.member("y").text)
	}
	return &node{name: v.key, offset: v.offset, attributes: []attribute{{"points", points.String()}}}
}

func translateCells(layer *node, v *value) *node {
	cells := v.member("data")
	data := &node{name: "data", offset: max(cells.offset, v.offset), text: []byte(cells.text)}
	data.set("encoding", layer.get("encoding"))
	data.set("compression", layer.get("compression"))
	for _, m := range v.member("chunks").members {
		chunk := translate("chunk", m)
		chunk.text = []byte(m.member("data").text)
		data.children = append(data.children, chunk)
	}
	return data
}

// translateTiles also takes the form before Tiled 1.2, in which tiles and their properties are objects keyed by ID.
func translateTiles(tileset *value) (tiles []*node) {
	for _, m := range tileset.member("tiles").members {
		tile := translate("tile", m)
		tile.set("id", m.key)
		tiles = append(tiles, tile)
	}
	types := byKey(tileset.member("tilepropertytypes"))
	for _, m := range tileset.member("tileproperties").members {
		tiles = append(tiles, &node{
			name: "tile", offset: m.offset, attributes: []attribute{{"id", m.key}}, children: []*node{translateProperties(m, types(m.key))},
		})
	}
	return tiles
}

// byKey returns [value.member], in constant time.
func byKey(v *value) func(key string) *value {
	members := make(map[string]*value, len(v.members))
	for _, m := range v.members {
		members[m.key] = m
	}
	return func(key string) *value {
		if m := members[key]; m != nil {
			return m
		}
		return nothing()
	}
}

// translateProperties takes a list of properties, or an object of plain values as classes and old files have.
func translateProperties(v, types *value) *node {
	n := &node{name: "properties"}
	typeOf := byKey(types)
	for _, m := range v.members {
		if v.kind == "list" {
			n.children = append(n.children, translateProperty(m.member("name").text, m.member("type").text, m.member("value")))
		} else {
			n.children = append(n.children, translateProperty(m.key, typeOf(m.key).text, m))
		}
	}
	return n
}

func translateProperty(name, kind string, v *value) *node {
	if kind == "" {
		kind = v.kind
	}
	n := &node{name: "property", offset: v.offset, attributes: []attribute{{"name", name}, {"type", kind}, {"value", v.text}}}
	switch v.kind {
	case "class":
		n.children = []*node{translateProperties(v, nothing())}
	case "list":
		for _, m := range v.members {
			item := translateProperty("", m.member("type").text, m.member("value"))
			item.name = "item"
			n.children = append(n.children, item)
		}
	}
	return n
}
