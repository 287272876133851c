package typeset

import (
	"encoding/binary"
	"errors"
	"fmt"
)

const regularWeight, boldWeight = 400, 700

var (
	errCutShort   = errors.New("the file is cut short or damaged")
	errNoOutlines = errors.New("it has no outlines that can be read: fonts of bitmaps alone are not supported")
)

func weightOf(bold bool) float32 {
	if bold {
		return boldWeight
	}
	return regularWeight
}

// findFace returns the list of tables of one face of a TrueType or OpenType file or collection. It refuses a table that
// lies outside the file, for which a parser would allocate up to 4 GB.
func findFace(data []byte, index int) (directory []byte, err error) {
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
		return nil, errors.New("it is a WOFF file: use the font's TTF or OTF file")
	default:
		return nil, errors.New("it does not begin as a font does")
	}
	if index < 0 || int64(index) >= faces {
		return nil, fmt.Errorf("it has no face %d: its faces are 0 to %d", index, faces-1)
	}
	if start+headerBytes > size || string(data[start:start+4]) == "wOFF" {
		return nil, errCutShort
	}
	end := start + headerBytes + number(start+4)>>16*recordBytes
	for record := start + headerBytes; record < end; record += recordBytes {
		if record+recordBytes > size || number(record+8)+number(record+12) > size {
			return nil, errCutShort
		}
	}
	return data[start:end], nil
}
