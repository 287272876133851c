package netcode

import (
	"encoding/binary"
	"errors"
	"math"
)

// ErrMalformed reports a message that this package would not have written.
var ErrMalformed = errors.New("malformed message")

// reader takes big-endian fields off a message. Past the end it gives zeros
// and sets failed, so that a decoder checks once.
type reader struct {
	rest   []byte
	failed bool
}

func (r *reader) take(n uint32) []byte {
	if uint64(n) > uint64(len(r.rest)) {
		r.failed, r.rest = true, nil
		return nil
	}
	field := r.rest[:n]
	r.rest = r.rest[n:]
	return field
}

func (r *reader) uint(bytes uint32) (value uint32) {
	for _, b := range r.take(bytes) {
		value = value<<8 | uint32(b)
	}
	return value
}

func (r *reader) byte() uint8 { return uint8(r.uint(1)) }

// uvarint fails on a number over limit.
func (r *reader) uvarint(limit uint32) uint32 {
	value, size := binary.Uvarint(r.rest)
	if size <= 0 || value > uint64(limit) {
		r.failed, r.rest = true, nil
		return 0
	}
	r.rest = r.rest[size:]
	return uint32(value)
}

// field takes bytes that follow their size as a uvarint.
func (r *reader) field() []byte { return r.take(r.uvarint(math.MaxUint32)) }

func appendField(dst, field []byte) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(field))), field...)
}

// finish returns an error unless the message was read exactly to its end.
func (r *reader) finish() error {
	if r.failed || len(r.rest) > 0 {
		return ErrMalformed
	}
	return nil
}

func flagIf(set bool, flag byte) byte {
	if set {
		return flag
	}
	return 0
}
