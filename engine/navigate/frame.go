package navigate

import (
	"fmt"
	"image"

	"github.com/mullion/mullion/engine/fixed"
)

const (
	cellBits = 12
	// cellUnits is the side of a cell in the units of a point.
	cellUnits = 1 << cellBits
	// leastHalfUnits keeps even a point off the corners of walls.
	leastHalfUnits = cellUnits / 32
)

// A point is a place on the grid, from the top left corner of its border.
type point struct{ X, Y int32 }

func (p point) near(q point) bool { return max(abs(p.X-q.X), abs(p.Y-q.Y)) <= arriveUnits }

func abs(n int32) int32 { return max(n, -n) }

// A frame lays cells out row by row, inside a border of wall one cell thick, so that a step needs no check.
type frame struct {
	cells    image.Rectangle
	cellSize wide
	// width and height count the border.
	width, height int32
}

func newFrame(cells image.Rectangle, size wide) (frame, error) {
	const leastSize, farthest = int64(fixed.One / 16), int64(fixed.Max) + 1
	switch {
	case cells.Empty():
		return frame{}, fmt.Errorf("Config.Cells is %v, which is empty; give the level's extent, such as image.Rect(0, 0, 64, 64)", cells)
	case !cells.In(image.Rect(-maxCellIndex, -maxCellIndex, maxCellIndex, maxCellIndex)) || cells.Dx()*cells.Dy() > maxCells:
		return frame{}, fmt.Errorf("Config.Cells is %v; use larger cells, so that there are at most %d and all are within %d of the origin", cells, maxCells, maxCellIndex)
	case min(size.x, size.y) < leastSize:
		return frame{}, fmt.Errorf("Config.CellSize is %v; give at least 1/16 each way, such as V(16, 16)", toFloats(size))
	case int64(max(-cells.Min.X, cells.Max.X))*size.x > farthest || int64(max(-cells.Min.Y, cells.Max.Y))*size.y > farthest:
		return frame{}, fmt.Errorf("Config.Cells %v at a CellSize of %v pass 32,768 from the origin; use smaller units", cells, toFloats(size))
	}
	return frame{cells, size, int32(cells.Dx() + 2), int32(cells.Dy() + 2)}, nil
}

func (f *frame) count() int { return int(f.width * f.height) }

// corner is the cell at the top left of the border.
func (f *frame) corner() image.Point { return f.cells.Min.Sub(image.Pt(1, 1)) }

func (f *frame) indexOf(cell image.Point) int {
	at := cell.Sub(f.corner())
	return at.Y*int(f.width) + at.X
}

func (f *frame) indexAt(p point) int32 { return p.Y>>cellBits*f.width + p.X>>cellBits }

func (f *frame) inside(p point) bool {
	return min(p.X, p.Y) >= cellUnits && p.X>>cellBits < f.width-1 && p.Y>>cellBits < f.height-1
}

// toGrid puts what is outside the grid in its border.
func (f *frame) toGrid(p wide) point {
	along := func(at, size int64, first int, cells int32) int32 {
		return int32(min(max(floorDiv(at*cellUnits, size)-int64(first)*cellUnits, 0), int64(cells)*cellUnits-1))
	}
	return point{along(p.x, f.cellSize.x, f.corner().X, f.width), along(p.y, f.cellSize.y, f.corner().Y, f.height)}
}

func (f *frame) toWorld(p point) wide {
	return wide{
		(int64(p.X) + int64(f.corner().X)*cellUnits) * f.cellSize.x >> cellBits,
		(int64(p.Y) + int64(f.corner().Y)*cellUnits) * f.cellSize.y >> cellBits,
	}
}

// A body is a walker's size: half of it in a point's units, and the whole cells that it needs.
type body struct{ half, span point }

func (f *frame) bodyOf(size wide) body {
	if min(size.x, size.y) < 0 || size.x > maxSpanCells*f.cellSize.x || size.y > maxSpanCells*f.cellSize.y {
		panic(fmt.Sprintf("navigate: a walker's size is %v; give 0 to %d cells of %v, or use larger cells", toFloats(size), maxSpanCells, toFloats(f.cellSize)))
	}
	half := point{max(int32(size.x*cellUnits/2/f.cellSize.x), leastHalfUnits), max(int32(size.y*cellUnits/2/f.cellSize.y), leastHalfUnits)}
	return body{half, point{(2*half.X + cellUnits - 1) >> cellBits, (2*half.Y + cellUnits - 1) >> cellBits}}
}
