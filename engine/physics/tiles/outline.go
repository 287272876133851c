package tiles

import (
	"image"
	"math"

	"github.com/mullion/mullion/engine/physics"
	"github.com/mullion/mullion/engine/physics/internal/geom"
	"github.com/mullion/mullion/engine/tilemap"
)

// outline returns the points of a shape, with a curve cut into straight pieces.
func outline(shape tilemap.Shape) []physics.Vec {
	points := make([]physics.Vec, len(shape.Points))
	for i, p := range shape.Points {
		points[i] = physics.FromFixed(p)
	}
	if shape.Kind != tilemap.Ellipse && shape.Kind != tilemap.Capsule {
		return points
	}
	// Both are four quarters of an ellipse with the half axes u and v. A capsule's are round, and moved apart.
	center := geom.Lerp(points[0], points[2], 0.5)
	u, v := points[1].Sub(points[0]).Mul(0.5), points[3].Sub(points[0]).Mul(0.5)
	var apartU, apartV physics.Vec
	if shape.Kind == tilemap.Capsule {
		radius := min(u.Len(), v.Len())
		apartU, apartV = u.Sub(u.Limit(radius)), v.Sub(v.Limit(radius))
		u, v = u.Limit(radius), v.Limit(radius)
	}
	// A piece over the angle a strays r·a²/8 from the curve.
	const strayPixels = 0.05
	pieces := min(int(math.Pi/2*geom.Sqrt(max(u.Len(), v.Len())/(8*strayPixels)))+1, 64)
	points = points[:0]
	for range 4 {
		for i := range pieces + 1 {
			r := geom.NewRot(float32(math.Pi/2*float32(i)) / float32(pieces))
			points = append(points, center.Add(apartU.Add(apartV).Add(u.Mul(r.Cos)).Add(v.Mul(r.Sin))))
		}
		u, v, apartU, apartV = v, u.Neg(), apartV, apartU.Neg()
	}
	return points
}

// cellOutline returns the rectangle, diamond or hexagon of a cell.
func cellOutline(level *tilemap.Map, layer *tilemap.Layer, at image.Point) []physics.Vec {
	center := physics.FromFixed(layer.Center(at))
	half := physics.V(float32(level.CellSize.X), float32(level.CellSize.Y)).Mul(0.5)
	x, y := half.X, half.Y
	points := []physics.Vec{{X: -x, Y: -y}, {X: x, Y: -y}, {X: x, Y: y}, {X: -x, Y: y}}
	if level.Orientation != tilemap.Orthogonal {
		// The distance between staggered rows or columns tells the length of a hexagon's side. A diamond has none.
		origin := physics.FromFixed(layer.Center(image.Point{}))
		right, below := physics.FromFixed(layer.Center(image.Pt(1, 0))).Sub(origin), physics.FromFixed(layer.Center(image.Pt(0, 1))).Sub(origin)
		if side := below.Y - y; right.Y == 0 {
			points = []physics.Vec{{Y: -y}, {X: x, Y: -side}, {X: x, Y: side}, {Y: y}, {X: -x, Y: side}, {X: -x, Y: -side}}
		} else {
			side = right.X - x
			points = []physics.Vec{{X: -x}, {X: -side, Y: -y}, {X: side, Y: -y}, {X: x}, {X: side, Y: y}, {X: -side, Y: y}}
		}
	}
	for i, p := range points {
		points[i] = center.Add(p)
	}
	return points
}
