package physics

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/physics/internal/geom"
)

// Hit is what a ray, a cast or an overlap has found.
type Hit struct {
	// Entity has the collider: of a body with parts, it is the part. It is zero for the level. Layer is its layer.
	Entity ecs.Entity
	Layer  Layers
	// Point is on its outline, and Normal is the unit vector that points out of it there.
	Point, Normal Vec
	// Distance is how far a ray or a cast went. For an overlap it is how far along Normal the shape must go to be free.
	Distance float32
}

// questions is the scratch memory of queries.
type questions struct {
	moving, still geom.Shape
	hull          geom.Hull
	edges         []int32
	near          []nearby
}

// Ray returns the first thing of the given layers on the way from one point to another. Zero means all layers.
//
// It passes through sensors, through what is one-way unless it comes from above, and out of any body in which it
// starts, so a character can look out from its own middle. One that starts inside the level hits that at once.
// Like the other queries it allocates nothing, and is safe inside a loop but not on several goroutines. It panics at
// a point beyond ±1,000,000. After a rule has set a body's Position, call [Space.Wake] for queries to be sure to see it.
func (s *Space) Ray(from, to Vec, layers Layers) (Hit, bool) {
	return s.cast("Ray", &geom.Shape{Count: 1}, from, to, layers)
}

// Cast moves a shape as [Space.Ray] moves a point, and returns what stops it. It slides along what it only touches.
// What it overlaps at the start stops it at once if the way leads deeper, except a body that holds its middle.
func (s *Space) Cast(shape Shape, from, to Vec, layers Layers) (Hit, bool) {
	return s.cast("Cast", s.asked.take("Space.Cast", &shape), from, to, layers)
}

func (q *questions) take(method string, shape *Shape) *geom.Shape {
	shape.check(method)
	q.moving = geom.Shape(*shape)
	return &q.moving
}

func checkPoint(method string, p Vec) {
	if !geom.InRange(p) {
		panic(fmt.Sprintf("physics: Space.%s: a point is %v; keep each coordinate within ±%d", method, p, geom.Limit))
	}
}

// A sweep is a cast under way, in the frame of its start.
type sweep struct {
	*questions
	shape     *geom.Shape
	direction Vec
	// graze is how deep a touch must lead to count.
	graze float32
	best  Hit
	found bool
}

func (s *Space) cast(method string, shape *geom.Shape, from, to Vec, layers Layers) (Hit, bool) {
	checkPoint(method, from)
	checkPoint(method, to)
	layers = cmp.Or(layers, ^Layers(0))
	length, extent := to.Sub(from).Len(), shape.Bounds(geom.At(from))
	w := sweep{questions: &s.asked, shape: shape, direction: to.Sub(from).Unit(), best: Hit{Distance: length}}
	if w.direction == (Vec{}) {
		return Hit{}, false
	}
	inner, _ := shape.Extents(shape.Middle())
	w.graze = geom.Min(s.slop/2, inner/8)
	// A ray that starts on a surface and leaves it is not inside.
	if layer := s.levelAt(geom.MulAdd(from.Add(shape.Middle()), s.slop, w.direction), layers); layer != 0 {
		return s.hitAtStart(&w, from, layer), true
	}
	// A long way is searched piece by piece, since the box round all of it may hold the whole world.
	piece := geom.Max(8*s.config.Meter, length/256)
	for at := float32(0); at < w.best.Distance; at += piece {
		box := extent.Move(w.direction.Mul(at)).Sweep(w.direction.Mul(geom.Min(piece, w.best.Distance-at))).Grow(s.margin)
		s.sweepLevel(&w, box, from, layers)
		s.sweepBodies(&w, box, from, layers)
	}
	if !w.found {
		return Hit{}, false
	}
	w.best.Point = w.best.Point.Add(from)
	return w.best, true
}

// hitAtStart returns the hit of a cast that starts in the level, or all but. One that starts on a surface has its normal.
func (s *Space) hitAtStart(w *sweep, from Vec, layer Layers) Hit {
	back := geom.MulAdd(from, -s.slop, w.direction)
	w.best.Distance = 2 * s.slop
	s.sweepLevel(w, w.shape.Bounds(geom.At(from)).Grow(s.margin), back, layer)
	if !w.found || w.graze > 0 {
		return Hit{Layer: layer, Point: from, Normal: w.direction.Neg()}
	}
	w.best.Point, w.best.Distance = w.best.Point.Add(back), geom.Max(w.best.Distance-s.slop, 0)
	return w.best
}

// levelAt returns the layer of a solid of the level that holds a point, or zero.
func (s *Space) levelAt(p Vec, layers Layers) Layers {
	return Layers(s.level.LayersAt(p, func(of uint32) bool { return Layers(of)&layers != 0 }))
}

func (s *Space) sweepLevel(w *sweep, box geom.Box, from Vec, layers Layers) {
	w.edges = s.level.Near(box, w.edges[:0])
	for _, id := range w.edges {
		e := &s.level.Edges()[id]
		if Layers(e.Layers)&layers == 0 || w.graze == 0 && e.Normal.Dot(w.direction) >= 0 {
			continue
		}
		var top Vec
		if e.OneWay {
			top = e.Normal
		}
		e.Segment(&w.still, from)
		w.try(0, Layers(e.Layers), top)
	}
}

func (s *Space) sweepBodies(w *sweep, box geom.Box, from Vec, layers Layers) {
	w.near = s.near(box, w.near[:0])
	for _, n := range w.near {
		if n.collider.Sensor || n.collider.layer()&layers == 0 {
			continue
		}
		var top Vec
		if n.collider.OneWay {
			top = s.config.up()
		}
		w.place(n, from)
		w.hull.Set(&geom.Shape{Count: 1}, &w.still)
		if gap, _ := w.hull.Distance(w.shape.Middle()); gap >= 0 {
			w.try(n.entity, n.collider.layer(), top)
		}
	}
}

func (q *questions) place(n nearby, origin Vec) {
	t := n.body.transform()
	t.P = t.P.Sub(origin)
	q.still.Place(n.collider.shape(), t)
}

// try casts against the still shape, which is solid only from the side top unless that is zero.
func (w *sweep) try(e ecs.Entity, layer Layers, top Vec) {
	w.hull.Set(w.shape, &w.still)
	distance, normal, found := w.hull.Cast(Vec{}, w.direction, w.best.Distance+float32(8*w.graze), w.graze)
	if found == geom.Nothing || top != (Vec{}) && (found == geom.Inside || normal.Dot(top) < 0.5) {
		return
	}
	if w.graze > 0 && found == geom.Ahead {
		exact, n, found := w.hull.Cast(Vec{}, w.direction, distance, 0)
		if found == geom.Ahead {
			normal = n
		}
		distance = exact
	}
	if distance < w.best.Distance || distance == w.best.Distance && !w.found {
		point := w.direction.Mul(distance)
		if w.graze > 0 {
			point = geom.Touch(w.shape, point, &w.still, normal)
		}
		w.best, w.found = Hit{e, layer, point, normal, distance}, true
	}
}

// Overlap appends to hits all of the given layers that a shape at a point overlaps, and not only touches. Zero means
// all layers. Sensors count. The level comes first, once for each of its layers, with the edge that is deepest in the
// shape; if the shape is wholly inside it, Normal and Distance are zero.
func (s *Space) Overlap(shape Shape, at Vec, layers Layers, hits []Hit) []Hit {
	checkPoint("Overlap", at)
	q, first := &s.asked, len(hits)
	box := q.take("Space.Overlap", &shape).Bounds(geom.At(at))
	layers = cmp.Or(layers, ^Layers(0))
	levelHit := func(layer Layers) int {
		return slices.IndexFunc(hits[first:], func(h Hit) bool { return h.Layer == layer })
	}
	q.edges = s.level.Near(box, q.edges[:0])
	for _, id := range q.edges {
		e := &s.level.Edges()[id]
		if Layers(e.Layers)&layers == 0 {
			continue
		}
		e.Segment(&q.still, at)
		hit, ok := q.overlap(0, Layers(e.Layers), at)
		if ok && hit.Normal.Dot(e.Normal) < -0.99 {
			// The shape is more than half across, but the way out of a solid is not further in.
			hit.Normal, hit.Distance = e.Normal, q.hull.Reach(e.Normal)
			if s.levelAt(at.Add(q.moving.Middle()), hit.Layer) == 0 {
				hit, ok = q.overlap(0, hit.Layer, at)
			}
		}
		if i := levelHit(hit.Layer); ok && i < 0 {
			hits = append(hits, hit)
		} else if ok && hit.Distance > hits[first+i].Distance {
			hits[first+i] = hit
		}
	}
	for {
		layer := s.level.LayersAt(at.Add(q.moving.Middle()), func(of uint32) bool { return Layers(of)&layers != 0 && levelHit(Layers(of)) < 0 })
		if layer == 0 {
			break
		}
		hits = append(hits, Hit{Layer: Layers(layer), Point: at})
	}

	q.near = s.near(box, q.near[:0])
	for _, n := range q.near {
		if n.collider.layer()&layers == 0 {
			continue
		}
		q.place(n, at)
		if hit, ok := q.overlap(n.entity, n.collider.layer(), at); ok {
			hits = append(hits, hit)
		}
	}
	return hits
}

func (q *questions) overlap(e ecs.Entity, layer Layers, origin Vec) (Hit, bool) {
	q.hull.Set(&q.moving, &q.still)
	gap, normal := q.hull.Distance(Vec{})
	// A character at rest is within rounding of its floor.
	if gap >= -geom.Max(geom.Abs(origin.X), geom.Abs(origin.Y))/(1<<22) {
		return Hit{}, false
	}
	return Hit{e, layer, geom.Touch(&q.moving, Vec{}, &q.still, normal).Add(origin), normal, -gap}, true
}
