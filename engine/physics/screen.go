package physics

import (
	"slices"

	"github.com/mullion/mullion/engine/physics/internal/geom"
)

// With at least manyFast fast bodies among at most fewWalls, trying each wall is quicker than a search for each body.
const manyFast, fewWalls = 16, 64

// A wall is a collider that may stop or sense a body that is not a bullet.
type wall struct {
	bounds geom.Box
	// last is the face that the last body was beyond. The next is likely to be.
	faces, last int32
	// In this step it goes no further along each normal than the height.
	normals [geom.MaxPoints]Vec
	heights [geom.MaxPoints]float32
}

// screen marks the fast bodies that plainly meet nothing, as most in an avalanche do.
func (f *fast) screen() {
	// Bodies that are near in order are often near in space, so a batch has fewer walls than a large world has.
	const batch = 128
	for swept := range slices.Chunk(f.swept, batch) {
		if len(swept) < manyFast || !f.findWalls(swept) {
			continue
		}
		for _, number := range swept {
			if f.isClear(number) {
				f.marks[number] |= isClear
			}
		}
	}
}

// findWalls reports false if there are too many.
func (f *fast) findWalls(swept []int32) bool {
	x, shifts := &f.space.index, f.space.solver.Shifts
	var reach float32
	all := geom.Box{Min: x.movers[swept[0]].transform.P, Max: x.movers[swept[0]].transform.P}
	for _, number := range swept {
		m := &x.movers[number]
		all = all.Union(geom.Box{Min: m.transform.P, Max: m.transform.P})
		reach = geom.Max(reach, roughLen(m.heft.center)+m.heft.reach+roughLen(shifts[number].Linear))
	}
	f.walls = f.walls[:0]
	for _, id := range f.within(all.Grow(reach+f.drift), false) {
		if len(f.walls) == fewWalls {
			return false
		}
		f.walls = append(f.walls, f.wall(id))
	}
	return true
}

// isClear tests a circle round the whole way of a dynamic body.
func (f *fast) isClear(number int32) bool {
	m, half := &f.space.index.movers[number], f.space.solver.Shifts[number].Linear.Mul(0.5)
	center, radius := f.space.solver.Masses[number].Center.Add(half), m.heft.reach+half.Len()
	for i := range f.walls {
		if w := &f.walls[i]; w.normals[w.last].Dot(center)-w.heights[w.last] <= radius && w.nears(center, radius) {
			return false
		}
	}
	f.edges = f.space.level.Near(geom.Box{Min: center, Max: center}.Grow(radius), f.edges[:0])
	return len(f.edges) == 0
}

func (f *fast) wall(id int32) wall {
	x := &f.space.index
	p := &x.proxies[id]
	shape := p.collider.shape()
	w, slack := wall{bounds: f.way(id), faces: shape.Count}, shape.Radius+f.space.slop
	if number := x.ends[id].mover; number != 0 {
		slack += x.movers[number].travel(&f.space.solver.Shifts[number])
	}
	if shape.Count == 1 {
		w.faces = 0
	}
	for i := range w.faces {
		w.normals[i] = p.transform.R.Apply(shape.Normals()[i])
		w.heights[i] = w.normals[i].Dot(p.transform.Apply(shape.Points[i])) + slack
	}
	return w
}

func (w *wall) nears(center Vec, radius float32) bool {
	if !w.bounds.Grow(radius).Overlaps(geom.Box{Min: center, Max: center}) {
		return false
	}
	for i := range w.faces {
		if w.normals[i].Dot(center)-w.heights[i] > radius {
			w.last = i
			return false
		}
	}
	return true
}

// roughLen is at least the length, and takes no square root.
func roughLen(v Vec) float32 { return geom.Abs(v.X) + geom.Abs(v.Y) }
