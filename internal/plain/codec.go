package plain

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"reflect"
	"unicode/utf8"
	"unsafe"
)

// A packed value is its fields in order, with nothing between them:
//
//	bool, int8, uint8   one byte
//	other integers      the shortest LEB128 varint; zigzag first if signed
//	float32, float64    its bits, little-endian
//	array               each cell
//	List, Text          a varint length, then that many cells

// A Codec packs values of one type into bytes that are the same on every
// processor. It is immutable.
type Codec[T any] struct{ shape *Shape }

// For returns the codec of T, or names the field that is not plain data.
// Unexported fields are packed too.
func For[T any]() (*Codec[T], error) {
	shape := ShapeOf(reflect.TypeFor[T]())
	if err := shape.CheckPlain(); err != nil {
		return nil, fmt.Errorf("%v is not plain data: %w", shape.Type, err)
	}
	return &Codec[T]{shape}, nil
}

// Append appends the packed form of v to dst. It does not check that Read will accept it.
func (c *Codec[T]) Append(dst []byte, v *T) []byte { return c.shape.pack(dst, memoryOf(v)) }

// Read sets v from what Append wrote. Any bytes are safe to pass, and a value has
// only one form that is accepted. Read refuses a float that is NaN or infinite,
// and an int or uint that needs more than 32 bits, so that every processor accepts
// the same bytes. After an error v is zero.
func (c *Codec[T]) Read(data []byte, v *T) error {
	value := memoryOf(v)
	clear(value)
	rest, err := c.shape.unpack(data, value)
	if err == nil && len(rest) > 0 {
		err = fmt.Errorf("%d bytes follow the value", len(rest))
	}
	if err != nil {
		clear(value)
	}
	return err
}

// MaxSize returns the most bytes that Read accepts.
func (c *Codec[T]) MaxSize() int { return c.shape.maxPacked() }

func memoryOf[T any](v *T) []byte { return unsafe.Slice((*byte)(unsafe.Pointer(v)), unsafe.Sizeof(*v)) }

var (
	errShort  = errors.New("the bytes end too soon")
	errVarint = errors.New("a number is not in its shortest form")
	errFloat  = errors.New("a float is NaN or infinite")
)

// varint reports whether the shape is an integer that is packed as one.
func (s *Shape) varint() bool { return (s.Kind == Int || s.Kind == Uint) && s.Size > 1 }

// integerBits returns the width within which an integer must lie.
func (s *Shape) integerBits() int {
	if kind := s.Type.Kind(); kind == reflect.Int || kind == reflect.Uint {
		return 32
	}
	return 8 * s.Size
}

func (s *Shape) maxPacked() int {
	total := 0
	switch {
	case s.Size == 0:
	case s.varint():
		total = (s.integerBits() + 6) / 7
	case s.Kind == Struct:
		for _, f := range s.Fields {
			total += f.maxPacked()
		}
	case s.Kind == Array:
		total = s.Count * s.Item.maxPacked()
	case s.Item != nil:
		total = (bits.Len(uint(s.Count))+6)/7 + s.Count*s.Item.maxPacked()
	default:
		total = s.Size
	}
	return total
}

func (s *Shape) pack(dst, value []byte) []byte {
	switch {
	case s.Size == 0:
	case s.varint():
		var word [8]byte
		copy(word[:], value[:s.Size])
		n, spare := binary.LittleEndian.Uint64(word[:]), 64-8*s.Size
		if s.Kind == Int {
			return binary.AppendVarint(dst, int64(n<<spare)>>spare)
		}
		return binary.AppendUvarint(dst, n)
	case s.Kind == Struct:
		for _, f := range s.Fields {
			dst = f.pack(dst, value[f.Offset:])
		}
	case s.Item != nil:
		if s.Kind != Array {
			dst = binary.AppendUvarint(dst, uint64(s.Len(value)))
		}
		for i := range s.Len(value) {
			dst = s.Item.pack(dst, s.Cell(value, i))
		}
	default:
		dst = append(dst, value[:s.Size]...)
	}
	return dst
}

// unpack fills a zero value, and returns the bytes that follow it.
func (s *Shape) unpack(data, value []byte) (rest []byte, err error) {
	switch {
	case s.Size == 0:
		return data, nil
	case s.varint():
		return s.unpackInteger(data, value)
	case s.Kind == Struct:
		for _, f := range s.Fields {
			data, err = f.unpack(data, value[f.Offset:])
			if err != nil {
				return nil, inField(f.Name, err)
			}
		}
		return data, nil
	case s.Item != nil:
		return s.unpackCells(data, value)
	case len(data) < s.Size:
		return nil, errShort
	case s.Kind == Bool && data[0] > 1:
		return nil, errBool
	case s.Kind == Float && !finite(data[:s.Size]):
		return nil, errFloat
	}
	return data[copy(value[:s.Size], data):], nil
}

func (s *Shape) unpackInteger(data, value []byte) (rest []byte, err error) {
	n, rest, err := readVarint(data)
	if err != nil {
		return nil, err
	}
	// Zigzag maps the signed numbers of a width onto the unsigned ones.
	if bits.Len64(n) > s.integerBits() {
		return nil, fmt.Errorf("the number does not fit in %d bits", s.integerBits())
	}
	if s.Kind == Int {
		n = n>>1 ^ -(n & 1)
	}
	var word [8]byte
	binary.LittleEndian.PutUint64(word[:], n)
	copy(value[:s.Size], word[:])
	return rest, nil
}

func (s *Shape) unpackCells(data, value []byte) (rest []byte, err error) {
	if s.Kind != Array {
		var length uint64
		length, data, err = readVarint(data)
		if err != nil {
			return nil, err
		}
		if length > uint64(s.Count) {
			return nil, s.lengthError(length)
		}
		binary.LittleEndian.PutUint32(value, uint32(length))
	}
	for i := range s.Len(value) {
		data, err = s.Item.unpack(data, s.Cell(value, i))
		if err != nil {
			return nil, inCell(i, err)
		}
	}
	if s.Kind == Text && !utf8.Valid(value[s.CellsOffset:][:s.Len(value)]) {
		return nil, errUTF8
	}
	return data, nil
}

func readVarint(data []byte) (n uint64, rest []byte, err error) {
	n, size := binary.Uvarint(data)
	switch {
	case size == 0:
		return 0, nil, errShort
	case size < 0:
		return 0, nil, errors.New("the number does not fit in 64 bits")
	case size > 1 && data[size-1] == 0:
		return 0, nil, errVarint
	}
	return n, data[size:], nil
}

func finite(float []byte) bool {
	if len(float) == 4 {
		return math.Abs(float64(math.Float32frombits(binary.LittleEndian.Uint32(float)))) <= math.MaxFloat32
	}
	return math.Abs(math.Float64frombits(binary.LittleEndian.Uint64(float))) <= math.MaxFloat64
}
