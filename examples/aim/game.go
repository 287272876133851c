package main

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
)

// The channels.
const (
	gun    = iota // an angle: where bolts go
	orb           // a stick: it swings an orb out, which returns when let go
	target        // a point: where a burst lands
)

const (
	fire engine.Buttons = 1 << iota
	burst
)

// Lengths are in the world's units, from the arena's middle.
const (
	arenaX, arenaY = 900, 600
	orbReach       = 120
	burstRadius    = 110
	burstTicks     = 90
	shardCount     = 24
)

type (
	ship struct {
		Seat            int
		At, Speed, Orb  fixed.Vec
		Gun             fixed.Angle
		Target          fixed.Vec
		FireAt, BurstAt uint32
	}
	bolt  struct{ At, Speed fixed.Vec }
	shard struct{ At, Speed fixed.Vec }
	// flash is the event of a burst, or of a shard breaking.
	flash struct {
		At    fixed.Vec
		Burst bool
	}
)

type game struct{}

func (game) Info() engine.Info {
	return engine.Info{Name: "aim", Title: "Aim", MaxPlayers: 2, Channels: []engine.Channel{
		gun:    {Name: "gun", Kind: engine.AngleChannel},
		orb:    {Name: "orb", Kind: engine.StickChannel},
		target: {Name: "target", Kind: engine.PointChannel, Min: fixed.V(-arenaX, -arenaY), Max: fixed.V(arenaX, arenaY)},
	}}
}

func (game) Setup(w *ecs.World, s *ecs.Schedule, m engine.Match) error {
	ecs.Register[ship](w, "aim.Ship")
	ecs.Register[bolt](w, "aim.Bolt")
	ecs.Register[shard](w, "aim.Shard")
	r := &rules{
		frame: ecs.Resource[engine.Frame](w), outcome: ecs.Resource[engine.Outcome](w), seats: engine.NewSeats(w),
		random: ecs.RegisterResource[fixed.Rand](w, "aim.Random"), flashes: engine.NewEmitter[flash](w),
		ships: ecs.NewQuery[ship](w), bolts: ecs.NewQuery[bolt](w), shards: ecs.NewQuery[shard](w),
		newBolts: ecs.NewSpawner[struct{ bolt }](w),
	}
	*r.random = fixed.NewRand(m.Seed)
	for seat := range m.Players {
		ecs.NewSpawner[struct{ ship }](w).Spawn(struct{ ship }{ship{Seat: seat, At: fixed.V(120*seat, 0)}})
	}
	for range shardCount {
		ecs.NewSpawner[struct{ shard }](w).Spawn(struct{ shard }{r.newShard()})
	}
	s.Add("steer", ecs.SystemFunc(r.steer))
	s.Add("fly", ecs.SystemFunc(r.fly))
	return nil
}

type rules struct {
	frame    *engine.Frame
	outcome  *engine.Outcome
	seats    *engine.Seats
	random   *fixed.Rand
	flashes  *engine.Emitter[flash]
	ships    *ecs.Query[ship]
	bolts    *ecs.Query[bolt]
	shards   *ecs.Query[shard]
	newBolts *ecs.Spawner[struct{ bolt }]
}

// steer reads the channels. It cannot tell which device they come from.
func (r *rules) steer(*ecs.World) {
	for _, s := range r.ships.All() {
		in := r.seats.Input(s.Seat)
		s.Speed = s.Speed.Lerp(fixed.V(int(in.X), int(in.Y)).Limit(fixed.Int(127)).Scale(5, 127), fixed.Ratio(1, 7))
		s.At = inArena(s.At.Add(s.Speed))
		x, y := in.Axes(orb)
		s.Orb = s.Orb.Lerp(fixed.V(int(x), int(y)).Scale(orbReach, 127), fixed.Ratio(1, 5))
		s.Gun, s.Target = in.Angle(gun), in.Point(target)

		r.smash(s.At.Add(s.Orb), 30)
		if in.Held(fire) && r.frame.Tick >= s.FireAt {
			s.FireAt = r.frame.Tick + 7
			r.newBolts.SpawnLater(struct{ bolt }{bolt{s.At.Add(s.Gun.Vec(fixed.Int(28))), s.Gun.Vec(fixed.Int(16))}})
		}
		if in.Held(burst) && r.frame.Tick >= s.BurstAt {
			s.BurstAt = r.frame.Tick + burstTicks
			r.flashes.Emit(uint32(s.Seat), flash{At: s.Target, Burst: true})
			r.smash(s.Target, burstRadius)
		}
	}
}

// fly moves the bolts, and the shards, which bounce off the walls.
func (r *rules) fly(w *ecs.World) {
	for e, b := range r.bolts.All() {
		b.At = b.At.Add(b.Speed)
		if r.smash(b.At, 22) || b.At != inArena(b.At) {
			w.Commands().Despawn(e)
		}
	}
	for _, s := range r.shards.All() {
		s.At = s.At.Add(s.Speed)
		if s.At.X != inArena(s.At).X {
			s.Speed.X = -s.Speed.X
		}
		if s.At.Y != inArena(s.At).Y {
			s.Speed.Y = -s.Speed.Y
		}
	}
}

// smash breaks the shards near a place, and reports whether there were any. A new one takes the place of each.
func (r *rules) smash(at fixed.Vec, radius int) (hit bool) {
	for _, s := range r.shards.All() {
		if s.At.Within(at, fixed.Int(radius)) {
			r.flashes.Emit(uint32(r.outcome.Score), flash{At: s.At})
			r.outcome.Score++
			*s, hit = r.newShard(), true
		}
	}
	return hit
}

func (r *rules) newShard() shard {
	around := r.random.Angle()
	at := inArena(around.Vec(fixed.Int(300 + r.random.IntN(700))))
	return shard{At: at, Speed: (around + fixed.Degrees(120+r.random.IntN(120))).Vec(fixed.One)}
}

func inArena(at fixed.Vec) fixed.Vec {
	return fixed.Vec{X: at.X.Clamp(fixed.Int(-arenaX), fixed.Int(arenaX)), Y: at.Y.Clamp(fixed.Int(-arenaY), fixed.Int(arenaY))}
}
