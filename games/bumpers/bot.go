package bumpers

import (
	"math"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
)

// NewBot returns a player that charges the nearest disc, and brakes for the edge.
func (Game) NewBot(w *ecs.World, seat int, seed uint64) engine.Bot {
	discs, round, frame := ecs.NewQuery[Disc](w), ecs.Resource[Round](w), ecs.Resource[engine.Frame](w)
	foresightTicks := float64(8 + (seed+uint64(seat)*5)%12)
	return func() (in engine.Input) {
		var me Disc
		for _, d := range discs.All() {
			if d.Seat == seat {
				me = *d
			}
		}
		x, y, nearest := -me.X, -me.Y, math.Inf(1)
		safe := math.Hypot(me.X+me.VX*foresightTicks, me.Y+me.VY*foresightTicks) < round.Floor-DiscRadius
		for _, d := range discs.All() {
			if gap := math.Hypot(d.X-me.X, d.Y-me.Y); safe && d.Seat != seat && gap < nearest {
				x, y, nearest = d.X-me.X, d.Y-me.Y, gap
			}
		}
		if nearest < 4*DiscRadius && frame.Tick%2 == 0 {
			in.Buttons = Dash
		}
		length := max(math.Hypot(x, y), 1)
		in.X, in.Y = int8(127*x/length), int8(127*y/length)
		return in
	}
}
