package rules

import (
	"math/bits"
	"slices"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

const (
	// The net's columns and rows are 2^bandBits Nums wide: 32 pixels.
	bandBits = 16 + 5
	bands    = 64
)

// strand is half of a thread, from a Swift or a prism to the bend.
type strand struct {
	thread *state.Thread
	// seat is the only one whose recent input can move it.
	seat            uint8
	from, direction fixed.Vec
	length          fixed.Num
}

// net finds the strands near a shot in two look-ups: each column and each row
// of the field has a bit for every strand that reaches into it.
type net struct {
	strands       []strand
	columns, rows [bands]uint32
}

func band(n fixed.Num) fixed.Num { return n >> bandBits & (bands - 1) }

func (n *net) add(thread *state.Thread, seat uint8, from fixed.Vec, halfWidth fixed.Num) {
	to, bit := thread.Bend, uint32(1)<<len(n.strands)
	n.strands = append(n.strands, strand{thread, seat, from, to.Sub(from).WithLen(fixed.One), to.Sub(from).Len()})
	mark := func(marks *[bands]uint32, a, b fixed.Num) {
		for i := (min(a, b) - halfWidth) >> bandBits; i <= (max(a, b)+halfWidth)>>bandBits; i++ {
			marks[i&(bands-1)] |= bit
		}
	}
	mark(&n.columns, from.X, to.X)
	mark(&n.rows, from.Y, to.Y)
}

// sweepShots lets the threads take up the small shots that touch them.
func (m *match) sweepShots(w *ecs.World) {
	n, halfWidth := &m.net, m.Tuning.Thread.Width/2
	*n = net{strands: n.strands[:0]}
	for i := range m.threads.All {
		if thread := &m.threads.All[i]; thread.Lit {
			n.add(thread, thread.A, thread.From, halfWidth)
			n.add(thread, thread.B, thread.To, halfWidth)
		}
	}
	if len(n.strands) == 0 {
		return
	}
	for chunk := range m.shots.Chunks() {
		for i, at := range chunk.B {
			near := n.columns[band(at.X)] & n.rows[band(at.Y)]
			if near == 0 || !chunk.A[i].Shape.Small() {
				continue
			}
			if s := m.catch(near, &chunk.A[i], at.Vec); s != nil {
				m.sweep(s, at.Vec, chunk.A[i].Shape)
				w.Commands().Despawn(chunk.Entities[i])
			}
		}
	}
}

// catch returns the first of a set of strands that takes up a shot at a place.
func (m *match) catch(near uint32, shot *state.Shot, at fixed.Vec) *strand {
	t := &m.Tuning.Thread
	for ; near != 0; near &= near - 1 {
		s := &m.net.strands[bits.TrailingZeros32(near)]
		offset := at.Sub(s.from)
		along, across := fixed.Num(offset.Dot(s.direction)>>16), fixed.Num(offset.Cross(s.direction)>>16)
		if across.Abs() > t.Width/2 || along <= 0 || along > s.length {
			continue
		}
		// Another Swift cannot foresee this strand, so a shot near one flies on. The
		// strand's owner cannot foresee that Swift either, so is safe in both cases.
		shot.Spared |= 1 << s.seat
		if !slices.ContainsFunc(m.hearts, func(h heart) bool { return h.seat != s.seat && h.at.Within(at, t.Guard) }) {
			return s
		}
	}
	return nil
}

func (m *match) sweep(s *strand, at fixed.Vec, shape state.Shape) {
	t, thread := &m.Tuning.Thread, s.thread
	// A spent thread holds a little longer, until every player knows of it.
	thread.Strength = max(thread.Strength-t.Drain, 0)
	if thread.Strength == 0 && thread.SnapAt == 0 {
		thread.SnapAt = m.now() + lagTicks
	}
	m.credit(s.seat, m.team.Combo.Worth(t.Points))
	m.memory.Swept[s.seat]++
	m.swept.Emit(uint32(s.seat), state.Swept{At: at, Shape: shape, ByThread: true})
	if m.team.Flare < state.FlareFull && m.now() >= m.team.CrackedUntil {
		m.team.Flare = min(m.team.Flare+t.Charge, state.FlareFull)
		if m.team.Flare == state.FlareFull {
			m.announce(state.FlareReady)
		}
	}
}
