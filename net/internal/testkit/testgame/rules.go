package testgame

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
)

type shipBundle struct {
	Ship     Ship
	Position Position
}

type shotBundle struct {
	Shot     Shot
	Position Position
	Velocity Velocity
}

type moteBundle struct {
	Mote     Mote
	Position Position
	Velocity Velocity
}

type rules struct {
	game    Game
	frame   *engine.Frame
	outcome *engine.Outcome
	random  *fixed.Rand

	ships  *ecs.Query2[Ship, Position]
	shots  *ecs.Query2[Shot, Position]
	motes  *ecs.Query[Position]
	moving *ecs.Query2[Position, Velocity]

	newShip *ecs.Spawner[shipBundle]
	newShot *ecs.Spawner[shotBundle]
	newMote *ecs.Spawner[moteBundle]
	fired   *engine.Emitter[Fired]
}

func newRules(g Game, w *ecs.World) *rules {
	return &rules{
		game: g, frame: ecs.Resource[engine.Frame](w), outcome: ecs.Resource[engine.Outcome](w),
		random:  ecs.RegisterResource[fixed.Rand](w, "test.Random"),
		ships:   ecs.NewQuery2[Ship, Position](w),
		shots:   ecs.NewQuery2[Shot, Position](w),
		motes:   ecs.NewQuery[Position](w, ecs.With[Mote]()),
		moving:  ecs.NewQuery2[Position, Velocity](w),
		newShip: ecs.NewSpawner[shipBundle](w),
		newShot: ecs.NewSpawner[shotBundle](w),
		newMote: ecs.NewSpawner[moteBundle](w),
		fired:   engine.NewEmitter[Fired](w),
	}
}

func (r *rules) randomMote() moteBundle {
	return moteBundle{
		Position: Position{int32(r.random.IntN(FieldSize)), int32(r.random.IntN(FieldSize))},
		Velocity: Velocity{-1 - int32(r.random.IntN(3)), int32(r.random.IntN(3)) - 1},
	}
}

func (r *rules) seat(w *ecs.World) {
	for e, row := range r.ships.All() {
		if !r.frame.Inputs[row.A.Seat].Present {
			w.Commands().Despawn(e)
		}
	}
	for seat, in := range r.frame.Inputs {
		if in.Present && !r.frame.Previous[seat].Present {
			r.newShip.Spawn(shipBundle{Ship{uint8(seat)}, Position{FieldSize / 8, int32(seat+1) * FieldSize / 8}})
		}
	}
}

func (r *rules) steer(*ecs.World) {
	for _, row := range r.ships.All() {
		seat, at := int(row.A.Seat), row.B
		in := r.frame.Inputs[seat]
		at.X = min(max(at.X+int32(in.X)*ShipSpeed/127, 0), FieldSize)
		at.Y = min(max(at.Y+int32(in.Y)*ShipSpeed/127, 0), FieldSize)
		if r.frame.Pressed(seat, Warp) {
			at.X = (at.X + FieldSize/2) % FieldSize
		}
		if r.frame.Pressed(seat, Fire) {
			r.newShot.SpawnLater(shotBundle{Shot{row.A.Seat, r.frame.Tick + ShotTicks}, *at, Velocity{X: ShotSpeed}})
			r.fired.Emit(uint32(seat), Fired{seat})
			r.score(seat, 1)
			r.outcome.Seats[seat].Achievements = 1
		}
	}
}

func (r *rules) score(seat int, points int64) {
	r.outcome.Score += points
	r.outcome.Seats[seat].Score += points
}

func (r *rules) move(*ecs.World) {
	for _, row := range r.moving.All() {
		row.A.X += row.B.X
		row.A.Y += row.B.Y
	}
	for _, at := range r.motes.All() {
		at.X &= FieldSize - 1
		at.Y &= FieldSize - 1
	}
}

func (r *rules) collide(w *ecs.World) {
	for _, ship := range r.ships.All() {
		if seat := int(ship.A.Seat); r.strike(w, *ship.B) {
			r.outcome.Seats[seat].Hits++
		}
	}
	w.Flush()
	for e, shot := range r.shots.All() {
		if r.frame.Tick >= shot.A.Expires {
			w.Commands().Despawn(e)
		} else if r.strike(w, *shot.B) {
			w.Commands().Despawn(e)
			r.outcome.Kills++
			r.outcome.Seats[shot.A.Seat].Kills++
			r.score(int(shot.A.Seat), killPoints)
		}
	}
}

// strike replaces the first mote within reach of a place, if there is one.
func (r *rules) strike(w *ecs.World, place Position) bool {
	for e, at := range r.motes.All() {
		if uint32(at.X-place.X+reach) <= 2*reach && uint32(at.Y-place.Y+reach) <= 2*reach {
			// Out of reach of everything until the commands have run.
			at.X = -FieldSize
			w.Commands().Despawn(e)
			r.newMote.SpawnLater(r.randomMote())
			return true
		}
	}
	return false
}

func (r *rules) end(*ecs.World) {
	if r.frame.Tick == r.game.PanicAt {
		panic("testgame: the panic that was asked for")
	}
	finished := r.frame.Tick == r.game.Ticks
	for _, in := range r.frame.Inputs {
		finished = finished || in.Held(Finish)
	}
	if finished {
		r.outcome.Over, r.outcome.Cleared = true, true
	}
}
