package snapshot

import (
	"encoding/binary"
	"fmt"
	"math"
)

// kind says how to read a field's packed bytes.
type kind struct {
	bytes, bits   uint8
	signed, float bool
}

// kindOf returns the zero kind for a name that is not a plain number's.
func kindOf(name string) kind {
	switch name {
	case "bool":
		return kind{bytes: 1, bits: 1}
	case "int8", "uint8":
		return kind{bytes: 1, bits: 8, signed: name[0] == 'i'}
	case "int16", "uint16":
		return kind{bytes: 2, bits: 16, signed: name[0] == 'i'}
	case "int32", "uint32", "float32":
		return kind{bytes: 4, bits: 32, signed: name[0] == 'i', float: name[0] == 'f'}
	case "int64", "uint64", "float64":
		return kind{bytes: 8, bits: 64, signed: name[0] == 'i', float: name[0] == 'f'}
	}
	return kind{}
}

// extend reads the low bits of v as a signed number.
func (k kind) extend(v uint64) int64 { return int64(v<<(64-k.bits)) >> (64 - k.bits) }

func (k kind) truncate(v uint64) uint64 { return v << (64 - k.bits) >> (64 - k.bits) }

func (k kind) asFloat(v uint64) float64 {
	if k.bytes == 4 {
		return float64(math.Float32frombits(uint32(v)))
	}
	return math.Float64frombits(v)
}

func (k kind) format(v uint64) string {
	switch {
	case k.float:
		return fmt.Sprint(k.asFloat(v))
	case k.bits == 1:
		return fmt.Sprint(v != 0)
	case k.signed:
		return fmt.Sprint(k.extend(v))
	}
	return fmt.Sprint(v)
}

// lane is one field in a packed row: little-endian, with no padding.
type lane struct {
	kind
	offset int32
	rate   *rate
}

// rate is how much a lane is expected to change in a tick.
type rate struct {
	constant int64
	// component is -1 for a constant. Otherwise source is a lane of that component.
	component int
	source    lane
}

func (l *lane) load(row []byte) uint64 {
	row = row[l.offset:]
	switch l.bytes {
	case 4:
		return uint64(binary.LittleEndian.Uint32(row))
	case 1:
		return uint64(row[0])
	case 2:
		return uint64(binary.LittleEndian.Uint16(row))
	}
	return binary.LittleEndian.Uint64(row)
}

func (l *lane) store(row []byte, v uint64) {
	row = row[l.offset:]
	switch l.bytes {
	case 4:
		binary.LittleEndian.PutUint32(row, uint32(v))
	case 1:
		row[0] = byte(l.truncate(v))
	case 2:
		binary.LittleEndian.PutUint16(row, uint16(v))
	default:
		binary.LittleEndian.PutUint64(row, v)
	}
}

// drift returns v after ticks at the lane's rate. The source is the entity's
// row of the rate's component, or nil if it has none.
func (l *lane) drift(v uint64, source []byte, ticks int32) uint64 {
	r := l.rate
	whole, real := r.constant, float64(r.constant)
	switch {
	case r.component < 0:
	case source == nil:
		return v
	case r.source.float:
		real = r.source.asFloat(r.source.load(source))
	case r.source.signed:
		whole = r.source.extend(r.source.load(source))
	default:
		whole = int64(r.source.load(source))
	}
	if !l.float {
		return v + uint64(whole*int64(ticks))
	}
	// The conversion forbids a fused multiply-add, and NaN's bits differ between
	// processors. Either would make the two ends expect different values.
	moved := l.asFloat(v) + float64(real*float64(ticks))
	switch {
	case l.bytes == 4 && math.Abs(moved) <= math.MaxFloat32:
		return uint64(math.Float32bits(float32(moved)))
	case l.bytes == 8 && !math.IsNaN(moved):
		return math.Float64bits(moved)
	}
	return v
}
