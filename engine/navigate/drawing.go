package navigate

import (
	"image"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/internal/overlay"
)

const (
	wallColor     = 0xff5a5a50
	solidColor    = 0x4d9dff50
	opaqueColor   = 0xd08cff50
	costColor     = 0xffc04d00
	lineColor     = 0xffffff20
	flowColor     = 0x8fe3ff90
	obstacleColor = 0xff9f45ff
	pathColor     = 0x5ef38cff
	lostColor     = 0xff7a7aff
	// With more cells than this on the screen, lines and arrows would be a haze.
	mostDetailedCells = 6000
)

// drawing shows the grid, the latest flow, the obstacles and the paths in the inspector.
type drawing struct {
	*level
	paths *ecs.Query[Path]
}

func (d *drawing) Draw(pen overlay.Pen, selected ecs.Entity) {
	least, most := pen.Bounds()
	shown := image.Rectangle{d.cellAt(least), d.cellAt(most).Add(image.Pt(1, 1))}.Intersect(d.cells)
	t := d.terrain()
	d.drawCells(pen, t, shown)
	if shown.Dx()*shown.Dy() <= mostDetailedCells {
		d.drawLines(pen, shown)
		d.drawFlow(pen, t, shown)
	}
	colorOf := func(e ecs.Entity, color overlay.Color) overlay.Color {
		if e == selected {
			return overlay.Selected
		}
		return color
	}
	for e, o := range d.obstacles.All() {
		if o.Cells.Overlaps(shown) {
			pen.Outline(d.corners(o.Cells.Intersect(d.cells)), 3, colorOf(e, obstacleColor))
		}
	}
	for e, p := range d.paths.All() {
		color := overlay.Color(pathColor)
		if p.lost {
			color = lostColor
		}
		d.drawPath(pen, p, colorOf(e, color))
	}
}

func (d *drawing) Pick(at overlay.Point) ecs.Entity {
	for e, o := range d.obstacles.All() {
		if d.cellAt(at).In(o.Cells) {
			return e
		}
	}
	return 0
}

func (d *drawing) cellAt(p overlay.Point) image.Point {
	return (&Grid[overlay.Point]{d.level}).CellAt(p)
}

func (d *drawing) place(p point) overlay.Point { return fromWide[overlay.Point](d.toWorld(p)) }

func (d *drawing) topLeft(x, y int) overlay.Point {
	return fromWide[overlay.Point](wide{int64(x) * d.cellSize.x, int64(y) * d.cellSize.y})
}

func (d *drawing) corners(r image.Rectangle) []overlay.Point {
	return []overlay.Point{d.topLeft(r.Min.X, r.Min.Y), d.topLeft(r.Max.X, r.Min.Y), d.topLeft(r.Max.X, r.Max.Y), d.topLeft(r.Min.X, r.Max.Y)}
}

func (t *terrain) color(i int) overlay.Color {
	switch toll := t.tolls[i]; {
	case toll == solid && t.opaque[i]:
		return wallColor
	case toll == solid:
		return solidColor
	case t.opaque[i]:
		return opaqueColor
	case toll > 0:
		return costColor | overlay.Color(0x20+8*min(toll, 10))
	}
	return 0
}

// drawCells draws each run of like cells as one.
func (d *drawing) drawCells(pen overlay.Pen, t *terrain, shown image.Rectangle) {
	for y := shown.Min.Y; y < shown.Max.Y; y++ {
		row := d.indexOf(image.Pt(0, y))
		for x := shown.Min.X; x < shown.Max.X; {
			first, color := x, t.color(row+x)
			for x < shown.Max.X && t.color(row+x) == color {
				x++
			}
			if color != 0 {
				pen.Fill(d.corners(image.Rect(first, y, x, y+1)), color)
			}
		}
	}
}

func (d *drawing) drawLines(pen overlay.Pen, shown image.Rectangle) {
	if shown.Empty() {
		return
	}
	for x := shown.Min.X; x <= shown.Max.X; x++ {
		pen.Line(d.topLeft(x, shown.Min.Y), d.topLeft(x, shown.Max.Y), 1, lineColor)
	}
	for y := shown.Min.Y; y <= shown.Max.Y; y++ {
		pen.Line(d.topLeft(shown.Min.X, y), d.topLeft(shown.Max.X, y), 1, lineColor)
	}
}

// drawFlow draws a pin in each node, whose head is the way that it leads.
func (d *drawing) drawFlow(pen overlay.Pen, t *terrain, shown image.Rectangle) {
	if len(d.flows.items) == 0 || d.flows.items[0].version != t.version {
		return
	}
	f := d.flows.items[0]
	g := d.graph(t, f.span)
	for y := shown.Min.Y; y < shown.Max.Y; y++ {
		for x := shown.Min.X; x < shown.Max.X; x++ {
			node := int32(d.indexOf(image.Pt(x, y)))
			if !f.reaches(node) || f.toward[node] == atGoal {
				continue
			}
			a, b := g.center(node), g.center(node+g.offsets[f.toward[node]])
			reach := point{(b.X - a.X) / 4, (b.Y - a.Y) / 4}
			head := d.place(point{a.X + reach.X, a.Y + reach.Y})
			pen.Line(d.place(point{a.X - reach.X, a.Y - reach.Y}), head, 1.5, flowColor)
			pen.Dot(head, 4, flowColor)
		}
	}
}

func (d *drawing) drawPath(pen overlay.Pen, p *Path, color overlay.Color) {
	if p.plan.goal == noNode {
		return
	}
	at, end := d.place(p.from), d.place(p.end)
	for n := range p.corners.Len() {
		next := d.place(p.ahead(n))
		pen.Line(at, next, 3, color)
		pen.Dot(next, 8, color)
		at = next
	}
	width := float32(1) // the rest of the way is not known
	if p.whole {
		width = 3
	}
	pen.Line(at, end, width, color)
	pen.Dot(end, 14, color)
}
