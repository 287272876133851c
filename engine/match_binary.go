package engine

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/mullion/mullion/engine/internal/scan"
)

// An encoded match is, in unsigned varints and length-prefixed strings:
//
//	format, rules, seed, players
//	count, then name and value of each option, sorted by name
//	count, then name and content of each file, sorted by name
const (
	matchFormat     = 1
	maxMatchEntries = 64
)

// MarshalBinary encodes the match. Equal matches give equal bytes.
func (m Match) MarshalBinary() ([]byte, error) {
	if max(len(m.Options), len(m.Files)) > maxMatchEntries {
		return nil, fmt.Errorf("a match holds at most %d options and as many files", maxMatchEntries)
	}
	var out []byte
	for _, n := range []uint64{matchFormat, uint64(m.Rules), m.Seed, uint64(m.Players)} {
		out = binary.AppendUvarint(out, n)
	}
	return appendEntries(appendEntries(out, m.Options), m.Files), nil
}

func appendEntries[V string | []byte](out []byte, entries map[string]V) []byte {
	out = binary.AppendUvarint(out, uint64(len(entries)))
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		out = scan.AppendBytes(scan.AppendBytes(out, name), entries[name])
	}
	return out
}

// UnmarshalBinary decodes what MarshalBinary wrote. It keeps no part of data.
func (m *Match) UnmarshalBinary(data []byte) error {
	in := scan.New(data)
	if format := in.Uint(math.MaxInt32); in.Err() == nil && format != matchFormat {
		return fmt.Errorf("match has format %d, and this program reads %d", format, matchFormat)
	}
	var decoded Match
	decoded.own()
	decoded.Rules = int(in.Uint(math.MaxInt32))
	decoded.Seed = in.Uint(math.MaxUint64)
	decoded.Players = int(in.Uint(MaxSeats))
	for range in.Uint(maxMatchEntries) {
		name := string(in.Bytes(MaxFileBytes))
		decoded.Options[name] = string(in.Bytes(MaxFileBytes))
	}
	for range in.Uint(maxMatchEntries) {
		name := string(in.Bytes(MaxFileBytes))
		decoded.Files[name] = bytes.Clone(in.Bytes(MaxFileBytes))
	}
	if err := in.End(); err != nil {
		return fmt.Errorf("damaged match: %w", err)
	}
	*m = decoded
	return nil
}
