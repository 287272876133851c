package level

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mullion/mullion/engine/physics/internal/geom"
)

// MaxPoints is the most points in one solid or chain.
const MaxPoints = 10_000

// Level is a set of solids and chains. The zero value is empty. Its outline is worked out when it is first asked for.
type Level struct {
	scale   Scale
	solids  []solid
	strokes []stroke

	built                bool
	edges                []Edge
	edgeGrid, solidsGrid grid
	found                []int32
}

// Scale fits a level to the game's units.
type Scale struct {
	// Weld is the distance within which two points are one, and a crack is closed.
	Weld float32
	// Cell is about the size of the boxes that Near will be given.
	Cell float32
	// Up is the side from which a one-way part is solid.
	Up geom.Vec
}

type solid struct {
	points []geom.Vec
	bounds geom.Box
	layers uint32
}

// stroke is an edge as it was given, before what is hidden of it is cut away.
type stroke struct {
	a, b geom.Vec
	// solid is the index of the solid that it bounds, or -1.
	solid int32
	Surface
}

// SetScale must be called before anything is added.
func (l *Level) SetScale(s Scale) { l.scale = s }

// AddSolid adds a filled polygon, which may be concave and go round either way. Of a one-way solid only the edges
// that face up are kept.
func (l *Level) AddSolid(points []geom.Vec, surface Surface) error {
	points, err := l.clean(points)
	if err != nil {
		return err
	}
	if n := len(points); n > 1 && points[0].Sub(points[n-1]).Len() <= l.scale.Weld {
		points = points[:n-1]
	}
	if at, ok := selfCrossing(points); ok {
		return fmt.Errorf("the outline crosses itself near (%g, %g); untangle it, or draw two shapes", at.X, at.Y)
	}
	var area, around float64
	for i, p := range points {
		q := points[(i+1)%len(points)]
		area += cross(points[0], p, q)
		around += float64(q.Sub(p).Len())
	}
	if area < 0 {
		slices.Reverse(points)
	}
	if max(area, -area) <= float64(around*float64(l.scale.Weld)) {
		return errors.New("the outline encloses no area; give three or more points that are not in a line, or make it a chain (in Tiled, a polyline)")
	}
	index := int32(-1)
	if !surface.OneWay {
		bounds := geom.Span(points[0], points[0])
		for _, p := range points {
			bounds = bounds.Union(geom.Span(p, p))
		}
		index = int32(len(l.solids))
		l.solids = append(l.solids, solid{points, bounds, surface.Layers})
	}
	for i, p := range points {
		l.addStroke(stroke{p, points[(i+1)%len(points)], index, surface})
	}
	return nil
}

// AddChain adds a wall of no thickness through the points. It is solid from both sides, or if one-way from above.
func (l *Level) AddChain(points []geom.Vec, surface Surface) error {
	points, err := l.clean(points)
	if err != nil {
		return err
	}
	if len(points) < 2 {
		return errors.New("the chain has no length; give two or more points that lie apart")
	}
	before := len(l.strokes)
	for i, p := range points[1:] {
		l.addStroke(stroke{points[i], p, -1, surface})
		l.addStroke(stroke{p, points[i], -1, surface})
	}
	if len(l.strokes) == before {
		return errors.New("the chain is one-way but upright, so it would stop nothing; one-way parts are solid from above only")
	}
	return nil
}

func (l *Level) addStroke(s stroke) {
	if !s.OneWay || geom.Outward(s.b.Sub(s.a)).Unit().Dot(l.scale.Up) > 0.01 {
		l.strokes, l.built = append(l.strokes, s), false
	}
}

// clean returns a copy of the points without those that repeat the one before.
func (l *Level) clean(points []geom.Vec) ([]geom.Vec, error) {
	if len(points) > MaxPoints {
		return nil, fmt.Errorf("there are %d points; split it into parts of at most %d", len(points), MaxPoints)
	}
	kept := make([]geom.Vec, 0, len(points))
	for i, p := range points {
		if !geom.InRange(p) {
			return nil, fmt.Errorf("point %d is (%g, %g); keep each coordinate within ±%d", i, p.X, p.Y, geom.Limit)
		}
		if i == 0 || p.Sub(kept[len(kept)-1]).Len() > l.scale.Weld {
			kept = append(kept, p)
		}
	}
	return kept, nil
}

func selfCrossing(points []geom.Vec) (geom.Vec, bool) {
	for i := 2; i < len(points); i++ {
		c, d := points[i], points[(i+1)%len(points)]
		box := geom.Span(c, d)
		for j, a := range points[:i-1] {
			if b := points[j+1]; box.Overlaps(geom.Span(a, b)) {
				if at, ok := crossing(a, b, c, d); ok {
					return at, true
				}
			}
		}
	}
	return geom.Vec{}, false
}

// Edges returns the outline. An edge keeps its index for as long as nothing is added.
func (l *Level) Edges() []Edge {
	if !l.built {
		l.build()
	}
	return l.edges
}

// Near appends the index of each edge whose bounds overlap the box, once, in an order that only the box decides.
func (l *Level) Near(box geom.Box, ids []int32) []int32 {
	if !l.built {
		l.build()
	}
	return l.edgeGrid.near(box, ids)
}

// Bounds returns the box round all the edges.
func (l *Level) Bounds() geom.Box {
	l.Edges()
	return l.edgeGrid.bounds
}

// LayersAt returns the layers of the first solid that holds p and passes the test, or zero.
func (l *Level) LayersAt(p geom.Vec, counts func(layers uint32) bool) uint32 {
	l.Edges()
	l.found = l.solidsGrid.near(geom.Box{Min: p, Max: p}, l.found[:0])
	for _, i := range l.found {
		if s := &l.solids[i]; counts(s.layers) && s.holds(p) {
			return s.layers
		}
	}
	return 0
}

// holds counts the edges to the right of p. A point on the border between two solids is in exactly one of them.
func (s *solid) holds(p geom.Vec) bool {
	inside, a := false, s.points[len(s.points)-1]
	for _, b := range s.points {
		if a.Y <= p.Y && p.Y < b.Y && cross(a, b, p) > 0 || b.Y <= p.Y && p.Y < a.Y && cross(b, a, p) > 0 {
			inside = !inside
		}
		a = b
	}
	return inside
}

// cross returns (b-a) × (p-a), with little or nothing lost to rounding.
func cross(a, b, p geom.Vec) float64 {
	x, y := float64(a.X), float64(a.Y)
	return float64((float64(b.X)-x)*(float64(p.Y)-y)) - float64((float64(b.Y)-y)*(float64(p.X)-x))
}

// crossing returns where two segments cross, if each has its ends on opposite sides of the other.
func crossing(a, b, c, d geom.Vec) (geom.Vec, bool) {
	from, to := cross(c, d, a), cross(c, d, b)
	if from*to >= 0 || cross(a, b, c)*cross(a, b, d) >= 0 {
		return geom.Vec{}, false
	}
	t := from / (from - to)
	between := func(a, b float32) float32 { return float32(float64(a) + float64(t*(float64(b)-float64(a)))) }
	return geom.Vec{X: between(a.X, b.X), Y: between(a.Y, b.Y)}, true
}
