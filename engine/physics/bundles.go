package physics

import (
	"math/bits"

	"github.com/mullion/mullion/engine/physics/internal/cache"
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

// layout deals the contacts out to the solver's bundles. Each of its loops goes through the contacts in the order of
// their rows, so that a large world streams through the processor's cache.
type layout struct {
	// used has the colors of each mover's contacts, with dynamic bodies and with others.
	used    [][2]uint32
	filling [groups]filling
	bounces []solver.Bounce
}

// A filling is the bundle that a group's contacts are now going into.
type filling struct {
	// pairs has the proxies of its lanes so far.
	pairs                 solver.Pairs
	edges, moverA, moverB [solver.Width]int32
	bundle                int32
	// room is how many lanes it may use. others marks those that are not two rectangles, and special those that may
	// bounce or that touch the level.
	room            int32
	others, special uint8
}

// color gives each contact a group, and counts the groups. A contact keeps its color for as long as it can, since a
// stack is steadier when it is solved in the same order each time.
func (k *contacts) color() (counts [groups]int32) {
	k.used = solver.Resize(k.used, len(k.space.index.movers))
	clear(k.used)
	cache.Warm(k.space.index.ends, len(k.links))
	ends, used, links, rows := k.space.index.ends, k.used, k.links, k.rows[:len(k.links)]
	for i := range links {
		l := &links[i]
		if l.role != solved {
			continue
		}
		a, b := &ends[l.a], &ends[l.b]
		usedA, usedB, base := &used[a.mover][0], &used[b.mover][0], uint8(0)
		if a.traits&b.traits&isDynamic == 0 {
			if b.traits&isDynamic != 0 {
				a = b
			}
			usedA, base = &used[a.mover][1], colors+1
			usedB = usedA
		}
		taken, color := *usedA|*usedB, rows[i].Color-1
		if color >= colors || taken>>color&1 != 0 {
			color = uint8(bits.TrailingZeros32(^taken))
			rows[i].Color = color + 1
		}
		*usedA |= 1 << color
		*usedB |= 1 << color
		l.group = base + color
		counts[l.group]++
	}
	return counts
}

// deal gives each group its run of bundles.
func (k *contacts) deal() {
	sv, total := k.space.solver, int32(0)
	for group, count := range k.color() {
		if group == colors+1 {
			sv.Loose = int(total)
		}
		f := &k.filling[group]
		f.bundle, f.room = total, solver.Width
		if group%(colors+1) == colors {
			f.room, total = 1, total+count
		} else {
			total += (count + solver.Width - 1) / solver.Width
		}
	}
	sv.Bundles, sv.Loads = solver.Resize(sv.Bundles, int(total)), solver.Resize(sv.Loads, int(total))
}

// prepare finds each contact's manifold, and makes its constraints.
func (k *contacts) prepare() {
	k.deal()
	k.bounces = k.bounces[:0]
	cache.Warm(k.space.index.poses, len(k.links))
	cache.Warm(k.space.index.sizes, len(k.links))
	cache.Warm(k.space.solver.Masses, len(k.links))
	ends, loads, links, rows := k.space.index.ends, k.space.solver.Loads, k.links, k.rows[:len(k.links)]
	for i := range links {
		l := &links[i]
		if l.role != solved {
			continue
		}
		f := &k.filling[l.group]
		a, b, load, lane := &ends[l.a], &ends[l.b], &loads[f.bundle], f.pairs.Count&(solver.Width-1)
		l.bundle, l.lane = f.bundle, uint8(lane)
		f.pairs.A[lane], f.pairs.B[lane], f.edges[lane] = l.a, l.b, l.edge
		f.moverA[lane], f.moverB[lane], load.Friction[lane] = a.mover, b.mover, a.grip*b.grip
		impulses := &rows[i].Impulses
		load.Impulse0[lane], load.Impulse1[lane], load.ImpulseT[lane] = impulses[0], impulses[1], impulses[2]
		if !rectangles(a.traits, b.traits) {
			f.others |= 1 << lane
		}
		if a.restitution+b.restitution > 0 || l.a == 0 {
			f.special |= 1 << lane
		}
		f.pairs.Count++
		if f.pairs.Count == f.room {
			k.complete(f)
		}
	}
	for i := range k.filling {
		if f := &k.filling[i]; f.pairs.Count > 0 {
			k.complete(f)
		}
	}
}

func (f *filling) pair(lane int) pair { return pair{f.pairs.A[lane], f.pairs.B[lane], f.edges[lane]} }

// complete makes the constraints of a bundle, and moves on to the next.
func (k *contacts) complete(f *filling) {
	s := k.space
	bundle := &s.solver.Bundles[f.bundle]
	bundle.A, bundle.B, bundle.Count = f.moverA, f.moverB, f.pairs.Count
	if bits.OnesCount8(f.others) < int(bundle.Count) {
		s.solver.CollideBoxes(&f.pairs, s.index.poses, s.index.sizes, &k.manifolds)
	}
	for ; f.others != 0; f.others &= f.others - 1 {
		lane := bits.TrailingZeros8(f.others)
		m := k.collide(f.pair(lane))
		k.manifolds.Set(lane, &m)
	}
	s.solver.Prepare(int(f.bundle), &k.manifolds)
	for ; f.special != 0; f.special &= f.special - 1 {
		lane := bits.TrailingZeros8(f.special)
		k.surface(int(f.bundle), lane, f.pair(lane))
	}
	f.bundle, f.pairs.Count = f.bundle+1, 0
}

// surface sets a lane's friction against the level, and notes if it is to bounce.
func (k *contacts) surface(bundle, lane int, p pair) {
	s := k.space
	a, b := &s.index.ends[p.a], &s.index.ends[p.b]
	restitution := a.restitution
	if p.a == 0 {
		edge := &s.level.Edges()[p.edge]
		s.solver.Loads[bundle].Friction[lane], restitution = geom.Sqrt(edge.Friction)*b.grip, edge.Restitution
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
	loads, margin, links, rows := k.space.solver.Loads, k.space.margin, k.links, k.rows[:len(k.links)]
	for i := range links {
		l := &links[i]
		if l.role != solved {
			continue
		}
		load, lane, impulses := &loads[l.bundle], l.lane%solver.Width, &rows[i].Impulses
		impulses[0], impulses[1], impulses[2] = load.Impulse0[lane], load.Impulse1[lane], load.ImpulseT[lane]
		if !(impulses[0]+impulses[1] < maxImpulse) {
			*impulses = [3]float32{}
		}
		if geom.One(load.Gap0[lane] < margin)|geom.One(load.Gap1[lane] < margin) == 0 {
			l.role = ended
			k.ending = append(k.ending, int32(i))
		}
	}
}
