// Package pixelfont makes a TrueType pixel font of 8 pixels to an em, each letter an em wide, for tests and an example.
package pixelfont

import (
	_ "embed"
	"encoding/binary"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Pixels is the size that the font is designed at.
const Pixels = 8

// unit is a pixel in the font's units, and capitalRows the height of a capital.
const unit, capitalRows = 128, 7

// letters has a line for each character: the character, then its rows from the top of a capital down.
//
//go:embed letters.txt
var letters string

type dot struct{ x, y int }

// dots returns the pixels of rows that start at a height. Two of the five columns are doubled, to make seven.
func dots(rows []string, top int) (dots []dot) {
	for i, row := range rows {
		for x, column := range [...]int{0, 1, 1, 2, 3, 3, 4} {
			if row[column] == '#' {
				dots = append(dots, dot{x, top - 1 - i})
			}
		}
	}
	return dots
}

func shapes() map[rune][]dot {
	shapes := map[rune][]dot{' ': nil, '\u00a0': nil, '\u202f': nil}
	for line := range strings.Lines(letters) {
		fields := strings.Fields(line)
		shapes[[]rune(fields[0])[0]] = dots(fields[1:], capitalRows)
	}
	accents := map[rune][]string{'\u0300': {".#...", "..#.."}, '\u0301': {"...#.", "..#.."}, '\u0302': {"..#..", ".#.#."}, '\u0308': {".....", ".#.#."}}
	for _, char := range "àâäéèêëîïôöùûüÀÂÉÈÊÎÔÙÛ" {
		parts, top := []rune(norm.NFD.String(string(char))), capitalRows+3
		if parts[0] >= 'a' {
			top -= 2
		}
		undotted := slices.DeleteFunc(slices.Clone(shapes[parts[0]]), func(d dot) bool { return d.y >= top-3 })
		shapes[char] = append(undotted, dots(accents[parts[1]], top)...)
	}
	return shapes
}

func words(to []byte, values ...int) []byte {
	for _, value := range values {
		to = binary.BigEndian.AppendUint16(to, uint16(value))
	}
	return to
}

// outline returns a glyph with a square for each dot, and its left edge.
func outline(dots []dot) (glyph []byte, left int) {
	if len(dots) == 0 {
		return nil, 0
	}
	var flags, ends, xs, ys []byte
	low, high, pen := dots[0], dots[0], dot{}
	for i, d := range dots {
		low, high = dot{min(low.x, d.x), min(low.y, d.y)}, dot{max(high.x, d.x+1), max(high.y, d.y+1)}
		ends = words(ends, 4*i+3)
		for _, corner := range [...]dot{d, {d.x, d.y + 1}, {d.x + 1, d.y + 1}, {d.x + 1, d.y}} {
			flags, xs, ys = append(flags, 1), words(xs, (corner.x-pen.x)*unit), words(ys, (corner.y-pen.y)*unit)
			pen = corner
		}
	}
	head := words(nil, len(dots), low.x*unit, low.y*unit, high.x*unit, high.y*unit)
	return slices.Concat(head, ends, words(nil, 0), flags, xs, ys), low.x * unit
}

// TTF returns the font's file. It has English and French.
func TTF() []byte {
	const em, ascent, descent = Pixels * unit, 10 * unit, -2 * unit
	shapes := shapes()
	shapes[0] = dots(strings.Fields("##### #...# #...# #...# #...# #...# #####"), capitalRows)
	chars := slices.Sorted(maps.Keys(shapes))
	var glyphs, metrics, groups []byte
	places := words(nil, 0)
	for id, char := range chars {
		glyph, left := outline(shapes[char])
		glyphs, metrics = append(glyphs, glyph...), words(metrics, em, left)
		places = words(places, len(glyphs)/2)
		if id > 0 {
			groups = words(groups, 0, int(char), 0, int(char), 0, id)
		}
	}
	family := "Mullion Wide"
	name := words(nil, 0, 1, 18, 3, 1, 0x409, 1, 2*len(family), 0)
	for _, char := range family {
		name = words(name, int(char))
	}
	return file(map[string][]byte{
		"OS/2": slices.Concat(words(nil, 0, em, 400, 5), make([]byte, 54), words(nil, 0x40, ' ', 0x202f, ascent, descent, 0, ascent, -descent)),
		"cmap": append(words(nil, 0, 1, 3, 10, 0, 12, 12, 0, 0, 16+len(groups), 0, 0, 0, len(chars)-1), groups...),
		"glyf": glyphs,
		"head": words(nil, 1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, em, 0, 0, 0, 0, 0, 0, 0, 0, 0, descent, em, ascent, 0, Pixels, 2, 0, 0),
		"hhea": words(nil, 1, 0, ascent, descent, 0, em, 0, 0, em, 1, 0, 0, 0, 0, 0, 0, 0, len(chars)),
		"hmtx": metrics,
		"loca": places,
		"maxp": words(nil, 1, 0, len(chars), 256, 64, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0),
		"name": name,
		"post": append(words(nil, 3), make([]byte, 30)...),
	})
}

// file joins from 8 to 15 tables, each on a boundary of four bytes. It leaves out their checksums, which nothing reads.
func file(tables map[string][]byte) []byte {
	head := words(nil, 1, 0, len(tables), 128, 3, 16*len(tables)-128)
	var body []byte
	for _, name := range slices.Sorted(maps.Keys(tables)) {
		table, start := tables[name], 12+16*len(tables)+len(body)
		head = words(append(head, name...), 0, 0, start>>16, start, len(table)>>16, len(table))
		body = slices.Concat(body, table, make([]byte, -len(table)&3))
	}
	return append(head, body...)
}
