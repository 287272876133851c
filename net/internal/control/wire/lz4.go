package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/pierrec/lz4/v4"
)

// A compressed message is its plain size as a uvarint, then one LZ4 block.

// maxExpansion is the most that a byte of an LZ4 block can stand for.
const maxExpansion = 255

// minCompressBytes is the size under which LZ4 finds nothing worth its header.
const minCompressBytes = 24

// ErrCorrupt reports compressed data that is not what [Compress] writes.
var ErrCorrupt = errors.New("damaged LZ4 data")

// SizeError reports a message that is, or would inflate to, more than Limit bytes.
type SizeError struct{ Size, Limit uint64 }

func (e SizeError) Error() string {
	return fmt.Sprintf("a message of %d bytes is over the limit of %d", e.Size, e.Limit)
}

// A compressor holds 130 kB of tables, too much for each connection to own one.
var compressors = sync.Pool{New: func() any { return new(lz4.Compressor) }}

// Compress appends the compressed form of src to dst if that is shorter than
// src. Otherwise it returns dst as it was, and false. It does not allocate when
// dst has len(src) bytes to spare.
func Compress(dst, src []byte) ([]byte, bool) {
	if len(src) < minCompressBytes {
		return dst, false
	}
	start := len(dst)
	dst = slices.Grow(dst, len(src))
	out := binary.AppendUvarint(dst, uint64(len(src)))
	compressor := compressors.Get().(*lz4.Compressor)
	n, err := compressor.CompressBlock(src, out[len(out):start+len(src)-1])
	compressors.Put(compressor)
	// LZ4 says "does not fit" either by an error or by 0.
	if err != nil || n == 0 {
		return dst, false
	}
	return out[:len(out)+n], true
}

// Decompress appends to dst what [Compress] made src from. A claimed size over
// limit gives a [SizeError] before anything is allocated. On an error dst is
// returned as it was.
func Decompress(dst, src []byte, limit int) ([]byte, error) {
	size, header := binary.Uvarint(src)
	if header <= 0 {
		return dst, ErrCorrupt
	}
	if size > uint64(limit) {
		return dst, SizeError{size, uint64(limit)}
	}
	block := src[header:]
	if size == 0 || size > uint64(len(block))*maxExpansion {
		return dst, ErrCorrupt
	}
	start, end := len(dst), len(dst)+int(size)
	dst = slices.Grow(dst, int(size))
	if n, err := lz4.UncompressBlock(block, dst[start:end:end]); err != nil || n != int(size) {
		return dst, ErrCorrupt
	}
	return dst[:end], nil
}
