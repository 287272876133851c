package netcode

import "github.com/mullion/mullion/engine"

// plainInput is an input without its channels.
type plainInput struct {
	buttons engine.Buttons
	x, y    int8
	present bool
}

// Grid is a ring with one row of inputs for each tick. It has room for only the
// channels that a game declares.
type Grid struct {
	ticks           uint32
	seats, channels int
	plain           []plainInput
	values          [][2]int32
}

// newGrid returns a grid in which every seat is empty.
func newGrid(ticks uint32, seats, channels int) Grid {
	cells := int(ticks) * seats
	return Grid{ticks, seats, channels, make([]plainInput, cells), make([][2]int32, cells*channels)}
}

// Ticks returns the number of rows.
func (g *Grid) Ticks() uint32 { return g.ticks }

func (g *Grid) cell(tick uint32, seat int) int { return int(tick%g.ticks)*g.seats + seat }

// At returns one input.
func (g *Grid) At(tick uint32, seat int) engine.Input {
	i := g.cell(tick, seat)
	p := g.plain[i]
	in := engine.Input{Buttons: p.buttons, X: p.x, Y: p.y, Present: p.present}
	copy(in.Channels[:], g.values[i*g.channels:][:g.channels])
	return in
}

// Set overwrites one input.
func (g *Grid) Set(tick uint32, seat int, in engine.Input) {
	i := g.cell(tick, seat)
	g.plain[i] = plainInput{in.Buttons, in.X, in.Y, in.Present}
	copy(g.values[i*g.channels:][:g.channels], in.Channels[:])
}

// Row returns a tick's inputs, in the memory of dst.
func (g *Grid) Row(dst []engine.Input, tick uint32) []engine.Input {
	dst = dst[:0]
	for seat := range g.seats {
		dst = append(dst, g.At(tick, seat))
	}
	return dst
}

// SetRow overwrites a tick's inputs.
func (g *Grid) SetRow(tick uint32, inputs []engine.Input) {
	for seat, in := range inputs {
		g.Set(tick, seat, in)
	}
}

// Grown returns a grid of more rows, which holds the same ticks from first to last.
func (g *Grid) Grown(ticks, first, last uint32) Grid {
	grown := newGrid(ticks, g.seats, g.channels)
	for tick := first; tick <= last; tick++ {
		for seat := range g.seats {
			grown.Set(tick, seat, g.At(tick, seat))
		}
	}
	return grown
}
