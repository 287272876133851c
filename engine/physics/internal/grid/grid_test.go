package grid_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mullion/mullion/engine/physics/internal/geom"
	"github.com/mullion/mullion/engine/physics/internal/grid"
)

func TestASearchFindsWhatBruteForceDoes(t *testing.T) {
	for _, center := range []float32{0, -1e6, 4096} {
		random := rand.New(rand.NewPCG(5, 6))
		// Quarters make borders meet exactly, on the borders of cells too.
		number := func(most float64) float32 { return float32(math.Round(random.Float64()*most*4) / 4) }
		box := func() geom.Box {
			corner, most := geom.Vec{X: center + number(40) - 20, Y: center + number(40) - 20}, []float64{0, 1, 1, 1, 2, 8, 1e6}[random.IntN(7)]
			return geom.Box{Min: corner, Max: corner.Add(geom.Vec{X: number(most), Y: number(most)})}
		}
		var g grid.Grid
		boxes := map[int32]geom.Box{}
		for range 3000 {
			if id := random.Int32N(600); random.IntN(5) == 0 {
				g.Remove(id)
				delete(boxes, id)
			} else {
				boxes[id] = box()
				g.Set(id, boxes[id])
			}
			area := box()
			var want []int32
			for id, b := range boxes {
				if b.Overlaps(area) {
					want = append(want, id)
				}
			}
			got := g.Search(area, nil)
			slices.Sort(got)
			slices.Sort(want)
			if !slices.Equal(got, want) {
				t.Fatalf("in %v found %v, want %v", area, got, want)
			}
		}
	}
}
