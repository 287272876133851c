package motion

import (
	"slices"

	"github.com/mullion/mullion/engine/fixed"
)

// samplesPerLeg is how many straight pieces stand for the curve between two points.
const samplesPerLeg = 12

// Path is a smooth curve (Catmull-Rom) through a list of points, measured by
// distance so that it can be followed at an even speed. It never changes.
type Path struct {
	points []fixed.Vec
	// along is each point's distance from the first, with a Num's fraction.
	along []int64
}

// NewPath returns the curve through points. It panics if there are none.
func NewPath(points ...fixed.Vec) *Path {
	if len(points) == 0 {
		panic("motion: NewPath needs at least one point")
	}
	points = slices.Compact(slices.Clone(points))
	p := &Path{points: []fixed.Vec{points[0]}, along: []int64{0}}
	last := len(points) - 1
	for i := range last {
		a, b := points[i], points[i+1]
		leaveA := a.Add(b.Sub(points[max(i-1, 0)]).Scale(1, 6))
		reachB := b.Sub(points[min(i+2, last)].Sub(a).Scale(1, 6))
		for step := 1; step <= samplesPerLeg; step++ {
			t := fixed.Ratio(step, samplesPerLeg)
			middle := leaveA.Lerp(reachB, t)
			p.extend(a.Lerp(leaveA, t).Lerp(middle, t).Lerp(middle.Lerp(reachB.Lerp(b, t), t), t))
		}
	}
	return p
}

func (p *Path) extend(to fixed.Vec) {
	last := len(p.points) - 1
	if length := to.Sub(p.points[last]).Len(); length > 0 {
		p.points, p.along = append(p.points, to), append(p.along, p.along[last]+int64(length))
	}
}

// At returns the point reached after that many ticks at the given speed. Past
// its last point, a path runs straight on.
func (p *Path) At(ticks uint32, speed fixed.Num) fixed.Vec {
	if len(p.points) == 1 {
		return p.points[0]
	}
	distance := int64(ticks) * int64(speed)
	i, _ := slices.BinarySearch(p.along, distance)
	i = min(max(i, 1), len(p.points)-1)
	return p.points[i-1].Add(p.points[i].Sub(p.points[i-1]).WithLen(fixed.Num(distance - p.along[i-1])))
}
