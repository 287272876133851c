package tiled

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"io/fs"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/mullion/mullion/internal/filepaths"
)

// A reader reads one map. It keeps the first error, and gives harmless values from then on.
type reader struct {
	m   *Map
	err error

	// resolved holds the true name of each file, by the name that it was asked for by.
	resolved  map[string]string
	tilesets  map[string]*Tileset
	templates map[string]*Object
	// inShape is set while a tile's collision shape is read.
	inShape bool
	decoder cellDecoder

	elements             elementCount
	bytes, cells, blocks int64
}

// A file is the reader at work on one file.
type file struct {
	*reader
	name    string
	content []byte
	// tilesets holds the file's own, in the order of their first global IDs.
	tilesets []numberedTileset
}

// Read reads a map, with its tilesets and templates.
func Read(fsys fs.FS, name string) (*Map, error) {
	name, err := filepaths.Resolve(fsys, ".", name)
	if err != nil {
		return nil, err
	}
	r := &reader{
		m:        &Map{Name: name, Files: fsys, Tiles: []*Tile{nil}},
		resolved: map[string]string{}, tilesets: map[string]*Tileset{}, templates: map[string]*Object{},
	}
	defer r.decoder.close()
	if f, root := r.open(name, "map"); root != nil {
		f.readMap(root)
	}
	if r.err != nil {
		return nil, r.err
	}
	return r.m, nil
}

// open parses a file whose root must be of the given kind. The root is nil after an error.
func (r *reader) open(name, kind string) (*file, *node) {
	f := &file{reader: r, name: name}
	f.content, r.err = filepaths.Read(r.m.Files, name, MaxFileBytes)
	if r.err != nil {
		return f, nil
	}
	r.m.Sources = append(r.m.Sources, name)
	r.bytes += int64(len(f.content))
	root, offset, err := f.parse(kind)
	if err != nil {
		f.fail(&node{offset: offset}, "%w", err)
		return f, nil
	}
	if root.name != kind {
		f.fail(root, "this is a %.40q, and a Tiled %s is needed", root.name, kind)
		return f, nil
	}
	return f, root
}

// parse goes by the content, since .json and .xml may hold anything.
func (f *file) parse(kind string) (root *node, offset int64, err error) {
	if f.bytes > MaxTotalBytes {
		return nil, 0, fmt.Errorf("the map's files are over the limit of %d MiB together", MaxTotalBytes>>20)
	}
	f.content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), f.content)
	switch start := bytes.TrimSpace(f.content); {
	case err != nil:
		return nil, 0, err
	case len(start) == 0:
		return nil, 0, errors.New("the file is empty")
	case start[0] == '<':
		return parseXML(f.content, &f.elements)
	case start[0] == '{':
		return parseJSON(f.content, kind, &f.elements)
	case strings.HasSuffix(f.name, ".gz"):
		return nil, 0, errors.New("the file is compressed: unpack it with gunzip")
	}
	return nil, 0, errors.New("the file is neither XML nor JSON")
}

func (f *file) fail(n *node, format string, args ...any) {
	if f.err == nil {
		line := 1 + bytes.Count(f.content[:min(n.offset, int64(len(f.content)))], []byte("\n"))
		f.err = fmt.Errorf("%s:%d: %w", f.name, line, fmt.Errorf(format, args...))
	}
}

// follow returns the true name of a file that this one refers to, or "" after an error.
func (f *file) follow(n *node, written string) string {
	joined := f.join(n, written)
	if f.err != nil {
		return ""
	}
	if name, known := f.resolved[joined]; known {
		return name
	}
	name, err := filepaths.Resolve(f.m.Files, ".", joined)
	if err != nil {
		f.fail(n, "%w", err)
	} else if len(f.resolved) >= maxFiles {
		f.fail(n, "the map is over the limit of %d tilesets and templates", maxFiles)
		return ""
	}
	f.resolved[joined] = name
	return name
}

func (f *file) join(n *node, written string) string {
	name, err := filepaths.Join(path.Dir(f.name), written)
	if err != nil {
		f.fail(n, "%w", err)
	}
	return name
}

func (f *file) parseNumber(n *node, what, text string) float64 {
	number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	switch {
	case math.Abs(number) > maxNumber:
		f.fail(n, "%s is %.40q, over the limit of %d", what, text, maxNumber)
	case err != nil || math.IsNaN(number):
		f.fail(n, "%s is %.40q, which is not a number", what, text)
	default:
		return number
	}
	return 0
}

func (f *file) number(n *node, name string, fallback float64) float64 {
	if text := n.get(name); text != "" {
		return f.parseNumber(n, name, text)
	}
	return fallback
}

func (f *file) point(n *node, x, y string, fallback Point) Point {
	return Point{f.number(n, x, fallback.X), f.number(n, y, fallback.Y)}
}

// whole returns an attribute that lies from least to most, and is 0 if left out.
func (f *file) whole(n *node, name string, least, most int) int {
	number := int(f.number(n, name, 0))
	if number < least || number > most {
		f.fail(n, "the %s's %s is %d, and must be from %d to %d", n.name, name, number, least, most)
		return least
	}
	return number
}

func (f *file) flag(n *node, name string, fallback bool) bool {
	text := n.get(name)
	if text == "" {
		return fallback
	}
	on, err := strconv.ParseBool(text)
	if err != nil {
		f.fail(n, "%s is %.40q, which is neither true nor false", name, text)
	}
	return on
}

// choice returns an attribute's place among the choices, of which the first is the default.
func (f *file) choice(n *node, name string, choices ...string) int {
	text := n.get(name)
	i := slices.Index(choices, text)
	if i < 0 && text != "" {
		f.fail(n, "%s is %.40q, and must be one of %s", name, text, strings.Join(choices, ", "))
	}
	return max(i, 0)
}

func (f *file) color(n *node, name string, fallback color.NRGBA) color.NRGBA {
	text := n.get(name)
	if text == "" {
		return fallback
	}
	c, ok := ParseColor(text)
	if !ok {
		f.fail(n, "%s is %.40q, which is not a colour such as #AARRGGBB", name, text)
	}
	return c
}

// ParseColor reads RRGGBB or AARRGGBB, with or without a # before it.
func ParseColor(text string) (color.NRGBA, bool) {
	digits := strings.TrimPrefix(text, "#")
	if len(digits) == 6 {
		digits = "ff" + digits
	}
	n, err := strconv.ParseUint(digits, 16, 32)
	return color.NRGBA{R: uint8(n >> 16), G: uint8(n >> 8), B: uint8(n), A: uint8(n >> 24)}, err == nil && len(digits) == 8
}
