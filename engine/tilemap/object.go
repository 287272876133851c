package tilemap

import (
	"cmp"
	"math"
	"slices"

	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/tilemap/internal/tiled"
)

// Kind is the form of a shape.
type Kind uint8

// The kinds of shape. That of a tile object or a text is a Rectangle.
const (
	Rectangle = Kind(tiled.Rectangle)
	Ellipse   = Kind(tiled.Ellipse)
	Capsule   = Kind(tiled.Capsule)
	Point     = Kind(tiled.Dot)
	Polygon   = Kind(tiled.Polygon)
	Polyline  = Kind(tiled.Polyline)
)

// Shape is an outline in the world.
type Shape struct {
	Name, Class string
	Properties  Properties
	Kind        Kind
	// Points holds a polygon's or a polyline's points, a point's place, or the four corners of the box that any
	// other kind fills, clockwise. Where a flip mirrors a shape their order is reversed, so that it winds as it was drawn.
	Points []fixed.Vec
}

// Object is a member of an object layer. What it does not set itself comes from its template, and then from its tile.
type Object struct {
	ID          int
	Name, Class string
	Properties  Properties
	// Visible is the object's own switch, whatever its layer's.
	Visible bool
	// Position is the point that the object turns about: a shape's top left corner, or a tile's bottom left unless
	// its tileset or an isometric map aligns it otherwise. Center is the middle of its box.
	Position, Center fixed.Vec
	// Size is as Tiled shows it, before the object is turned or laid on an isometric grid.
	Size  fixed.Vec
	Angle fixed.Angle
	// Cell is what a tile object shows.
	Cell Cell
	// Text is what a text object says.
	Text string

	layer  *Layer
	source *tiled.Object
}

func (l *Layer) newObject(source *tiled.Object) *Object {
	m := l.m.source
	o := &Object{
		ID: source.ID, Name: source.Name, Class: source.Class, Properties: inherit(source.Properties[:]...), Visible: source.Visible,
		Position: toVec(m.Projection().Apply(source.Position).Add(l.source.Offset)),
		Angle:    fixed.Angle(int64(math.Round(source.Degrees * 65536 / 360))),
		Cell:     l.m.cell(source.Cell), layer: l, source: source,
	}
	place, size := o.box()
	o.Size, o.Center = toVec(size), toVec(place.Apply(size.Times(tiled.Point{X: 0.5, Y: 0.5})))
	if tile := m.Tile(source.Cell); tile != nil {
		o.Class = cmp.Or(o.Class, tile.Class)
		o.Properties = inherit(source.Properties[0], source.Properties[1], tile.Properties)
	}
	if source.Shape == tiled.Label {
		o.Text = source.Text.Words
	}
	return o
}

// box returns the object's size, and what maps a box of that size into the world.
func (o *Object) box() (tiled.Matrix, tiled.Point) {
	m, size := o.layer.m.source, o.source.Size
	if tile := m.Tile(o.source.Cell); tile != nil {
		size = o.source.SizeOr(tiled.PointOf(tile.Size()))
	}
	return m.PlaceBox(o.source, size).Then(tiled.Move(o.layer.source.Offset)), size
}

// Outline returns the object's own shape.
func (o *Object) Outline() Shape {
	place, size := o.box()
	shape := placeShape(o.source, size, place)
	shape.Class, shape.Properties = o.Class, o.Properties
	return shape
}

// Shapes returns the collision shapes of a tile object's tile, where the object shows them: flipped, turned and scaled.
func (o *Object) Shapes() []Shape {
	m := o.layer.m.source
	tile := m.Tile(o.source.Cell)
	if tile == nil {
		return nil
	}
	size := tiled.PointOf(tile.Size())
	return placeShapes(tile, m.PlaceTile(o.source, size, size).Then(tiled.Move(o.layer.source.Offset)))
}

func placeShapes(tile *tiled.Tile, place tiled.Matrix) (shapes []Shape) {
	for _, o := range tile.Shapes {
		shapes = append(shapes, placeShape(o, o.Size, tile.PlaceShape(o).Then(place)))
	}
	return shapes
}

func placeShape(o *tiled.Object, size tiled.Point, place tiled.Matrix) Shape {
	shape := Shape{Name: o.Name, Class: o.Class, Properties: inherit(o.Properties[:]...), Kind: Kind(o.Shape)}
	corners := size.Corners()
	points := corners[:]
	switch {
	case o.Cell != 0 || o.Shape == tiled.Label:
		shape.Kind = Rectangle
	case o.Shape == tiled.Dot:
		points = corners[:1]
	case o.Shape == tiled.Polygon || o.Shape == tiled.Polyline:
		points = o.Points
	}
	shape.Points = make([]fixed.Vec, len(points))
	for i, p := range points {
		shape.Points[i] = toVec(place.Apply(p))
	}
	if place.Determinant() < 0 {
		slices.Reverse(shape.Points)
	}
	return shape
}
