package main

import (
	"errors"
	"image"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/navigate"
	"github.com/mullion/mullion/engine/physics"
)

const (
	jump engine.Buttons = 1 << iota
	shoot
)

// Speeds are in units a second. A shot goes nine times its own width in a tick.
const (
	walkSpeed, jumpSpeed, shotSpeed = 6 * meter, 13 * meter, 150 * meter
	flySpeed, cell, shotTicks       = 4 * meter, 30, 240
)

type (
	hero    struct{ Facing float32 }
	shot    struct{ Ticks int }
	firefly struct {
		At   physics.Vec
		Goal int
	}
	bullet struct {
		physics.Body
		physics.Collider
		paint
		shot
	}
	// spark is the event of a hard hit.
	spark struct{ At physics.Vec }
)

type game struct{}

func (game) Info() engine.Info { return engine.Info{Name: "physics", Title: "Physics", MaxPlayers: 1} }

func (game) Setup(w *ecs.World, s *ecs.Schedule, _ engine.Match) error {
	ecs.Register[paint](w, "yard.Paint")
	ecs.Register[hero](w, "yard.Hero")
	ecs.Register[shot](w, "yard.Shot")
	ecs.Register[firefly](w, "yard.Firefly")
	v, grass := physics.V, physics.Surface{Friction: 0.8}
	space := physics.NewSpace(w, physics.Config{Gravity: v(0, 22*meter), Meter: meter})
	// The screen's border is a wall of no thickness, and no shot gets through it.
	err := space.AddChain([]physics.Vec{v(0, height), v(0, 0), v(width, 0), v(width, height)}, physics.Surface{})
	for _, outline := range land() {
		err = errors.Join(err, space.AddSolid(outline, grass))
	}
	if err != nil {
		return err
	}
	grid, err := navigate.Add(w, navigate.Config[physics.Vec]{
		Cells: image.Rect(0, 0, width/cell, floor/cell), CellSize: v(cell, cell),
		Cell: func(at image.Point) navigate.Cell {
			middle := v(float32(at.X*cell+cell/2), float32(at.Y*cell+cell/2))
			return navigate.Cell{Solid: len(space.Overlap(physics.Circle(cell/3), middle, 0, nil)) > 0}
		},
	})
	if err != nil {
		return err
	}

	yard{ecs.NewSpawner[thing](w), ecs.NewSpawner[struct{ physics.Joint }](w)}.build()
	type walker struct {
		physics.Body
		physics.Collider
		paint
		physics.Character
		hero
	}
	ecs.NewSpawner[walker](w).Spawn(walker{
		physics.Body{Position: v(130, 740)}, physics.Collider{Shape: physics.Capsule(50, 76), Density: 3}, paint{mint},
		physics.Character{Step: 20}, hero{Facing: 1},
	})
	type flier struct {
		firefly
		navigate.Path
	}
	ecs.NewSpawner[flier](w).Spawn(flier{firefly: firefly{At: v(280, 300)}})

	r := &rules{
		seats: engine.NewSeats(w), grid: grid, sparks: engine.NewEmitter[spark](w), touches: ecs.NewEvents[physics.Touched](w),
		heroes: ecs.NewQuery3[hero, physics.Body, physics.Character](w), fireflies: ecs.NewQuery2[firefly, navigate.Path](w),
		shots: ecs.NewQuery[shot](w), bullets: ecs.NewSpawner[bullet](w),
	}
	s.Add("steer", ecs.SystemFunc(r.steer))
	s.Add("physics", space)
	s.Add("shots", ecs.SystemFunc(r.followShots))
	s.Add("fly", ecs.SystemFunc(r.fly))
	return nil
}

type rules struct {
	seats     *engine.Seats
	grid      *navigate.Grid[physics.Vec]
	sparks    *engine.Emitter[spark]
	touches   *ecs.Events[physics.Touched]
	heroes    *ecs.Query3[hero, physics.Body, physics.Character]
	fireflies *ecs.Query2[firefly, navigate.Path]
	shots     *ecs.Query[shot]
	bullets   *ecs.Spawner[bullet]
}

func (r *rules) steer(*ecs.World) {
	for _, row := range r.heroes.All() {
		h, body, in := row.A, row.B, r.seats.Input(0)
		body.Velocity.X = float32(int(in.X)*walkSpeed) / 127
		if in.X != 0 {
			h.Facing = physics.V(float32(in.X), 0).Unit().X
		}
		if row.C.OnGround && r.seats.Pressed(0, jump) {
			body.Velocity.Y = -jumpSpeed
		}
		if r.seats.Pressed(0, shoot) {
			aim := physics.V(h.Facing, float32(in.Y)/254).Unit()
			r.bullets.SpawnLater(bullet{
				physics.Body{Kind: physics.Dynamic, Bullet: true, Position: body.Position.Add(aim.Mul(40)), Velocity: aim.Mul(shotSpeed)},
				physics.Collider{Shape: physics.Circle(8), Density: 4, Friction: 0.3, Restitution: 0.1}, paint{cream}, shot{shotTicks},
			})
		}
	}
}

func (r *rules) followShots(w *ecs.World) {
	for touch := range r.touches.All() {
		if touch.Speed > 20*meter {
			r.sparks.Emit(touch.A.Index(), spark{touch.Point})
		}
	}
	for e, s := range r.shots.All() {
		s.Ticks--
		if s.Ticks == 0 {
			w.Commands().Despawn(e)
		}
	}
}

// fly takes the firefly round the islands.
func (r *rules) fly(*ecs.World) {
	goals := [...]physics.Vec{{X: 1640, Y: 430}, {X: 720, Y: 130}, {X: 1250, Y: 420}, {X: 280, Y: 300}}
	for _, row := range r.fireflies.All() {
		f := row.A
		next, status := r.grid.Follow(row.B, f.At, physics.V(cell, cell), goals[f.Goal])
		f.At = f.At.Add(next.Sub(f.At).Limit(flySpeed / engine.TickRate))
		if status != navigate.OnTheWay {
			f.Goal = (f.Goal + 1) % len(goals)
		}
	}
}
