package tiled

import (
	"image"
	"math"
)

// Point is a place or a size in pixels.
type Point struct{ X, Y float64 }

// PointOf returns p in floats.
func PointOf(p image.Point) Point { return Point{float64(p.X), float64(p.Y)} }

// Add returns p+q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p-q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Times returns p with each axis multiplied by that of q.
func (p Point) Times(q Point) Point { return Point{float64(p.X * q.X), float64(p.Y * q.Y)} }

// Corners returns those of a box of size p at the origin, clockwise from there.
func (p Point) Corners() [4]Point { return [4]Point{{}, {p.X, 0}, p, {0, p.Y}} }

// Matrix maps (p, q) to (A*p + C*q + X, B*p + D*q + Y).
type Matrix struct{ A, B, C, D, X, Y float64 }

// Apply returns where m puts p.
func (m Matrix) Apply(p Point) Point {
	return Point{float64(m.A*p.X) + float64(m.C*p.Y) + m.X, float64(m.B*p.X) + float64(m.D*p.Y) + m.Y}
}

// Then returns the matrix that applies m and then n.
func (m Matrix) Then(n Matrix) Matrix {
	linear := Matrix{A: n.A, B: n.B, C: n.C, D: n.D}
	across, down, origin := linear.Apply(Point{m.A, m.B}), linear.Apply(Point{m.C, m.D}), n.Apply(Point{m.X, m.Y})
	return Matrix{across.X, across.Y, down.X, down.Y, origin.X, origin.Y}
}

// Determinant is negative if m mirrors, and zero if it flattens.
func (m Matrix) Determinant() float64 { return float64(m.A*m.D) - float64(m.B*m.C) }

// Inverse returns the matrix that undoes m, which must not flatten.
func (m Matrix) Inverse() Matrix {
	d := m.Determinant()
	return Move(Point{-m.X, -m.Y}).Then(Matrix{A: m.D / d, B: -m.B / d, C: -m.C / d, D: m.A / d})
}

// Move returns the matrix that adds p.
func Move(p Point) Matrix { return Matrix{A: 1, D: 1, X: p.X, Y: p.Y} }

// Turn returns a clockwise rotation, exact at the quarter turns. It sums the series itself, since the last bit of
// math.Sin depends on the processor.
func Turn(degrees float64) Matrix {
	quarters := math.Round(degrees / 90)
	radians := float64((degrees - float64(quarters*90)) * (math.Pi / 180))
	square := float64(radians * radians)
	sin, cos := 1.0, 1.0
	for n := 16.0; n > 0; n -= 2 {
		sin, cos = 1-sin*square/(n*(n+1)), 1-cos*square/(n*(n-1))
	}
	sin = float64(sin * radians)
	for range int(quarters) & 3 {
		sin, cos = cos, -sin
	}
	return Matrix{A: cos, B: sin, C: -sin, D: cos}
}

// fit maps a tile's picture, of the given size, into a box at the origin, with the cell's flips and the tileset's offset.
func (g *Grid) fit(set *Tileset, cell Cell, picture, box Point) Matrix {
	scale := Point{box.X / picture.X, box.Y / picture.Y}
	if set.KeepsAspect {
		least := min(scale.X, scale.Y)
		scale = Point{least, least}
	}
	half := box.Times(Point{0.5, 0.5})
	center := half.Add(PointOf(set.Offset).Times(scale))
	m := Move(picture.Times(Point{-0.5, -0.5})).Then(Matrix{A: scale.X, D: scale.Y})
	if cell&FlipDiagonal != 0 && g.Orientation != Hexagonal {
		m = m.Then(Matrix{B: 1, C: 1})
		center = center.Add(Point{half.Y - half.X, half.Y - half.X}) // the bottom left corner stays
	}
	if cell&FlipX != 0 {
		m = m.Then(Matrix{A: -1, D: 1})
	}
	if cell&FlipY != 0 {
		m = m.Then(Matrix{A: 1, D: -1})
	}
	if g.Orientation == Hexagonal {
		m = m.Then(Turn(float64(60 * cell.Sixths())))
	}
	return m.Then(Move(center))
}

// PlaceCell maps a picture to where a layer shows it, measured from the cell's [Grid.Foot]. The size is that of the
// cell's tile, and the picture may be that of one of its frames.
func (m *Map) PlaceCell(cell Cell, size, picture Point) Matrix {
	set := m.Tile(cell).Set
	if set.FillsCell {
		size = PointOf(m.CellSize)
	}
	return m.fit(set, cell, picture, size).Then(Move(Point{0, -size.Y}))
}

// PlaceTile is [Map.PlaceCell] for a tile object, measured from its layer's origin.
func (m *Map) PlaceTile(o *Object, size, picture Point) Matrix {
	size = o.SizeOr(size)
	return m.fit(m.Tile(o.Cell).Set, o.Cell, picture, size).Then(m.PlaceBox(o, size))
}

// SizeOr returns a tile object's size, given its tile's. Old files leave the size out.
func (o *Object) SizeOr(tile Point) Point {
	if o.Size.X != 0 {
		tile.X = o.Size.X
	}
	if o.Size.Y != 0 {
		tile.Y = o.Size.Y
	}
	return tile
}

// PlaceBox maps an object's box of the given size, or its points, into its layer.
func (m *Map) PlaceBox(o *Object, size Point) Matrix {
	if o.Cell == 0 {
		return m.place(o)
	}
	before := m.Tile(o.Cell).Set.Anchor.Times(size)
	return Move(Point{-before.X, -before.Y}).Then(m.place(o))
}

// PlaceShape maps a collision shape's box, or its points, onto its tile's picture.
func (t *Tile) PlaceShape(o *Object) Matrix {
	grid := &t.Set.ShapeGrid
	if grid.Orientation != Isometric {
		return grid.place(o)
	}
	return grid.place(o).Then(Move(Point{0, float64(t.Size().Y - grid.CellSize.Y)}))
}

func (g *Grid) place(o *Object) Matrix {
	projection := g.Projection()
	m := Turn(o.Degrees)
	if o.Cell == 0 && o.Shape != Label { // pictures and text stand upright, and shapes lie on the grid
		m = Matrix{A: projection.A, B: projection.B, C: projection.C, D: projection.D}.Then(m)
	}
	return m.Then(Move(projection.Apply(o.Position)))
}
