package physics

import (
	"github.com/mullion/mullion/engine/internal/overlay"
	"github.com/mullion/mullion/engine/physics/internal/geom"
)

// anchors returns those of a joint in the world. It reports false if a body is gone, or they are out of range.
func (d *drawing) anchors(j *Joint) (a, b Vec, ok bool) {
	bodyA, bodyB := d.space.joints.body(j.A), d.space.joints.body(j.B)
	if bodyA == nil || bodyB == nil {
		return a, b, false
	}
	a, b = bodyA.transform().Apply(j.AnchorA), bodyB.transform().Apply(j.AnchorB)
	return a, b, geom.InRange(a) && geom.InRange(b)
}

func (d *drawing) drawJoint(j *Joint, color overlay.Color) {
	a, b, ok := d.anchors(j)
	if !ok || !geom.Span(a, b).Overlaps(d.shown) {
		return
	}
	bodyA, bodyB, faint := d.space.joints.body(j.A), d.space.joints.body(j.B), color&^0xff|0x80
	if j.A != 0 {
		d.line(bodyA.Position, a, 1.5, faint)
	}
	if j.B != 0 {
		d.line(bodyB.Position, b, 1.5, faint)
	}
	switch {
	case j.slides():
		d.drawTrack(j, a, j.Axis.Unit().Rotate(bodyA.Angle), faint)
	case j.Kind == Revolute && j.Min < j.Max && j.Max-j.Min <= maxSwing:
		// The hand stays within the fan.
		arm := V(2*d.mark, 0)
		d.points = append(d.points[:0], overlay.Point(a))
		d.arc(a, arm.Rotate(bodyA.Angle+j.Angle+j.Min), j.Max-j.Min)
		d.pen.Outline(d.points, 1.5, color)
		d.line(a, a.Add(arm.Rotate(bodyB.Angle)), 3, color)
	}
	d.line(a, b, 2.5, color)
	for _, anchor := range [...]Vec{a, b} {
		d.pen.Dot(overlay.Point(anchor), 11, color)
		if j.Kind != Weld {
			d.pen.Dot(overlay.Point(anchor), 5, shade|0xff)
		}
	}
}

// drawTrack draws the line that a joint slides on, with a bar at each limit.
func (d *drawing) drawTrack(j *Joint, origin, axis Vec, color overlay.Color) {
	if !j.limited() {
		d.line(geom.MulAdd(origin, -2*d.mark, axis), geom.MulAdd(origin, 2*d.mark, axis), 1.5, color)
		return
	}
	ends, bar := [...]Vec{geom.MulAdd(origin, j.Min, axis), geom.MulAdd(origin, j.Max, axis)}, geom.Perp(axis).Mul(d.mark/2)
	d.line(ends[0], ends[1], 1.5, color)
	for _, end := range ends {
		d.line(end.Sub(bar), end.Add(bar), 3, color)
	}
}
