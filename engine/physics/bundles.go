package physics

import (
	"math/bits"

	"github.com/mullion/mullion/engine/physics/internal/geom"
	"github.com/mullion/mullion/engine/physics/internal/solver"
)

const (
	// Contacts of one color share no body that can move. One for which no color is left gets a bundle of its own.
	colors = 32
	// The solver takes the colors and the leftovers of contacts between dynamic bodies, and then those of the others.
	groups = 2 * (colors + 1)
	// bounceMeters is the least speed, a second, at which a collision bounces.
	bounceMeters = 1
	// maxImpulse keeps an overflow, from absurd masses, out of the world.
	maxImpulse = 1e30
)

// layout deals the contacts out to the solver's bundles.
type layout struct {
	// used has the colors of each mover's contacts, with dynamic bodies and with others.
	used [][2]uint32
	// lanes has the row of the contact in each lane, or -1.
	lanes   []int32
	bounces []solver.Bounce
}

// color gives each contact a group, and counts the groups. A contact keeps its color for as long as it can, since a
// stack is steadier when it is solved in the same order each time.
func (k *contacts) color() (counts [groups]int32) {
	x := &k.space.index
	k.used = solver.Resize(k.used, len(x.movers))
	clear(k.used)
	for i := range k.links {
		l := &k.links[i]
		if l.role != solved {
			continue
		}
		a, b := &x.ends[l.a], &x.ends[l.b]
		usedA, usedB, base := &k.used[a.mover][0], &k.used[b.mover][0], 0
		if a.traits&b.traits&isDynamic == 0 {
			if b.traits&isDynamic != 0 {
				a = b
			}
			usedA, base = &k.used[a.mover][1], colors+1
			usedB = usedA
		}
		taken, color := *usedA|*usedB, k.rows[i].Color-1
		if color >= colors || taken>>color&1 != 0 {
			color = uint8(bits.TrailingZeros32(^taken))
			k.rows[i].Color = color + 1
		}
		*usedA |= 1 << color
		*usedB |= 1 << color
		l.group = uint8(base) + color
		counts[l.group]++
	}
	return counts
}

// deal gives each contact a lane.
func (k *contacts) deal() {
	sv := k.space.solver
	var next, stride [groups]int32
	total := int32(0)
	for group, count := range k.color() {
		if group == colors+1 {
			sv.Loose = int(total / solver.Width)
		}
		next[group], stride[group] = total, 1
		if group%(colors+1) == colors {
			stride[group] = solver.Width
		}
		total += (count*stride[group] + solver.Width - 1) / solver.Width * solver.Width
	}
	sv.Bundles, k.lanes = solver.Resize(sv.Bundles, int(total/solver.Width)), solver.Resize(k.lanes, int(total))
	for i := range k.lanes {
		k.lanes[i] = -1
	}
	for i := range k.links {
		if l := &k.links[i]; l.role == solved {
			k.lanes[next[l.group]] = int32(i)
			next[l.group] += stride[l.group]
		}
	}
}

// prepare finds each contact's manifold, and makes its constraints.
func (k *contacts) prepare() {
	s := k.space
	k.deal()
	k.bounces = k.bounces[:0]
	for i := range s.solver.Bundles {
		bundle, rows := &s.solver.Bundles[i], (*[solver.Width]int32)(k.lanes[i*solver.Width:])
		others, special := k.fill(bundle, rows)
		if bits.OnesCount(others) < int(bundle.Count) {
			s.solver.CollideBoxes(&k.boxes, s.index.poses, s.index.sizes, &k.manifolds)
		}
		for ; others != 0; others &= others - 1 {
			lane := bits.TrailingZeros(others)
			m := k.collide(k.links[rows[lane]].pair)
			k.manifolds.Set(lane, &m)
		}
		// What an earlier bundle left in a spare lane must not move the body that stands for all at rest.
		for lane := bundle.Count; lane < solver.Width; lane++ {
			k.manifolds.Clear(int(lane))
		}
		s.solver.Prepare(i, &k.manifolds)
		for ; special != 0; special &= special - 1 {
			lane := bits.TrailingZeros(special)
			k.surface(bundle, lane, k.links[rows[lane]].pair)
		}
	}
}

// fill sets a bundle's bodies and impulses. It returns the lanes that are not two rectangles, and those that bounce or
// touch the level.
func (k *contacts) fill(bundle *solver.Bundle, rows *[solver.Width]int32) (others, special uint) {
	ends, count := k.space.index.ends, int32(0)
	for lane, row := range rows {
		if row < 0 {
			k.boxes.A[lane], k.boxes.B[lane], bundle.A[lane], bundle.B[lane] = 0, 0, 0, 0
			bundle.Impulse0[lane], bundle.Impulse1[lane], bundle.ImpulseT[lane], bundle.Friction[lane] = 0, 0, 0, 0
			continue
		}
		count++
		l, impulses := &k.links[row], &k.rows[row].Impulses
		a, b := &ends[l.a], &ends[l.b]
		k.boxes.A[lane], k.boxes.B[lane], bundle.A[lane], bundle.B[lane] = l.a, l.b, a.mover, b.mover
		bundle.Impulse0[lane], bundle.Impulse1[lane], bundle.ImpulseT[lane] = impulses[0], impulses[1], impulses[2]
		bundle.Friction[lane] = a.grip * b.grip
		if !rectangles(a.traits, b.traits) {
			others |= 1 << lane
		}
		if a.restitution+b.restitution > 0 || l.a == 0 {
			special |= 1 << lane
		}
	}
	bundle.Count, k.boxes.Count = count, count
	return others, special
}

// surface sets a lane's friction against the level, and notes if it is to bounce.
func (k *contacts) surface(bundle *solver.Bundle, lane int, p pair) {
	s := k.space
	a, b := &s.index.ends[p.a], &s.index.ends[p.b]
	restitution := a.restitution
	if p.a == 0 {
		edge := &s.level.Edges()[p.edge]
		bundle.Friction[lane], restitution = geom.Sqrt(edge.Friction)*b.grip, edge.Restitution
	}
	restitution = geom.Max(restitution, b.restitution)
	if restitution == 0 {
		return
	}
	if bounce, ok := s.solver.NewBounce(bundle, lane, restitution, bounceMeters*s.config.Meter); ok {
		k.bounces = append(k.bounces, bounce)
	}
}

// store keeps the impulses for the next step, and notes the contacts that have parted.
func (k *contacts) store() {
	s := k.space
	for i := range s.solver.Bundles {
		bundle := &s.solver.Bundles[i]
		for lane, row := range (*[solver.Width]int32)(k.lanes[i*solver.Width:]) {
			if row < 0 {
				break
			}
			impulses := &k.rows[row].Impulses
			impulses[0], impulses[1], impulses[2] = bundle.Impulse0[lane], bundle.Impulse1[lane], bundle.ImpulseT[lane]
			if !(impulses[0]+impulses[1] < maxImpulse) {
				*impulses = [3]float32{}
			}
			if min(bundle.Gap0[lane], bundle.Gap1[lane]) >= s.margin {
				k.links[row].role = ended
				k.ending = append(k.ending, row)
			}
		}
	}
}
