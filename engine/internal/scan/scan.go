// Package scan reads varints and length-prefixed strings from untrusted bytes.
package scan

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

// Reader remembers its first error, and returns zeros from then on, so that a
// decoder checks once at the end.
type Reader struct {
	rest []byte
	err  error
}

// New returns a reader of data.
func New(data []byte) *Reader { return &Reader{rest: data} }

// Uint reads an unsigned varint of at most limit.
func (r *Reader) Uint(limit uint64) uint64 {
	if r.err != nil {
		return 0
	}
	value, size := binary.Uvarint(r.rest)
	switch {
	case size <= 0:
		r.err = io.ErrUnexpectedEOF
	case value > limit:
		r.err = fmt.Errorf("%d is over the limit of %d", value, limit)
	default:
		r.rest = r.rest[size:]
		return value
	}
	return 0
}

// Bytes reads a length of at most limit, then that many bytes, without copying.
func (r *Reader) Bytes(limit uint64) []byte {
	size := r.Uint(limit)
	if size > uint64(len(r.rest)) {
		r.err = io.ErrUnexpectedEOF
		return nil
	}
	value := r.rest[:size]
	r.rest = r.rest[size:]
	return value
}

// Rest returns the bytes that have not been read.
func (r *Reader) Rest() []byte { return r.rest }

// More reports whether there are bytes left to read.
func (r *Reader) More() bool { return r.err == nil && len(r.rest) > 0 }

// Err returns the first error.
func (r *Reader) Err() error { return r.err }

// End is like Err, and also refuses bytes left over.
func (r *Reader) End() error {
	if r.More() {
		return errors.New("bytes left over at the end")
	}
	return r.err
}

// AppendBytes writes what Bytes reads.
func AppendBytes[T string | []byte](out []byte, value T) []byte {
	return append(binary.AppendUvarint(out, uint64(len(value))), value...)
}
