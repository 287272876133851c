package mapview

import (
	"cmp"
	"math"
	"slices"

	"github.com/mullion/mullion/engine/gfx"
)

// A pen fills and strokes paths in the window's pixels, giving each pixel the share of it that is covered. That is
// how Tiled smooths its outlines, where the canvas's own shapes fade over a fixed width.
type pen struct {
	path  []point
	marks []mark
}

// A mark is an edge's effect on a row of pixels: from x onwards, the coverage is greater by change.
type mark struct {
	y, x   int32
	change float64
}

// edge adds one side of a closed figure.
func (p *pen) edge(from, to point, screen box) {
	sign := 1.0
	if from.Y > to.Y {
		from, to, sign = to, from, -1
	}
	top, bottom := max(from.Y, screen.least.Y), min(to.Y, screen.most.Y)
	slope := (to.X - from.X) / (to.Y - from.Y)
	for top < bottom {
		row := math.Floor(top)
		next := min(row+1, bottom)
		x0, x1 := from.X+(top-from.Y)*slope, from.X+(next-from.Y)*slope
		p.cross(int32(row), min(x0, x1), max(x0, x1), sign*(next-top), screen)
		top = next
	}
}

// cross adds the part of an edge that lies in one row, between two places, and has the given height.
func (p *pen) cross(row int32, left, right, height float64, screen box) {
	right = max(right, left+1e-6)
	perPixel := height / (right - left)
	if left < screen.least.X {
		p.marks = append(p.marks, mark{row, int32(screen.least.X), perPixel * (min(right, screen.least.X) - left)})
		left = screen.least.X
	}
	for end := min(right, screen.most.X); left < end; {
		column := math.Floor(left)
		next := min(column+1, end)
		part, middle := perPixel*(next-left), (left+next)/2-column
		p.marks = append(p.marks, mark{row, int32(column), part * (1 - middle)}, mark{row, int32(column) + 1, part * middle})
		left = next
	}
}

// paint draws the figures that were added, and forgets them. With evenOdd, what is covered twice is a hole.
func (p *pen) paint(f *frame, color gfx.Color, evenOdd bool) {
	slices.SortFunc(p.marks, func(a, b mark) int { return cmp.Or(cmp.Compare(a.y, b.y), cmp.Compare(a.x, b.x)) })
	sum := 0.0
	for i, m := range p.marks {
		sum += m.change
		covered, end := min(math.Abs(sum), 1), f.screen.most.X
		if evenOdd {
			covered = math.Abs(math.Remainder(sum, 2))
		}
		if i+1 < len(p.marks) && p.marks[i+1].y == m.y {
			end = float64(p.marks[i+1].x)
		} else {
			sum = 0
		}
		if covered*255 > 0.5 && end > float64(m.x) {
			var vertices [4]gfx.Vertex
			for i, corner := range (box{point{X: float64(m.x), Y: float64(m.y)}, point{X: end, Y: float64(m.y + 1)}}).corners(f.fromPixels) {
				vertices[i] = gfx.Vertex{X: float32(corner.X), Y: float32(corner.Y), Color: color.Fade(float32(covered))}
			}
			f.canvas.Triangles(nil, vertices[:], []uint32{0, 1, 2, 0, 2, 3})
		}
	}
	p.marks = p.marks[:0]
}

// fill paints the inside of the path, moved by shift.
func (p *pen) fill(f *frame, shift point, color gfx.Color) {
	for i, to := range p.path {
		p.edge(p.path[(i+len(p.path)-1)%len(p.path)].Add(shift), to.Add(shift), f.screen)
	}
	p.paint(f, color, true)
}

// stroke paints a line along the path, with round corners and ends.
func (p *pen) stroke(f *frame, shift point, closed bool, radius float64, color gfx.Color) {
	path := p.path
	heading := func(i int) float64 {
		along := path[(i+1)%len(path)].Sub(path[i])
		return math.Atan2(along.Y, along.X)
	}
	last := len(path) - 1
	for i := range path {
		at := path[i].Add(shift)
		switch {
		case closed || i > 0 && i < last:
			before := heading((i + last) % len(path))
			turn := math.Remainder(heading(i)-before, 2*math.Pi)
			p.sector(at, radius, before+min(turn, 0)-math.Copysign(math.Pi/2, turn), math.Abs(turn), f.screen)
		case i == 0:
			p.sector(at, radius, heading(0)+math.Pi/2, math.Pi, f.screen)
		default:
			p.sector(at, radius, heading(last-1)-math.Pi/2, math.Pi, f.screen)
		}
		if closed || i < last {
			to, side := path[(i+1)%len(path)].Add(shift), polar(radius, heading(i)-math.Pi/2)
			corners := [4]point{at.Add(side), to.Add(side), to.Sub(side), at.Sub(side)}
			for i, corner := range corners {
				p.edge(corner, corners[(i+1)%4], f.screen)
			}
		}
	}
	p.paint(f, color, false)
}

// sector adds a slice of a disc, clockwise from an angle.
func (p *pen) sector(center point, radius, from, sweep float64, screen box) {
	steps := math.Ceil(sweep * 4)
	at := center
	for step := 0.0; step <= steps && steps > 0; step++ {
		next := center.Add(polar(radius, from+sweep*step/steps))
		p.edge(at, next, screen)
		at = next
	}
	p.edge(at, center, screen)
}

func polar(radius, angle float64) point {
	sin, cos := math.Sincos(angle)
	return point{X: radius * cos, Y: radius * sin}
}
