package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/games/vitrail/internal/stage"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// The rhythms of the enemies' movement, in ticks.
const (
	flutterTicks = 130
	wingTicks    = 26
	censerTicks  = 220
	bobTicks     = 200
	prowlTicks   = 360
	tumbleTicks  = 240
	// glideTicks is how gently an enemy settles at its station.
	glideTicks = 14
	// unwindTicks is how long a Bobbin is in view before it lets its wire down.
	unwindTicks = 60
)

const (
	censerDegrees = 32
	turnStep      = fixed.QuarterTurn / 12
	snuffReach    = 60 * fixed.One
)

// steering sets the velocity and pose of every enemy but a boss's parts. For an
// enemy on a path, the routes system then overrules the velocity.
type steering struct {
	kinds   *[state.Kinds]stage.Kind
	frame   *engine.Frame
	enemies *ecs.Query3[state.Enemy, motion.Position, motion.Velocity]
	prisms  *ecs.Query2[state.Prism, motion.Position]
	wireOf  *ecs.Accessor[state.Hazard]
	ground  ground
	cues    cues
}

func newSteering(w *ecs.World, c *Config) *steering {
	return &steering{
		kinds:   &c.Stage.Kinds,
		frame:   ecs.Resource[engine.Frame](w),
		enemies: ecs.NewQuery3[state.Enemy, motion.Position, motion.Velocity](w),
		prisms:  ecs.NewQuery2[state.Prism, motion.Position](w),
		wireOf:  ecs.NewAccessor[state.Hazard](w),
		ground:  newGround(w, c),
		cues:    newCues(w),
	}
}

func (s *steering) Update(w *ecs.World) {
	now := s.frame.Tick
	for entity, row := range s.enemies.All() {
		e, at, velocity := row.A, row.B.Vec, &row.C.Vec
		age := now - e.BornAt
		switch e.Kind {
		case state.Moth, state.Lantern:
			flutter := cycle(age, flutterTicks)
			e.Angle = swing(flutter, 12) + swing(cycle(age, wingTicks), 3)
			*velocity = fixed.Vec{X: -e.Speed, Y: e.Home.Y + flutter.Sin().Mul(e.Sway) - at.Y}
		case state.Nail:
			steerNail(e, at, velocity, now)
		case state.Censer:
			e.Home.X -= e.Speed
			e.Angle = swing(cycle(age, censerTicks), censerDegrees)
			*velocity = e.Home.Add((e.Angle + fixed.QuarterTurn).Vec(e.Sway)).Sub(at)
		case state.Shutter:
			e.Armoured = !attacking(e, now, s.kinds[state.Shutter].Open)
			*velocity = keepStation(e, at, now)
		case state.Bobbin:
			*velocity = s.payOutWire(e, at, s.wireOf.Get(entity))
		case state.Snuffer:
			*velocity = s.huntPrism(w, e, at)
		case state.Gutter:
			*velocity = s.ground.foothold(e, at.X-scroll-e.Speed).Sub(at)
		case state.Caltrop:
			e.Angle = cycle(age, tumbleTicks)
			*velocity = keepStation(e, at, now)
		case state.Slag:
			e.Angle = -cycle(age+e.Serial*wingTicks, tumbleTicks)
		case state.Gargoyle:
			*velocity = keepStation(e, at, now)
		default:
		}
	}
}

// keepStation returns the velocity that glides to the enemy's Home, prowls up and
// down there, and leaves to the left when its time is up.
func keepStation(e *state.Enemy, at fixed.Vec, now uint32) fixed.Vec {
	if now >= e.LeaveAt {
		return fixed.Vec{X: -e.Speed.Mul(fixed.Ratio(int(min(now-e.LeaveAt, engine.TickRate)), engine.TickRate))}
	}
	goal := e.Home.Add(fixed.Vec{Y: cycle(now-e.BornAt, prowlTicks).Sin().Mul(e.Sway)})
	return goal.Sub(at).Scale(1, glideTicks).Limit(e.Speed)
}

// attacking reports whether an enemy is in an attack, or began firing less than
// afterTicks ago. An armoured enemy is open for that time.
func attacking(e *state.Enemy, now, afterTicks uint32) bool {
	return e.Trigger.Left > 0 || e.Trigger.FireAt != 0 && now < e.Trigger.FireAt+afterTicks
}

// steerNail stops a Nail at its station and turns it to its aim. Once it has
// darted, it keeps its velocity.
func steerNail(e *state.Enemy, at fixed.Vec, velocity *fixed.Vec, now uint32) {
	switch {
	case e.Trigger.Left > 0:
		e.Angle = e.Angle.Toward(e.Trigger.Aim, turnStep)
		*velocity = e.Trigger.Aim.Vec(-fixed.Half)
	case e.Attacks == 0:
		*velocity = keepStation(e, at, now)
	}
}

// payOutWire returns a Bobbin's velocity, and stretches its wire back to its Home.
func (s *steering) payOutWire(e *state.Enemy, at fixed.Vec, wire *state.Hazard) fixed.Vec {
	age := s.frame.Tick - e.BornAt
	e.Home.X -= scroll
	velocity := fixed.Vec{X: -scroll}
	if age >= unwindTicks {
		goal := e.Sway + cycle(age, bobTicks).Sin().Mul(s.kinds[state.Bobbin].Sway)
		velocity.Y = ((goal - at.Y) / glideTicks).Clamp(-e.Speed, e.Speed)
	}
	e.Angle += fixed.Angle(velocity.Y >> 8)
	toHome := e.Home.Sub(at.Add(velocity))
	wire.Angle, wire.Length = toHome.Angle(), toHome.Len()
	return velocity
}

// huntPrism returns a Snuffer's velocity toward the nearest prism, and removes the
// prism once it is reached.
func (s *steering) huntPrism(w *ecs.World, e *state.Enemy, at fixed.Vec) fixed.Vec {
	now := s.frame.Tick
	prism, prismAt := nearestPrism(s.prisms, at, now)
	if prism == 0 || now >= e.LeaveAt {
		e.Angle = e.Angle.Toward(fixed.HalfTurn, turnStep)
		return keepStation(e, at, now)
	}
	if at.Within(prismAt, snuffReach) {
		s.cues.emit(state.PrismSnuffed, 0, prismAt)
		w.Commands().Despawn(prism)
	}
	e.Angle = e.Angle.Toward(prismAt.Sub(at).Angle(), turnStep)
	return e.Angle.Vec(e.Speed)
}
