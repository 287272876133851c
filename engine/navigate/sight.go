package navigate

import (
	"fmt"
	"image"
)

// Sees reports whether no opaque cell lies between two points. The cells that hold the points do not count, so a
// wall's own cell can be seen. Sight grazes a corner, but does not pass between two opaque cells that meet at one.
// Sees(a, b) is always Sees(b, a). A point outside the grid sees nothing.
func (g *Grid[V]) Sees(a, b V) bool {
	l, from, to := g.level, g.point(a), g.point(b)
	return l.inside(from) && l.inside(to) && l.sees(l.terrain().opaque, from, to)
}

func (f *frame) sees(opaque []bool, a, b point) bool {
	if b.X < a.X || b.X == a.X && b.Y < a.Y {
		a, b = b, a // a point on the edge of a cell would otherwise make the direction matter
	}
	// This is line.step, kept in registers.
	l, last := f.line(a, b), f.indexAt(b)
	cell, across, down, lead := l.cell, l.across, l.down, l.nextColumn-l.nextRow
	for across > 0 && down > 0 {
		switch {
		case lead < 0:
			cell, across, lead = cell+1, across-1, lead+l.column
		case lead > 0:
			cell, down, lead = cell+l.downStep, down-1, lead-l.row
		case opaque[cell+1] && opaque[cell+l.downStep]:
			return false
		default:
			cell, across, down, lead = cell+1+l.downStep, across-1, down-1, l.column-l.row
		}
		if opaque[cell] {
			return cell == last
		}
	}
	step := l.downStep
	if across > 0 {
		step = 1
	}
	for cell != last {
		cell += step
		if opaque[cell] {
			break
		}
	}
	return cell == last
}

// Visible appends to cells the field of view from the cell that holds from, out to radius cells, with each cell
// once. It has the cells whose middle the middle of that one [Grid.Sees], so of two clear cells each sees the other
// or neither does. It also has the opaque cells just behind the clear ones, so that a room's walls show whole.
// It panics if radius is negative.
func (g *Grid[V]) Visible(cells []image.Point, from V, radius int) []image.Point {
	if radius < 0 {
		panic(fmt.Sprintf("navigate: Visible was given a radius of %d; give 0 or more cells", radius))
	}
	l, at := g.level, g.point(from)
	if !l.inside(at) {
		return cells
	}
	l.seen = sized(l.seen, l.count())
	r := int32(min(radius, int(l.width+l.height)))
	x, y := at.X>>cellBits, at.Y>>cellBits
	o := octant{
		frame: &l.frame, opaque: l.terrain().opaque, seen: l.seen, cells: cells,
		origin: l.corner().Add(image.Pt(int(x), int(y))), eye: point{x, y}, eyeCell: l.indexAt(at), rangeSquared: r*r + r,
	}
	for _, across := range [...]axis{{point{1, 0}, 1, min(l.width-2-x, r)}, {point{-1, 0}, -1, min(x-1, r)}} {
		for _, down := range [...]axis{{point{0, 1}, l.width, min(l.height-2-y, r)}, {point{0, -1}, -l.width, min(y-1, r)}} {
			o.look(across, down)
			o.look(down, across)
		}
	}
	for _, cell := range o.cells[len(cells):] {
		l.seen[l.indexOf(cell)] = false
	}
	return o.cells
}

// An axis is a direction from the eye: a step in cells and in indexes, and how many can be taken.
type axis struct {
	unit        point
	step, limit int32
}

// A slope is rise cells aside for each run cells out.
type slope struct{ rise, run int32 }

func (s slope) below(t slope) bool { return s.rise*t.run < t.rise*s.run }

// An octant casts shadows over an eighth of the view: the cells that are no further aside than they are out.
type octant struct {
	*frame
	opaque, seen []bool
	cells        []image.Point
	// The eye's cell, as the game numbers it and as the frame does.
	origin                image.Point
	eye                   point
	eyeCell, rangeSquared int32
	out, aside            axis
}

func (o *octant) look(out, aside axis) {
	o.out, o.aside = out, aside
	o.show(0, 0, o.eyeCell)
	o.showWallsBehind(0, 0, o.eyeCell)
	o.cast(1, slope{0, 1}, slope{1, 1})
}

// cast follows the light from low to high, both included, from one row outward.
func (o *octant) cast(out int32, low, high slope) {
	for ; out <= o.out.limit; out++ {
		// These are the cells that the light touches.
		first := (low.rise*(2*out-1) + low.run) / (2 * low.run)
		last := min((high.rise*(2*out+1)+high.run)/(2*high.run), out, o.aside.limit)
		for last >= first && out*out+last*last > o.rangeSquared {
			last--
		}
		// A single ray may have come between two walls that meet at a corner.
		thin := !low.below(high)
		opaque, outStep, asideStep := o.opaque, o.out.step, o.aside.step
		rest, cell := low, o.eyeCell+out*outStep+first*asideStep
		for aside := first; aside <= last; aside, cell = aside+1, cell+asideStep {
			middle := slope{aside, out}
			lit := !middle.below(low) && !high.below(middle)
			if lit && (thin || aside == out) {
				lit = o.passesCorners(out, aside, cell, thin)
			}
			if lit {
				o.show(out, aside, cell)
			}
			if !opaque[cell] {
				if lit && (opaque[cell+outStep] || opaque[cell+outStep+asideStep] || opaque[cell+asideStep]) {
					o.showWallsBehind(out, aside, cell)
				}
				continue
			}
			if near := (slope{2*aside - 1, 2*out + 1}); !near.below(rest) && !high.below(rest) {
				o.cast(out+1, rest, lesser(near, high))
			}
			if far := (slope{2*aside + 1, 2*out - 1}); rest.below(far) {
				rest = far
			}
		}
		if high.below(rest) || first > last {
			return
		}
		low = rest
	}
}

func lesser(s, t slope) slope {
	if s.below(t) {
		return s
	}
	return t
}

func (o *octant) passesCorners(out, aside, cell int32, thin bool) bool {
	if !thin {
		return !o.opaque[cell-o.out.step] || !o.opaque[cell-o.aside.step]
	}
	middle := func(p point) point { return point{p.X*cellUnits + cellUnits/2, p.Y*cellUnits + cellUnits/2} }
	return o.sees(o.opaque, middle(o.eye), middle(o.place(out, aside)))
}

func (o *octant) place(out, aside int32) point {
	return point{o.eye.X + out*o.out.unit.X + aside*o.aside.unit.X, o.eye.Y + out*o.out.unit.Y + aside*o.aside.unit.Y}
}

func (o *octant) show(out, aside, cell int32) {
	if !o.seen[cell] {
		o.seen[cell] = true
		o.cells = append(o.cells, image.Point{
			o.origin.X + int(out*o.out.unit.X+aside*o.aside.unit.X), o.origin.Y + int(out*o.out.unit.Y+aside*o.aside.unit.Y),
		})
	}
}

func (o *octant) showWallsBehind(out, aside, cell int32) {
	o.showWall(out+1, aside, cell+o.out.step)
	o.showWall(out+1, aside+1, cell+o.out.step+o.aside.step)
	o.showWall(out, aside+1, cell+o.aside.step)
}

func (o *octant) showWall(out, aside, cell int32) {
	if o.opaque[cell] && out <= o.out.limit && aside <= o.aside.limit && out*out+aside*aside <= o.rangeSquared {
		o.show(out, aside, cell)
	}
}
