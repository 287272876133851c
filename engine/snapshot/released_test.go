package snapshot_test

import (
	"hash/crc32"
	"math/rand/v2"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/snapshot"
)

// These figures are frozen: released clients and stored replays depend on them.
func TestArraysKeepTheirReleasedBytesAndHashes(t *testing.T) {
	type (
		cell struct {
			Kind uint8
			Heat int
			Lit  bool
		}
		pull  struct{ By [30]vec }
		board struct {
			Cells [20][20]cell
			At    [30]vec `rate:"pull<&>.By"`
			One   [1]int8
			Fuses [40]uint16 `rate:"-1"`
		}
	)
	w, random := ecs.NewWorld(), rand.New(rand.NewPCG(5, 0))
	ecs.Register[pull](w, "pull<&>")
	ecs.Register[board](w, "board")
	grid := ecs.RegisterResource[[64][64]uint8](w, "grid")
	codec, err := snapshot.NewCodec(w)
	if err != nil {
		t.Fatal(err)
	}
	f := fixture{w, codec, ecs.Resource[engine.Frame](w)}
	var base *snapshot.Snapshot
	var sent []byte
	for range 12 {
		f.frame.Tick++
		e := w.Spawn()
		ecs.NewAccessor[pull](w).Add(e, pull{[30]vec{7: {random.Int32N(9), 1}}})
		ecs.NewAccessor[board](w).Add(e, board{})
		for _, b := range ecs.NewQuery[board](w).All() {
			b.Cells[random.Int32N(20)][random.Int32N(20)] = cell{3, -int(random.Int32N(999)), true}
			b.At[7].Y++
		}
		grid[random.Int32N(64)][random.Int32N(64)]++
		now := f.capture(t)
		sent = f.Encode(f.Encode(sent, now, base), now, nil)
		base = now
	}
	if sum, hash := crc32.ChecksumIEEE(sent), f.Hash(); sum != 0x4fd71353 || hash != 0xe7164cd4ffaf4caa {
		t.Errorf("the bytes sum to %#x, and the hash is %#x", sum, hash)
	}
}
