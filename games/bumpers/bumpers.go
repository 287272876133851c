// Package bumpers is a small game in which two to eight discs shove each other
// off a shrinking floor. It uses floats, so it is synced by snapshots.
package bumpers

import (
	"math"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
)

// Dash is the one button: a burst of speed where the stick points.
const Dash engine.Buttons = 1

// Lengths are in pixels from the floor's centre, and speeds in pixels a tick.
const (
	Rounds     = 5
	DiscRadius = 38
	FullFloor  = 470

	shrinkPerTick = 0.25
	thrust        = 0.27
	drag          = 0.955
	bounce        = 1.1
	dashSpeed     = 8
	dashTicks     = 90
	restTicks     = 90
	winPoints     = 300
	shovePoints   = 100
)

// Disc is a player.
type Disc struct {
	X       float64 `rate:"bumpers.Disc.VX"`
	Y       float64 `rate:"bumpers.Disc.VY"`
	VX, VY  float64
	Seat    int
	DashAt  uint32 // the tick from which it can dash again
	Toucher int    // the seat that last hit it, or its own
}

// Round is the state of the floor. Discs hold still until the tick Start.
type Round struct {
	Number int
	Start  uint32
	Floor  float64
}

// Impact is the event of two discs meeting or, with Fell, of one going over the edge.
type Impact struct {
	X, Y float64
	Seat int
	Fell bool
}

// Game is the rules.
type Game struct{}

// Info describes the game.
func (Game) Info() engine.Info {
	return engine.Info{Name: "bumpers", Title: "Bumpers", Rules: 1, MinPlayers: 2, MaxPlayers: 8}
}

type rules struct {
	frame   *engine.Frame
	outcome *engine.Outcome
	round   *Round
	discs   *ecs.Query[Disc]
	spawner *ecs.Spawner[struct{ Disc }]
	impacts *engine.Emitter[Impact]
}

// Setup registers the state and adds the systems.
func (Game) Setup(w *ecs.World, s *ecs.Schedule, _ engine.Match) error {
	ecs.Register[Disc](w, "bumpers.Disc")
	r := &rules{
		frame: ecs.Resource[engine.Frame](w), outcome: ecs.Resource[engine.Outcome](w),
		round: ecs.RegisterResource[Round](w, "bumpers.Round"),
		discs: ecs.NewQuery[Disc](w), spawner: ecs.NewSpawner[struct{ Disc }](w), impacts: engine.NewEmitter[Impact](w),
	}
	s.Add("referee", ecs.SystemFunc(r.referee))
	s.Add("move", ecs.SystemFunc(r.move))
	s.Add("collide", ecs.SystemFunc(r.collide))
	s.Add("fall", ecs.SystemFunc(r.fall))
	return nil
}

// referee ends a round when at most one disc is left, and lines up the next.
func (r *rules) referee(w *ecs.World) {
	if r.outcome.Over || r.discs.Len() > 1 {
		return
	}
	for e, winner := range r.discs.All() {
		r.award(winner.Seat, winPoints)
		w.Commands().Despawn(e)
	}
	if r.round.Number == Rounds {
		r.outcome.Over, r.outcome.Cleared = true, true
		return
	}
	*r.round = Round{Number: r.round.Number + 1, Start: r.frame.Tick + restTicks, Floor: FullFloor}
	for seat, in := range r.frame.Inputs {
		if in.Present {
			// Three eighths of a turn apart keeps any number of seats spread out.
			y, x := math.Sincos(float64(3*seat+r.round.Number) * math.Pi / 4)
			r.spawner.Spawn(struct{ Disc }{Disc{X: x * FullFloor * 0.6, Y: y * FullFloor * 0.6, Seat: seat, Toucher: seat}})
		}
	}
}

func (r *rules) move(*ecs.World) {
	if r.frame.Tick < r.round.Start {
		return
	}
	r.round.Floor = max(r.round.Floor-shrinkPerTick, 0)
	for _, d := range r.discs.All() {
		x, y := r.frame.Inputs[d.Seat].Stick()
		d.VX, d.VY = (d.VX+x*thrust)*drag, (d.VY+y*thrust)*drag
		if tilt := math.Hypot(x, y); tilt > 0 && r.frame.Tick >= d.DashAt && r.frame.Pressed(d.Seat, Dash) {
			d.VX, d.VY, d.DashAt = d.VX+x/tilt*dashSpeed, d.VY+y/tilt*dashSpeed, r.frame.Tick+dashTicks
		}
		d.X, d.Y = d.X+d.VX, d.Y+d.VY
	}
}

func (r *rules) collide(*ecs.World) {
	for _, a := range r.discs.All() {
		for _, b := range r.discs.All() {
			gap := math.Hypot(b.X-a.X, b.Y-a.Y)
			if a.Seat >= b.Seat || gap >= 2*DiscRadius || gap == 0 {
				continue
			}
			nx, ny, apart := (b.X-a.X)/gap, (b.Y-a.Y)/gap, DiscRadius-gap/2
			push := bounce * max((a.VX-b.VX)*nx+(a.VY-b.VY)*ny, 0)
			a.X, a.Y, a.VX, a.VY, a.Toucher = a.X-nx*apart, a.Y-ny*apart, a.VX-nx*push, a.VY-ny*push, b.Seat
			b.X, b.Y, b.VX, b.VY, b.Toucher = b.X+nx*apart, b.Y+ny*apart, b.VX+nx*push, b.VY+ny*push, a.Seat
			if push > 1 {
				r.impacts.Emit(uint32(a.Seat), Impact{X: (a.X + b.X) / 2, Y: (a.Y + b.Y) / 2, Seat: a.Seat})
			}
		}
	}
}

func (r *rules) fall(w *ecs.World) {
	for e, d := range r.discs.All() {
		if math.Hypot(d.X, d.Y) <= r.round.Floor && r.frame.Inputs[d.Seat].Present {
			continue
		}
		if d.Toucher != d.Seat {
			r.award(d.Toucher, shovePoints)
			r.outcome.Seats[d.Toucher].Kills++
			r.outcome.Kills++
		}
		r.impacts.Emit(uint32(engine.MaxSeats+d.Seat), Impact{X: d.X, Y: d.Y, Seat: d.Seat, Fell: true})
		w.Commands().Despawn(e)
	}
}

// award scores for a seat. The match's score, which leaderboards rank, is the leader's.
func (r *rules) award(seat int, points int64) {
	r.outcome.Seats[seat].Score += points
	r.outcome.Score = max(r.outcome.Score, r.outcome.Seats[seat].Score)
}
