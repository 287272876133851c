package bumpers

import (
	"math"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
)

// referee ends a round when at most one disc is left, and lines up the next.
type referee struct {
	frame   *engine.Frame
	outcome *engine.Outcome
	seats   *engine.Seats
	round   *Round
	discs   *ecs.Query[Disc]
	spawner *ecs.Spawner[struct{ Disc }]
}

func (s *referee) Update(w *ecs.World) {
	if s.outcome.Over || s.discs.Len() > 1 {
		return
	}
	for e, winner := range s.discs.All() {
		award(s.outcome, s.seats.Outcome(winner.Seat), winPoints)
		w.Commands().Despawn(e)
	}
	if s.round.Number == Rounds {
		s.outcome.Over, s.outcome.Cleared = true, true
		return
	}
	*s.round = Round{Number: s.round.Number + 1, Start: s.frame.Tick + restTicks, Floor: FullFloor}
	for seat := range s.seats.All() {
		// Three eighths of a turn apart keeps any number of seats spread out.
		y, x := math.Sincos(float64(3*seat+s.round.Number) * math.Pi / 4)
		s.spawner.Spawn(struct{ Disc }{Disc{X: x * FullFloor * 0.6, Y: y * FullFloor * 0.6, Seat: seat, Toucher: seat}})
	}
}

// move shrinks the floor, and moves each disc as its player steers.
type move struct {
	frame *engine.Frame
	seats *engine.Seats
	round *Round
	discs *ecs.Query[Disc]
}

func (s *move) Update(*ecs.World) {
	if s.frame.Tick < s.round.Start {
		return
	}
	s.round.Floor = max(s.round.Floor-shrinkPerTick, 0)
	for _, d := range s.discs.All() {
		x, y := s.seats.Input(d.Seat).Stick()
		d.VX, d.VY = (d.VX+x*thrust)*drag, (d.VY+y*thrust)*drag
		if tilt := math.Hypot(x, y); tilt > 0 && s.frame.Tick >= d.DashAt && s.seats.Pressed(d.Seat, Dash) {
			d.VX, d.VY, d.DashAt = d.VX+x/tilt*dashSpeed, d.VY+y/tilt*dashSpeed, s.frame.Tick+dashTicks
		}
		d.X, d.Y = d.X+d.VX, d.Y+d.VY
	}
}

// collide bounces discs off each other.
type collide struct {
	discs   *ecs.Query[Disc]
	impacts *engine.Emitter[Impact]
}

func (s *collide) Update(*ecs.World) {
	for _, a := range s.discs.All() {
		for _, b := range s.discs.All() {
			gap := math.Hypot(b.X-a.X, b.Y-a.Y)
			if a.Seat >= b.Seat || gap >= 2*DiscRadius || gap == 0 {
				continue
			}
			nx, ny, apart := (b.X-a.X)/gap, (b.Y-a.Y)/gap, DiscRadius-gap/2
			push := bounce * max((a.VX-b.VX)*nx+(a.VY-b.VY)*ny, 0)
			a.X, a.Y, a.VX, a.VY, a.Toucher = a.X-nx*apart, a.Y-ny*apart, a.VX-nx*push, a.VY-ny*push, b.Seat
			b.X, b.Y, b.VX, b.VY, b.Toucher = b.X+nx*apart, b.Y+ny*apart, b.VX+nx*push, b.VY+ny*push, a.Seat
			if push > 1 {
				s.impacts.Emit(uint32(a.Seat), Impact{X: (a.X + b.X) / 2, Y: (a.Y + b.Y) / 2, Seat: a.Seat})
			}
		}
	}
}

// fall removes the discs that are off the floor or have no player, and scores the shove.
type fall struct {
	outcome *engine.Outcome
	seats   *engine.Seats
	round   *Round
	discs   *ecs.Query[Disc]
	impacts *engine.Emitter[Impact]
}

func (s *fall) Update(w *ecs.World) {
	for e, d := range s.discs.All() {
		if math.Hypot(d.X, d.Y) <= s.round.Floor && s.seats.Input(d.Seat).Present {
			continue
		}
		if d.Toucher != d.Seat {
			award(s.outcome, s.seats.Outcome(d.Toucher), shovePoints)
			s.seats.Outcome(d.Toucher).Kills++
			s.outcome.Kills++
		}
		s.impacts.Emit(uint32(s.seats.Len()+d.Seat), Impact{X: d.X, Y: d.Y, Seat: d.Seat, Fell: true})
		w.Commands().Despawn(e)
	}
}

// award scores for a seat. The match's own score is the leader's.
func award(outcome *engine.Outcome, seat *engine.SeatOutcome, points int64) {
	seat.Score += points
	outcome.Score = max(outcome.Score, seat.Score)
}
