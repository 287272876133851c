package typeset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
)

const regularWeight, boldWeight = 400, 700

var errCutShort = errors.New("the file is cut short or damaged")

// parse reads one face of a TrueType or OpenType file or collection.
func parse(data []byte, index int) (*outlines, error) {
	if err := checkTables(data, index); err != nil {
		return nil, err
	}
	loaders, err := opentype.NewLoaders(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errCutShort, err)
	}
	return load(loaders[index], regularWeight)
}

// checkTables refuses a table that lies outside the file, for which the parser would allocate up to 4 GB.
func checkTables(data []byte, index int) error {
	const headerBytes, recordBytes = 12, 16
	size, faces, start := int64(len(data)), int64(1), int64(0)
	number := func(at int64) int64 {
		if at+4 > size {
			return size
		}
		return int64(binary.BigEndian.Uint32(data[at:]))
	}
	switch string(data[:min(4, size)]) {
	case "\x00\x01\x00\x00", "OTTO", "true":
	case "ttcf":
		faces, start = number(8), number(headerBytes+4*int64(max(index, 0)))
	case "wOFF", "wOF2":
		return errors.New("it is a WOFF file: use the font's TTF or OTF file")
	default:
		return errors.New("it does not begin as a font does")
	}
	if index < 0 || int64(index) >= faces {
		return fmt.Errorf("it has no face %d: its faces are 0 to %d", index, faces-1)
	}
	if start+headerBytes > size || string(data[start:start+4]) == "wOFF" {
		return errCutShort
	}
	for i := range number(start+4) >> 16 {
		if record := start + headerBytes + i*recordBytes; number(record+8)+number(record+12) > size {
			return errCutShort
		}
	}
	return nil
}

// load reads a face. A variable font is set to the weight, since many start out as their thinnest.
func load(loader *opentype.Loader, weight float32) (o *outlines, err error) {
	err = errCutShort
	defer surviveDamage()
	parsed, cause := font.NewFont(loader)
	if cause != nil {
		return nil, fmt.Errorf("%w: %w", errCutShort, cause)
	}
	face := font.NewFace(parsed)
	face.SetVariations([]font.Variation{{Tag: opentype.MustNewTag("wght"), Value: weight}})
	if _, ok := face.GlyphDataOutline(0); !ok {
		return nil, errors.New("it has no outlines that can be read: fonts of bitmaps alone are not supported")
	}
	return &outlines{face: face, unit: 1 / float32(parsed.Upem())}, nil
}

// surviveDamage is deferred around what reads a font's tables, so that a damaged one costs a glyph and not the game.
func surviveDamage() { _ = recover() }
