package simbench

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"

	"github.com/mullion/mullion/benchmarks/internal/measure"
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/collision"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/motion"
)

// A crowd has one box for each square of spacingPixels, whatever its size. Every
// box senses every other.
const (
	spacingPixels = 32
	halfPixels    = 4
	// The boxes turn back this often, so that the crowd does not thin out.
	turnTicks = 16
	// Brute force checks this many boxes against all the rest.
	checkedBoxes = 1000
)

func crowdSide(n int) int { return int(spacingPixels * math.Sqrt(float64(n))) }

func newCrowd(n int) []collision.Body {
	rng := rand.New(rand.NewPCG(3, 4))
	within := func(pixels int) fixed.Vec {
		limit := int32(fixed.Int(pixels))
		return fixed.Vec{X: fixed.Num(rng.Int32N(limit)), Y: fixed.Num(rng.Int32N(limit))}
	}
	bodies := make([]collision.Body, n)
	for i := range bodies {
		bodies[i] = collision.Body{
			At: within(crowdSide(n)), Moved: within(4).Sub(fixed.V(2, 2)),
			Half: fixed.V(halfPixels, halfPixels), Layer: 1, Mask: 1,
		}
	}
	return bodies
}

// A pairSet holds the indices of a sensor and of the box it touched.
type pairSet map[[2]int]bool

// checkPairs compares the pairs found with brute force's.
func checkPairs(found pairSet, bodies []collision.Body, touch func(a, b *collision.Body) bool) error {
	stride := max(len(bodies)/checkedBoxes, 1)
	maps.DeleteFunc(found, func(pair [2]int, _ bool) bool { return pair[0]%stride != 0 })
	want := pairSet{}
	for i := 0; i < len(bodies); i += stride {
		for j := range bodies {
			if i != j && touch(&bodies[i], &bodies[j]) {
				want[[2]int{i, j}] = true
			}
		}
	}
	if len(want) == 0 || !maps.Equal(found, want) {
		return fmt.Errorf("the %d pairs found are not the %d of brute force", len(found), len(want))
	}
	return nil
}

func collide(n int) measure.Work {
	type box struct {
		motion.Position
		motion.Velocity
		collision.Box
		collision.Sensor
	}
	w, bodies := ecs.NewWorld(), newCrowd(n)
	spawner := ecs.NewSpawner[box](w)
	for _, b := range bodies {
		spawner.Spawn(box{
			motion.Position{Vec: b.At}, motion.Velocity{Vec: b.Moved},
			collision.Box{Half: b.Half, Layer: b.Layer}, collision.Sensor{Mask: b.Mask},
		})
	}
	var schedule ecs.Schedule
	schedule.Add("move", motion.NewMover(w))
	schedule.Add("collide", collision.NewDetector(w))
	moving, ticks := ecs.NewQuery2[motion.Position, motion.Velocity](w), 0
	return measure.Work{
		Run: func() { schedule.Run(w) },
		Reset: func() {
			ticks++
			if ticks%turnTicks == 0 {
				for _, row := range moving.All() {
					row.B.Vec = row.B.Scale(-1, 1)
				}
			}
		},
		Check: func(int) error {
			schedule.Run(w)
			for e, row := range moving.All() {
				bodies[e.Index()].At, bodies[e.Index()].Moved = row.A.Vec, row.B.Vec
			}
			found := pairSet{}
			for c := range ecs.NewEvents[collision.Contact](w).All() {
				found[[2]int{int(c.Sensor.Index()), int(c.Other.Index())}] = true
			}
			return checkPairs(found, bodies, func(a, b *collision.Body) bool {
				_, touch := collision.Touch(a, b)
				return touch
			})
		},
	}
}

func overlap(a, b *collision.Body) bool {
	d, reach := a.At.Sub(b.At), a.Half.Add(b.Half)
	return d.X < reach.X && -d.X < reach.X && d.Y < reach.Y && -d.Y < reach.Y
}

const (
	cellPixels = 16
	// The margin is wider than any box strays from the field.
	marginCells = 4
)

// A plainGrid knows the size of the field and of the boxes, and tests only where
// they end the tick. Each cell is a linked list of the boxes centred in it.
type plainGrid struct {
	side        int
	first, next []int32
	pairs       [][2]int
}

func (g *plainGrid) tick(bodies []collision.Body) {
	clear(g.first)
	g.pairs = g.pairs[:0]
	for i := range bodies {
		b := &bodies[i]
		b.At = b.At.Add(b.Moved)
		cell := (b.At.Y.Floor()/cellPixels+marginCells)*g.side + b.At.X.Floor()/cellPixels + marginCells
		for row := cell - g.side; row <= cell+g.side; row += g.side {
			for _, j := range g.first[row-1 : row+2] {
				for ; j != 0; j = g.next[j-1] {
					if overlap(b, &bodies[j-1]) {
						g.pairs = append(g.pairs, [2]int{i, int(j - 1)}, [2]int{int(j - 1), i})
					}
				}
			}
		}
		g.next[i], g.first[cell] = g.first[cell], int32(i+1)
	}
}

func plainCollide(n int) measure.Work {
	bodies, side, ticks := newCrowd(n), crowdSide(n)/cellPixels+2*marginCells+1, 0
	grid := plainGrid{side: side, first: make([]int32, side*side), next: make([]int32, n)}
	return measure.Work{
		Run: func() { grid.tick(bodies) },
		Reset: func() {
			ticks++
			if ticks%turnTicks == 0 {
				for i := range bodies {
					bodies[i].Moved = bodies[i].Moved.Scale(-1, 1)
				}
			}
		},
		Check: func(int) error {
			found := pairSet{}
			for _, pair := range grid.pairs {
				found[pair] = true
			}
			return checkPairs(found, bodies, overlap)
		},
	}
}
