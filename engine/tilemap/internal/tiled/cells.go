package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"strconv"

	"github.com/klauspost/compress/zstd"
)

// zstdWindowBytes is the largest window that Zstandard's strongest level asks for.
const zstdWindowBytes = 1 << 27

func (f *file) readCells(n *node, l *Layer) {
	data := n.child("data")
	if data == nil {
		return
	}
	l.blocks = map[blockKey]*block{}
	f.decoder.base64 = f.choice(data, "encoding", "csv", "base64") == 1
	f.decoder.compression = compression(f.choice(data, "compression", "none", "gzip", "zlib", "zstd"))
	for chunk := range data.all("chunk") {
		f.fill(l, chunk, f.area(chunk))
	}
	if data.child("chunk") == nil && (!f.m.Infinite || len(bytes.TrimSpace(data.text)) > 0) {
		f.fill(l, data, f.area(n))
	}
}

func (f *file) area(n *node) image.Rectangle {
	corner := image.Pt(f.whole(n, "x", -maxNumber, maxNumber), f.whole(n, "y", -maxNumber, maxNumber))
	area := image.Rect(0, 0, f.whole(n, "width", 0, maxNumber), f.whole(n, "height", 0, maxNumber)).Add(corner)
	f.cells += int64(area.Dx()) * int64(area.Dy())
	if f.cells > maxCells {
		f.fail(n, "the map's layers are over the limit of %d cells together", maxCells)
	}
	f.checkReach(n, area)
	return area
}

// fill reads the text of n into an area of the layer, which it must fill exactly.
func (f *file) fill(l *Layer, n *node, area image.Rectangle) {
	if f.err != nil {
		return
	}
	at, count, room := area.Min, 0, area.Dx()*area.Dy()
	var lastID uint32
	var cell Cell
	var into *block
	var intoKey blockKey
	err := f.decoder.each(n.text, func(gid uint32) bool {
		count++
		if count > room {
			return false
		}
		if gid != lastID {
			lastID, cell = gid, f.cell(n, gid)
		}
		if cell != 0 {
			if key := keyOf(at.X, at.Y); into == nil || key != intoKey {
				into, intoKey = f.block(n, l, key), key
			}
			into[at.Y&(BlockSide-1)][at.X&(BlockSide-1)] = cell
		}
		at.X++
		if at.X == area.Max.X {
			at = image.Pt(area.Min.X, at.Y+1)
		}
		return f.err == nil
	})
	switch {
	case err != nil:
		f.fail(n, "the cells of layer %.80q are damaged: %w", l.Name, err)
	case count > room:
		f.fail(n, "layer %.80q holds more cells than its size of %d by %d", l.Name, area.Dx(), area.Dy())
	case count < room:
		f.fail(n, "layer %.80q holds %d cells, too few for its size of %d by %d", l.Name, count, area.Dx(), area.Dy())
	}
}

func (f *file) block(n *node, l *Layer, key blockKey) *block {
	if l.blocks[key] == nil {
		f.blocks++
		if f.blocks > maxBlocks {
			f.fail(n, "the map's tiles are scattered over more than the limit of %d squares of %d by %[2]d cells", maxBlocks, BlockSide)
		}
		l.blocks[key] = new(block)
		f.m.Cells = f.m.Cells.Union(image.Rect(0, 0, BlockSide, BlockSide).Add(image.Pt(int(key.x), int(key.y)).Mul(BlockSide)))
	}
	return l.blocks[key]
}

type compression int

const (
	uncompressed compression = iota
	withGzip
	withZlib
	withZstd
)

// A cellDecoder decodes global IDs. One serves all the layers of a map, so that a Zstandard window is allocated once.
type cellDecoder struct {
	base64      bool
	compression compression
	zstd        *zstd.Decoder
}

func (c *cellDecoder) close() {
	if c.zstd != nil {
		c.zstd.Close()
	}
}

// each calls take with each ID until it returns false. It decompresses as it goes, so a bomb stops at the layer's size.
func (c *cellDecoder) each(text []byte, take func(gid uint32) bool) error {
	if !c.base64 {
		return eachInCSV(text, take)
	}
	packed, err := decodeBase64(text)
	if err != nil {
		return err
	}
	stream, err := c.decompress(bytes.NewReader(packed))
	var buffer [4096]byte
	held := 0
	for err == nil {
		var n int
		n, err = stream.Read(buffer[held:])
		rest := buffer[:held+n]
		for ; len(rest) >= 4; rest = rest[4:] {
			if !take(binary.LittleEndian.Uint32(rest)) {
				return nil
			}
		}
		held = copy(buffer[:], rest)
	}
	switch {
	case !errors.Is(err, io.EOF):
		return err
	case held > 0:
		return errors.New("the last is cut short")
	}
	return nil
}

func (c *cellDecoder) decompress(packed io.Reader) (stream io.Reader, err error) {
	switch c.compression {
	case withGzip:
		return gzip.NewReader(packed)
	case withZlib:
		return zlib.NewReader(packed)
	case withZstd:
		if c.zstd != nil {
			return c.zstd, c.zstd.Reset(packed)
		}
		c.zstd, err = zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(true), zstd.WithDecoderMaxWindow(zstdWindowBytes))
		return c.zstd, err
	case uncompressed:
	}
	return packed, nil
}

func eachInCSV(text []byte, take func(gid uint32) bool) error {
	for field := range bytes.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r <= ' ' }) {
		gid, ok := parseGlobalID(string(field))
		if !ok {
			return fmt.Errorf("%.40q is not a tile's number", string(field))
		}
		if !take(gid) {
			break
		}
	}
	return nil
}

// parseGlobalID also takes a flipped tile's number as some programs write it: with a sign, or as a float.
func parseGlobalID(text string) (uint32, bool) {
	if gid, err := strconv.ParseUint(text, 10, 32); err == nil {
		return uint32(gid), true
	}
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || !(number >= -1<<31 && number < 1<<32) || number != float64(int64(number)) {
		return 0, false
	}
	return uint32(int64(number)), true
}

func decodeBase64(text []byte) ([]byte, error) {
	digits := make([]byte, 0, len(text))
	for _, b := range text {
		if b > ' ' && b != '=' {
			digits = append(digits, b)
		}
	}
	return base64.RawStdEncoding.AppendDecode(nil, digits)
}
