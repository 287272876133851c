package navigate_test

import (
	"fmt"
	"hash/fnv"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/navigate"
)

// cmd/internal/checks runs this on other processors, and compares what it prints.
func TestOneRunForEveryProcessor(t *testing.T) {
	hash, s := fnv.New64a(), newTown(t)
	for range 60 {
		fmt.Fprintln(hash, s.tick())
	}

	// The same in floats, with cells whose size is not exact in binary.
	r := rand.New(rand.NewPCG(2, 3))
	m := model{image.Rect(-12, -12, 12, 12), map[image.Point]navigate.Cell{}}
	for _, at := range m.all() {
		wall := r.IntN(12) == 0
		m.cells[at] = navigate.Cell{Solid: wall, Opaque: wall, Cost: uint8(r.IntN(200))}
	}
	g := add(t, ecs.NewWorld(), m, vec{0.7, 1.1})
	somewhere := func() vec { return vec{float32(r.Int32N(1601)-800) / 97, float32(r.Int32N(2401)-1200) / 97} }
	found := 0
	for range 100 {
		from, goal, size := somewhere(), somewhere(), vec{float32(r.Int32N(9)) / 7, 0.3}
		corners, status := g.Find(nil, from, size, goal)
		if status == navigate.OnTheWay {
			found++
		}
		flowed, _ := g.Flow(from, size, goal)
		followed, _ := g.Follow(&navigate.Path{}, from, size, goal)
		distance, _ := g.Distance(from, size, goal)
		fmt.Fprintln(hash, corners, status, flowed, followed, distance, g.Sees(from, goal), g.Visible(nil, from, 5), g.Center(g.CellAt(from)))
	}
	if found < 50 {
		t.Errorf("only %d of 100 ways were found", found)
	}
	t.Logf("the last hash is %016x", hash.Sum64())
}
