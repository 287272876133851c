package engine

import (
	"bytes"
	"cmp"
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

// checkLimits refuses a match that UnmarshalBinary would.
func (m Match) checkLimits() error {
	switch {
	case m.Rules < 0 || m.Rules > math.MaxInt32:
		return fmt.Errorf("a match's rules version runs from 0 to %d, and cannot be %d", math.MaxInt32, m.Rules)
	case m.Players < 0 || m.Players > MaxSeats:
		return fmt.Errorf("a match holds at most %d players, not %d", MaxSeats, m.Players)
	case max(len(m.Options), len(m.Files)) > maxMatchEntries:
		return fmt.Errorf("a match holds at most %d options and as many files", maxMatchEntries)
	}
	return cmp.Or(checkEntries("option", m.Options), checkEntries("file", m.Files))
}

func checkEntries[V string | []byte](kind string, entries map[string]V) error {
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		if max(len(name), len(entries[name])) > MaxFileBytes {
			return fmt.Errorf("the match's %s %.80q is over the limit of %d MiB", kind, name, MaxFileBytes>>20)
		}
	}
	return nil
}

// MarshalBinary encodes the match. Equal matches give equal bytes. It refuses
// one that UnmarshalBinary would.
func (m Match) MarshalBinary() ([]byte, error) {
	if err := m.checkLimits(); err != nil {
		return nil, err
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
