package main

import "fmt"

func numbered(field string, point int) string { return fmt.Sprint(field, point) }

func motionColumns() [4]string { return [4]string{"Linear.X", "Linear.Y", "Angular", "InvMass"} }

// A motion is a body's velocity, or how far it has moved in this step.
type motion struct {
	linear           vec
	angular, invMass *value
}

// A pair is the motions of the two bodies in each lane of a bundle.
type pair struct {
	k                  *kernel
	bundle, load, rows *arg
	a, b               motion
}

func (k *kernel) pair(bundle, load, rows *arg) *pair {
	read := func(indices string) motion {
		r := k.gather(rows, bundle, indices, motionColumns())
		return motion{vec{r[0], r[1]}, r[2], r[3]}
	}
	return &pair{k, bundle, load, rows, read("A"), read("B")}
}

func (p *pair) get(field string) *value { return p.k.get(p.bundle, field) }

func (p *pair) impulse(point string) *value { return p.k.get(p.load, "Impulse"+point) }

func (p *pair) store() {
	p.k.scatter(p.rows, p.bundle, "A", motionColumns(), row{p.a.linear.x, p.a.linear.y, p.a.angular, p.a.invMass})
	p.k.scatter(p.rows, p.bundle, "B", motionColumns(), row{p.b.linear.x, p.b.linear.y, p.b.angular, p.b.invMass})
}

func (p *pair) normal() vec { return p.k.getVec(p.bundle, "Normal") }

// turning is what the bodies' rotation adds to their relative motion at a point: "0", "1", or "T" for the tangent.
func (p *pair) turning(point string) *value {
	return p.b.angular.mul(p.get("ArmB" + point)).sub(p.a.angular.mul(p.get("ArmA" + point)))
}

// turn applies the torque of an impulse at a point.
func (p *pair) turn(point string, impulse *value) {
	p.a.angular = p.a.angular.sub(p.get("InvInertiaA").mul(p.get("ArmA" + point)).mul(impulse))
	p.b.angular = p.b.angular.add(p.get("InvInertiaB").mul(p.get("ArmB" + point)).mul(impulse))
}

// shove applies impulses along the normal and the tangent to the centers.
func (p *pair) shove(normal, tangent *value) {
	n := p.normal()
	impulse := n.mul(normal)
	if tangent != nil {
		impulse = vec{impulse.x.sub(n.y.mul(tangent)), impulse.y.add(n.x.mul(tangent))}
	}
	p.a.linear = p.a.linear.sub(impulse.mul(p.a.invMass))
	p.b.linear = p.b.linear.add(impulse.mul(p.b.invMass))
}

// solve corrects the impulses at both points, and then that of friction. wanted gives a point's new impulse, from
// the speed at which it parts. The centers are moved once, at the end, which shortens the chain of dependent sums.
func (p *pair) solve(friction bool, wanted func(point string, parting *value) *value) {
	k := p.k
	relative := p.b.linear.sub(p.a.linear)
	parting := p.normal().dot(relative)
	var sliding *value
	if friction {
		sliding = p.normal().cross(relative)
	}
	var totals, changes [2]*value
	for i, point := range []string{"0", "1"} {
		if i > 0 {
			parting = parting.add(p.a.invMass.add(p.b.invMass).mul(changes[0]))
		}
		totals[i] = wanted(point, parting.add(p.turning(point))).max(k.constant(0))
		changes[i] = totals[i].sub(p.impulse(point))
		k.set(p.load, "Impulse"+point, totals[i])
		p.turn(point, changes[i])
	}
	var rub *value
	if friction {
		// Both points lie on one tangent, so a single constraint serves them.
		limit, old := k.get(p.load, "Friction").mul(totals[0].add(totals[1])), p.impulse("T")
		total := old.sub(p.get("MassT").mul(sliding.add(p.turning("T")))).min(limit).max(limit.neg())
		rub = total.sub(old)
		k.set(p.load, "ImpulseT", total)
		p.turn("T", rub)
	}
	p.shove(changes[0].add(changes[1]), rub)
	p.store()
}

// bias is the speed at which a point may close: all of a gap in one sub-step, or less than nothing if it overlaps.
func (k *kernel) bias(t *arg, gap *value) *value {
	return k.constant(0).less(gap).pick(gap.mul(k.get(t, "rate")), gap.mul(k.get(t, "pushRate")).max(k.get(t, "maxPush")))
}

func prepare() *kernel {
	k := &kernel{name: "prepare", doc: "turns manifolds into constraints."}
	bundle, load, m := k.arg("bundle", "Bundle", each), k.arg("load", "Load", each), k.arg("m", "Manifolds", each)
	masses, t := k.arg("masses", "Mass", table), k.arg("t", "tuning", shared)
	columns := [4]string{"Center.X", "Center.Y", "InvMass", "InvInertia"}
	a, b := k.gather(masses, bundle, "A", columns), k.gather(masses, bundle, "B", columns)
	normal, zero := k.getVec(m, "Normal"), k.constant(0)
	k.setVec(bundle, "Normal", normal)
	k.set(bundle, "InvInertiaA", a[3])
	k.set(bundle, "InvInertiaB", b[3])
	invMass := a[2].add(b[2])
	constrain := func(point string, at, direction vec) {
		armA, armB := at.sub(vec{a[0], a[1]}).cross(direction), at.sub(vec{b[0], b[1]}).cross(direction)
		k.set(bundle, "ArmA"+point, armA)
		k.set(bundle, "ArmB"+point, armB)
		give := invMass.add(a[3].mul(armA).mul(armA)).add(b[3].mul(armB).mul(armB))
		k.set(bundle, "Mass"+point, zero.less(give).pick(k.constant(1).div(give), zero))
	}
	gap0, gap1, margin := k.get(m, "Gap0"), k.get(m, "Gap1"), k.get(t, "margin")
	points := [2]vec{k.getVec(m, "Point0"), k.getVec(m, "Point1")}
	constrain("T", gap1.less(gap0).pickVec(points[1], points[0]), normal.perp())
	for i, gap := range []*value{gap0, gap1} {
		constrain(numbered("", i), points[i], normal)
		k.set(load, numbered("Gap", i), gap)
		k.set(bundle, numbered("Bias", i), k.bias(t, gap))
	}

	// Points are known by their order along the tangent. One that has lifted hands its load to the other, which is
	// right too when a corner passes from one edge to the next.
	near0, near1 := gap0.less(margin), gap1.less(margin)
	old0, old1 := k.get(load, "Impulse0"), k.get(load, "Impulse1")
	both := old0.add(old1)
	new0, new1 := near0.pick(near1.pick(old0, both), zero), near1.pick(near0.pick(old1, both), zero)
	k.set(load, "Impulse0", new0)
	k.set(load, "Impulse1", new1)
	k.set(load, "ImpulseT", gap0.min(gap1).less(margin).pick(k.get(load, "ImpulseT"), zero))
	return k
}

func accelerate() *kernel {
	k := &kernel{name: "accelerate", doc: "applies forces and damping, and repeats what contacts did in the last sub-step."}
	velocity, free := k.arg("velocity", "Lanes", each), k.arg("free", "Lanes", each)
	gain, keep := k.arg("gain", "Lanes", each), k.arg("keep", "Lanes", each)
	v := k.get(velocity, "")
	kick, next := v.sub(k.get(free, "")), v.add(k.get(gain, "")).mul(k.get(keep, ""))
	k.set(free, "", next)
	k.set(velocity, "", next.add(kick))
	return k
}

func advance() *kernel {
	k := &kernel{name: "advance", doc: "moves bodies by their velocities."}
	shift, velocity, t := k.arg("shift", "Lanes", each), k.arg("velocity", "Lanes", each), k.arg("t", "tuning", shared)
	k.set(shift, "", k.get(shift, "").add(k.get(velocity, "").mul(k.get(t, "seconds"))))
	return k
}

func warmStart() *kernel {
	k := &kernel{name: "warmStart", doc: "applies the impulses of the last step."}
	p := k.pair(k.arg("bundle", "Bundle", each), k.arg("load", "Load", each), k.arg("velocities", "Motion", table))
	for _, point := range []string{"0", "1", "T"} {
		p.turn(point, p.impulse(point))
	}
	p.shove(p.impulse("0").add(p.impulse("1")), p.impulse("T"))
	p.store()
	return k
}

func push() *kernel {
	k := &kernel{name: "push", doc: "solves contacts as stiff, damped springs, which push out of an overlap."}
	p := k.pair(k.arg("bundle", "Bundle", each), k.arg("load", "Load", each), k.arg("velocities", "Motion", table))
	t := k.arg("t", "tuning", shared)
	p.solve(true, func(point string, parting *value) *value {
		bias := p.get("Bias" + point)
		scale := k.constant(0).less(bias).pick(k.constant(1), k.get(t, "softness"))
		return p.impulse(point).sub(p.get("Mass" + point).mul(parting.add(bias))).mul(scale)
	})
	return k
}

func relax() *kernel {
	k := &kernel{name: "relax", doc: "measures gaps again, and solves contacts as rigid, which takes back the speed that pushing gave."}
	bundle, load, velocities := k.arg("bundle", "Bundle", each), k.arg("load", "Load", each), k.arg("velocities", "Motion", table)
	moved, t := k.pair(bundle, load, k.arg("shifts", "Motion", table)), k.arg("t", "tuning", shared)
	parted := moved.normal().dot(moved.b.linear.sub(moved.a.linear))
	for _, point := range []string{"0", "1"} {
		k.set(bundle, "Bias"+point, k.bias(t, k.get(load, "Gap"+point).add(parted.add(moved.turning(point)))))
	}
	p := k.pair(bundle, load, velocities)
	p.solve(true, func(point string, parting *value) *value {
		return p.impulse(point).sub(p.get("Mass" + point).mul(parting.add(p.get("Bias" + point).max(k.constant(0)))))
	})
	return k
}
