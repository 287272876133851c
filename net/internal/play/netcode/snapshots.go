package netcode

import (
	"fmt"
	"slices"

	"github.com/mullion/mullion/engine/snapshot"
	"github.com/mullion/mullion/internal/private/hook"
)

const (
	// SnapshotTicks gives 20 snapshots a second.
	SnapshotTicks = 3
	// baselineTicks is how long a snapshot may wait to be acknowledged: over three seconds.
	baselineTicks = 64 * SnapshotTicks
	// baselineBytes bounds the snapshots that either end keeps for one client meanwhile.
	baselineBytes = 256 << 20
)

// WorldBytes returns what a snapshot's components and resources take in memory.
var WorldBytes = hook.SnapshotBytes.(func(*snapshot.Snapshot) int)

// SnapshotPace returns how many ticks pass between snapshots of a world of so many
// [WorldBytes], and how many of them each end keeps for one client.
// A world over 4 MiB is sent less often, so that fewer last as long.
func SnapshotPace(worldBytes int) (ticks uint32, kept int) {
	kept = min(baselineTicks/SnapshotTicks, baselineBytes/max(worldBytes, 1))
	return uint32((baselineTicks + kept - 1) / kept), kept
}

// snapshots holds those of the server's snapshots that may still be applied or
// be a delta's base. It is never empty.
type snapshots struct {
	// held is in order of tick.
	held, spare []*snapshot.Snapshot
	// next is the lowest tick that has not been applied or passed over.
	next uint32
}

func (s *snapshots) newest() *snapshot.Snapshot { return s.held[len(s.held)-1] }

// pending reports whether a snapshot waits to be applied.
func (s *snapshots) pending() bool { return s.newest().Tick() >= s.next }

// due returns the newest waiting snapshot up to a tick, or nil.
func (s *snapshots) due(limit uint32) *snapshot.Snapshot {
	for _, held := range slices.Backward(s.held) {
		if held.Tick() <= limit && held.Tick() >= s.next {
			return held
		}
	}
	return nil
}

func (s *snapshots) takeSpare() *snapshot.Snapshot {
	if len(s.spare) == 0 {
		return new(snapshot.Snapshot)
	}
	last := s.spare[len(s.spare)-1]
	s.spare = s.spare[:len(s.spare)-1]
	return last
}

func (s *snapshots) recycle(unused *snapshot.Snapshot) {
	if unused != nil {
		s.spare = append(s.spare, unused)
	}
}

// addWhole takes a whole snapshot, which supersedes all others and is applied even
// if its tick has been.
func (s *snapshots) addWhole(whole *snapshot.Snapshot) {
	s.spare = append(s.spare, s.held...)
	s.held, s.next = append(s.held[:0], whole), min(s.next, whole.Tick())
}

// addDelta decodes a delta that is news. It fails if the base is not held.
func (s *snapshots) addDelta(codec *snapshot.Codec, delta *State) error {
	if delta.Tick <= s.newest().Tick() {
		return nil
	}
	base := slices.IndexFunc(s.held, func(held *snapshot.Snapshot) bool { return held.Tick() == delta.Base })
	if base < 0 {
		return fmt.Errorf("no snapshot of tick %d", delta.Base)
	}
	decoded := s.takeSpare()
	if err := codec.Decode(decoded, delta.Snapshots[0], s.held[base]); err != nil {
		s.recycle(decoded)
		return err
	}
	s.held = append(s.held, decoded)
	// The server never goes back to an older base.
	for ; base > 0 && s.held[0].Tick() < s.next; base-- {
		s.drop(0)
	}
	if _, kept := SnapshotPace(WorldBytes(decoded)); len(s.held) > kept {
		s.drop(base + 1)
	}
	return nil
}

// drop recycles a snapshot, unless it is the newest.
func (s *snapshots) drop(i int) {
	if i < len(s.held)-1 {
		s.recycle(s.held[i])
		s.held = slices.Delete(s.held, i, i+1)
	}
}
