package main

// apart is the gap of a point that does not exist. It equals manifold.Apart.
const apart = 1e9

// A box has a center, the direction of its own x axis, and half its size.
type box struct{ center, axis, half vec }

func (v *value) pickBox(yes, no box) box {
	return box{v.pickVec(yes.center, no.center), v.pickVec(yes.axis, no.axis), v.pickVec(yes.half, no.half)}
}

// gaps returns how far apart the two boxes are along each of b's axes. cos and sin are of the angle between them,
// without their signs.
func (b box) gaps(other box, offset vec, cos, sin *value) vec {
	return vec{
		b.axis.dot(offset).abs().sub(b.half.x).sub(other.half.dot(vec{cos, sin})),
		b.axis.cross(offset).abs().sub(b.half.y).sub(other.half.dot(vec{sin, cos})),
	}
}

// collideBoxes finds the face along whose normal two boxes overlap least, and clips the other's nearest edge to it.
func collideBoxes() *kernel {
	k := &kernel{name: "collideBoxes", doc: "finds where pairs of rectangles touch."}
	pairs, out := k.arg("pairs", "Pairs", each), k.arg("out", "Manifolds", each)
	poses, sizes, t := k.arg("poses", "Pose", table), k.arg("sizes", "Size", table), k.arg("t", "tuning", shared)
	load := func(indices string) box {
		p := k.gather(poses, pairs, indices, [4]string{"P.X", "P.Y", "R.Cos", "R.Sin"})
		s := k.gather(sizes, pairs, indices, [4]string{"Half.X", "Half.Y"})
		return box{vec{p[0], p[1]}, vec{p[2], p[3]}, vec{s[0], s[1]}}
	}
	a, b, zero := load("A"), load("B"), k.constant(0)

	offset := b.center.sub(a.center)
	cos, sin := a.axis.dot(b.axis).abs(), a.axis.cross(b.axis).abs()
	gapsA, gapsB := a.gaps(b, offset, cos, sin), b.gaps(a, offset, cos, sin)
	// A's face wins a near tie, so that the choice does not flicker.
	onB := gapsA.x.max(gapsA.y).add(k.get(t, "tie")).less(gapsB.x.max(gapsB.y))
	gaps := onB.pickVec(gapsB, gapsA)
	ref, other := onB.pickBox(b, a), onB.pickBox(a, b)
	offset = onB.pickVec(offset.neg(), offset)

	alongY := gaps.x.less(gaps.y)
	normal := alongY.pickVec(ref.axis.perp(), ref.axis)
	normal = normal.dot(offset).less(zero).pickVec(normal.neg(), normal)
	depth, reach := alongY.pick(ref.half.y, ref.half.x), alongY.pick(ref.half.x, ref.half.y)

	// From here on, x runs along the normal and y along the face.
	facing := vec{normal.dot(other.axis), normal.cross(other.axis)}
	sideways := facing.x.abs().less(facing.y.abs())
	facing = sideways.pickVec(facing.perp(), facing)
	facing = vec{facing.x.abs(), facing.x.less(zero).pick(facing.y.neg(), facing.y)}
	middle := vec{normal.dot(offset), normal.cross(offset)}.sub(facing.mul(sideways.pick(other.half.y, other.half.x)))
	span := sideways.pick(other.half.x, other.half.y).mul(facing.x)
	low, high := middle.y.sub(span).max(reach.neg()), middle.y.add(span).min(reach)
	// Corners that barely meet make no contact, or a box would trip on the join between two that it slides over.
	meets := span.min(reach).min(k.get(t, "slop")).less(high.sub(low))
	slope, height := facing.y.div(facing.x), middle.x.sub(depth)

	k.setVec(out, "Normal", onB.pickVec(normal.neg(), normal))
	for i, along := range []*value{onB.pick(high, low), onB.pick(low, high)} {
		gap := height.sub(along.sub(middle.y).mul(slope))
		point := normal.mul(depth.add(gap.mul(k.constant(0.5)))).add(normal.perp().mul(along))
		k.setVec(out, numbered("Point", i), ref.center.add(point))
		k.set(out, numbered("Gap", i), meets.pick(gap, k.constant(apart)))
	}
	return k
}
