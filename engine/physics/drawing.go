package physics

import (
	"math"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/internal/overlay"
	"github.com/mullion/mullion/engine/physics/internal/geom"
	"github.com/mullion/mullion/engine/physics/internal/manifold"
)

const (
	levelColor     = 0xe8ecf5ff
	oneWayColor    = 0x8fe3ffff
	staticColor    = 0xb4bccdff
	kinematicColor = 0x5ec8ffff
	dynamicColor   = 0xffb347ff
	bulletColor    = 0xff6ad5ff
	asleepColor    = 0x8f9cffff
	sensorColor    = 0xffee58ff
	characterColor = 0x5ef38cff
	contactColor   = 0xff4d4dff
	jointColor     = 0x3df2e0ff
	// shade darkens what is under a shape, so that its outline shows on any art.
	shade = 0x05071080

	// markMeters is the size of a normal, or of a hinge's limits.
	markMeters = 0.4
	// arcStep is the angle, in radians, of each side of a curve.
	arcStep = math.Pi / 12
)

// drawing shows a space in the inspector. It reads the world and not the index, which may be of another tick.
type drawing struct {
	space      *Space
	colliders  *ecs.Query[Collider]
	contacts   *ecs.Query[contact]
	joints     *ecs.Query[Joint]
	characters *ecs.Query3[Character, Body, Collider]

	pen    overlay.Pen
	shown  geom.Box
	mark   float32
	points []overlay.Point
	edges  []int32
}

func newDrawing(s *Space) *drawing {
	w := s.world
	return &drawing{
		space: s, colliders: ecs.NewQuery[Collider](w), contacts: ecs.NewQuery[contact](w), joints: ecs.NewQuery[Joint](w),
		characters: ecs.NewQuery3[Character, Body, Collider](w), mark: markMeters * s.config.Meter,
	}
}

func (d *drawing) Draw(pen overlay.Pen, selected ecs.Entity) {
	least, most := pen.Bounds()
	d.pen, d.shown = pen, geom.Box{Min: Vec(least), Max: Vec(most)}.Grow(d.mark)
	d.drawLevel()
	for e := range d.colliders.All() {
		d.drawCollider(e, selected)
	}
	for _, c := range d.contacts.All() {
		d.drawContact(c)
	}
	for e, j := range d.joints.All() {
		color := overlay.Color(jointColor)
		if e == selected {
			color = overlay.Selected
		}
		d.drawJoint(j, color)
	}
	for e, row := range d.characters.All() {
		d.drawCharacter(e, row.A)
	}
}

// Pick prefers a joint's anchor, and then the smallest collider.
func (d *drawing) Pick(at overlay.Point) (found ecs.Entity) {
	for e, j := range d.joints.All() {
		if a, b, ok := d.anchors(j); ok && geom.Min(a.Sub(Vec(at)).Len(), b.Sub(Vec(at)).Len()) < d.mark/3 {
			return e
		}
	}
	var smallest float32
	for e := range d.colliders.All() {
		shape, ok := d.placed(e)
		if ok && geom.Distance(&shape, geom.At(Vec{}), &geom.Shape{Count: 1}, geom.At(Vec(at))).Distance < d.mark/4 {
			if area := shape.Mass().Area; found == 0 || area < smallest {
				found, smallest = e, area
			}
		}
	}
	return found
}

// placed returns the shape of e in the world. It reports false for one that the next step will refuse.
func (d *drawing) placed(e ecs.Entity) (shape geom.Shape, ok bool) {
	c := d.space.colliders.Get(e)
	_, b := d.space.owner(e)
	if c == nil || b == nil || c.shape().Check() != nil || !geom.InRange(b.Position) || !geom.InRange(V(b.Angle, 0)) {
		return shape, false
	}
	shape.Place(c.shape(), b.transform())
	return shape, true
}

func (d *drawing) shows(shape *geom.Shape) bool {
	return shape.Bounds(geom.At(Vec{})).Overlaps(d.shown)
}

func (d *drawing) line(from, to Vec, width float32, color overlay.Color) {
	d.pen.Line(overlay.Point(from), overlay.Point(to), width, color)
}

// pin marks a place where something is touched, and the normal there.
func (d *drawing) pin(at, normal Vec, color overlay.Color) {
	d.line(at, geom.MulAdd(at, d.mark/2, normal), 2, color)
	d.pen.Dot(overlay.Point(at), 7, color)
}

// arc adds to the points a curve that starts along an arm, and turns through an angle.
func (d *drawing) arc(center, arm Vec, angle float32) {
	sides := max(1, int(angle/arcStep))
	for i := range sides + 1 {
		d.points = append(d.points, overlay.Point(center.Add(arm.Rotate(angle*float32(i)/float32(sides)))))
	}
}

func (d *drawing) drawLevel() {
	level := &d.space.level
	d.edges = level.Near(d.shown, d.edges[:0])
	for _, number := range d.edges {
		e, color := &level.Edges()[number], overlay.Color(levelColor)
		if e.OneWay {
			color = oneWayColor
		}
		middle := geom.Lerp(e.A, e.B, 0.5)
		d.line(e.A, e.B, 3, color)
		d.line(middle, geom.MulAdd(middle, d.mark/3, e.Normal), 1.5, color)
	}
}

func (d *drawing) drawCollider(e, selected ecs.Entity) {
	shape, ok := d.placed(e)
	if !ok || !d.shows(&shape) {
		return
	}
	s := d.space
	owner, b := s.owner(e)
	color, width := d.colorOf(owner, b, s.colliders.Get(e)), float32(2)
	if e == selected || owner == selected {
		color, width = overlay.Selected, 4
	}
	d.trace(&shape)
	if !s.colliders.Get(e).Sensor {
		d.pen.Fill(d.points, shade)
	}
	d.pen.Fill(d.points, color&^0xff|0x30)
	d.pen.Outline(d.points, width, color)
	if shape.Count == 1 {
		d.line(shape.Points[0], shape.Points[0].Add(V(shape.Radius, 0).Rotate(b.Angle)), 1.5, color)
	}
}

func (d *drawing) colorOf(owner ecs.Entity, b *Body, c *Collider) overlay.Color {
	switch {
	case c.Sensor:
		return sensorColor
	case d.space.walkers.characters.Has(owner):
		return characterColor
	case c.OneWay:
		return oneWayColor
	case b.Kind == Static:
		return staticColor
	case b.Kind == Kinematic:
		return kinematicColor
	case d.space.Asleep(owner):
		return asleepColor
	case b.Bullet:
		return bulletColor
	}
	return dynamicColor
}

// trace makes the points the outline of a shape.
func (d *drawing) trace(shape *geom.Shape) {
	d.points = d.points[:0]
	if shape.Count == 1 {
		d.arc(shape.Points[0], V(shape.Radius, 0), 2*math.Pi-arcStep)
		return
	}
	before := shape.Normals()[shape.Count-1]
	for i, corner := range shape.Points[:shape.Count] {
		after := shape.Normals()[i]
		if shape.Radius == 0 {
			d.points = append(d.points, overlay.Point(corner))
		} else {
			d.arc(corner, before.Mul(shape.Radius), geom.Abs(geom.Atan2(before.Cross(after), before.Dot(after))))
		}
		before = after
	}
}

// drawContact finds the points afresh, since the world keeps only which colliders touch.
func (d *drawing) drawContact(c *contact) {
	s := d.space
	b, ok := d.placed(c.B)
	if !ok || c.sensor() || !d.shows(&b) {
		return
	}
	m := manifold.None()
	if a, ok := d.placed(c.A); ok {
		m = s.finder.Shapes(&a, &b)
	} else if edges := s.level.Edges(); c.A == 0 && uint(c.Edge) < uint(len(edges)) {
		m = s.finder.Edge(&edges[c.Edge], Vec{}, &b, b.Middle())
	}
	for i, gap := range m.Gaps {
		if gap < s.margin {
			d.pin(m.Points[i], m.Normal, contactColor)
		}
	}
}

func (d *drawing) drawCharacter(e ecs.Entity, c *Character) {
	shape, ok := d.placed(e)
	if !ok || !d.shows(&shape) {
		return
	}
	touches := [...]Vec{c.GroundNormal, c.WallNormal, {}}
	if c.OnCeiling {
		touches[2] = d.space.contacts.up.Neg()
	}
	for _, normal := range touches {
		if normal != (Vec{}) {
			d.pin(geom.Touch(&shape, Vec{}, &shape, normal.Neg()), normal, characterColor)
		}
	}
	// The line leads to where it would be in a quarter of a second.
	middle := shape.Middle()
	d.line(middle, geom.MulAdd(middle, 0.25, d.space.boundVelocity(d.space.bodies.Get(e).Velocity)), 2, characterColor)
}

// Edited implements [overlay.Edited].
func (d *drawing) Edited(e ecs.Entity) { d.space.Wake(e) }
