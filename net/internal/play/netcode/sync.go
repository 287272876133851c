package netcode

import (
	"fmt"
	"strings"

	"github.com/mullion/mullion/engine"
)

// Spectator is the seat of someone who only watches.
const Spectator = -1

// Sync is the way in which a client's confirmed world advances.
type Sync uint8

const (
	// SyncAuto is SyncInputs for a deterministic game, else SyncSnapshots.
	SyncAuto Sync = iota
	// SyncInputs sends the confirmed inputs and a hash.
	SyncInputs
	// SyncSnapshots also sends the world, as a delta.
	SyncSnapshots
)

var syncNames = [...]string{"auto", "inputs", "snapshots"}

// String returns the name that the command line uses.
func (s Sync) String() string { return syncNames[s] }

// UnmarshalText reads a name, for flags and files. Empty means auto.
func (s *Sync) UnmarshalText(text []byte) error {
	typed := strings.TrimSpace(string(text))
	for mode, name := range syncNames {
		if typed == "" || strings.EqualFold(typed, name) {
			*s = Sync(mode)
			return nil
		}
	}
	return fmt.Errorf("unknown sync mode %q: choose from auto, inputs, snapshots", text)
}

// For returns the mode that s stands for in a game. It refuses SyncInputs for
// a game whose clients could not keep in step by it.
func (s Sync) For(game engine.Info) (Sync, error) {
	switch {
	case s == SyncInputs && !game.Deterministic:
		return 0, fmt.Errorf("%s is not deterministic, so it cannot sync by inputs: use snapshots", game.Name)
	case s != SyncAuto:
		return s, nil
	case game.Deterministic:
		return SyncInputs, nil
	}
	return SyncSnapshots, nil
}
