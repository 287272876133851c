package tiled

import "image"

// Orientation is how cells lie beside each other.
type Orientation uint8

// The orientations.
const (
	Orthogonal Orientation = iota
	Isometric
	Staggered
	Hexagonal
)

// Grid converts between cells and pixels.
type Grid struct {
	Orientation Orientation
	CellSize    image.Point
	// Rows is the map's stated height, which sets where an isometric map's first cell lies.
	Rows int
	// Side is the length of a hexagon's two sides that run along the staggered axis.
	Side int
	// StaggersX says that every other column is shifted, and not every other row.
	StaggersX, StaggersEven bool
}

// Projection maps the coordinates that objects are saved in to pixels.
func (g *Grid) Projection() Matrix {
	if g.Orientation != Isometric {
		return Move(Point{})
	}
	across := float64(g.CellSize.X) / float64(2*g.CellSize.Y)
	return Matrix{A: across, B: 0.5, C: -across, D: 0.5, X: float64(g.apex())}
}

// apex is the x of the top corner of an isometric map's first cell.
func (g *Grid) apex() int64 { return int64(g.Rows) * int64(g.CellSize.X) / 2 }

// rows describes a staggered or hexagonal grid as though its rows were the ones that are shifted.
type rows struct {
	// width and height are a cell's, rounded down to even. Rows are pitch apart, and overlap by slope.
	width, height, pitch, slope int64
	// even is 1 if the even rows are shifted.
	even int64
}

func (g *Grid) rows() rows {
	var r rows
	r.width, r.height = g.swap(int64(max(g.CellSize.X&^1, 2)), int64(max(g.CellSize.Y&^1, 2)))
	r.slope = (r.height - int64(g.Side)) / 2
	r.pitch = max(r.slope+int64(g.Side), 1)
	if g.StaggersEven {
		r.even = 1
	}
	return r
}

func (r rows) shift(row int64) int64 { return (row&1 ^ r.even) * r.width / 2 }

func (g *Grid) swap(x, y int64) (int64, int64) {
	if g.StaggersX {
		return y, x
	}
	return x, y
}

// Center returns the middle of a cell.
func (g *Grid) Center(cell image.Point) Point {
	x, y, w, h := int64(cell.X), int64(cell.Y), int64(g.CellSize.X), int64(g.CellSize.Y)
	switch g.Orientation {
	case Orthogonal:
		x, y = (2*x+1)*w, (2*y+1)*h
	case Isometric:
		x, y = (x-y)*w+2*g.apex(), (x+y+1)*h
	default:
		r := g.rows()
		x, y = g.swap(x, y)
		x, y = g.swap((2*x+1)*r.width+2*r.shift(y), 2*y*r.pitch+r.height)
	}
	return Point{float64(x), float64(y)}.Times(Point{0.5, 0.5})
}

// Foot returns the bottom left corner of the box round a cell, where its tile stands.
func (g *Grid) Foot(cell image.Point) Point {
	size := g.CellSize
	if g.Orientation >= Staggered {
		size = image.Pt(size.X&^1, size.Y&^1)
	}
	return g.Center(cell).Add(PointOf(size).Times(Point{-0.5, 0.5}))
}

// CellAt returns the cell that holds a point, which is given in 65536ths of a pixel.
func (g *Grid) CellAt(x, y int64) image.Point {
	const one = 1 << 16
	w, h := int64(g.CellSize.X), int64(g.CellSize.Y)
	switch g.Orientation {
	case Orthogonal:
		x, y = floorDivide(x, w*one), floorDivide(y, h*one)
	case Isometric:
		x -= g.apex() * one
		x, y = floorDivide(y*w+x*h, w*h*one), floorDivide(y*w-x*h, w*h*one)
	default:
		r := g.rows()
		x, y = g.swap(x, y)
		row := floorDivide(y, r.pitch*one)
		column := floorDivide(x-r.shift(row)*one, r.width*one)
		fromMiddle := x - (column*r.width+r.shift(row)+r.width/2)*one
		if 2*max(fromMiddle, -fromMiddle)*r.slope > (y-row*r.pitch*one)*r.width { // above the cell's sloping sides
			row--
			column = floorDivide(x-r.shift(row)*one, r.width*one)
		}
		x, y = g.swap(column, row)
	}
	return image.Pt(int(x), int(y))
}

func floorDivide(a, b int64) int64 {
	if a%b < 0 {
		return a/b - 1
	}
	return a / b
}

// Extent returns the corners of the box round some cells, as Tiled measures it.
func (g *Grid) Extent(cells image.Rectangle) (least, most Point) {
	x, y, across, down := int64(cells.Min.X), int64(cells.Min.Y), int64(cells.Dx()), int64(cells.Dy())
	w, h := int64(g.CellSize.X), int64(g.CellSize.Y)
	switch g.Orientation {
	case Orthogonal:
		x, y, w, h = x*w, y*h, across*w, down*h
	case Isometric:
		x, y, w, h = (x-y-down)*w/2+g.apex(), (x+y)*h/2, (across+down)*w/2, (across+down)*h/2
	default:
		r := g.rows()
		x, y = g.swap(x, y)
		across, down = g.swap(across, down)
		x, y = g.swap(x*r.width, y*r.pitch)
		w, h = g.swap(across*r.width+min(max(down-1, 0), 1)*r.width/2, down*r.pitch+r.slope)
	}
	return Point{float64(x), float64(y)}, Point{float64(x + w), float64(y + h)}
}
