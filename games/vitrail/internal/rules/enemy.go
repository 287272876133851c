package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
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
	slagDegrees   = 40
	chainTop      = -20 * fixed.One
	turnStep      = fixed.QuarterTurn / 12
	snuffReach    = 60 * fixed.One
	scroll        = state.ScrollSpeed * fixed.One
)

// ready gives a new enemy what its kind needs beyond a station and an edge.
// Those that travel with the terrain always start at rightX.
func (m *match) ready(b *enemyBundle, from stage.Edge, rightX fixed.Num) {
	e, at := &b.Enemy, &b.Position
	edgeY := fixed.Num(0)
	if from == stage.Bottom {
		edgeY = fixed.Int(state.Height)
	}
	switch e.Kind {
	case state.Nail, state.Snuffer:
		e.Angle = e.Home.Sub(at.Vec).Angle()
	case state.Censer:
		// Its Sway is the length of its chain.
		e.Sway, e.Home = e.Home.Y-chainTop, fixed.Vec{X: rightX, Y: chainTop}
		at.Vec = e.Home.Add(fixed.Vec{Y: e.Sway})
	case state.Bobbin:
		// Its Sway is the height to which it runs.
		e.Sway, e.Home = e.Home.Y, fixed.Vec{X: rightX, Y: edgeY}
		at.Vec = e.Home
	case state.Gutter:
		e.Home = fixed.Vec{Y: edgeY}
		at.Vec = m.foothold(e, rightX)
	case state.Slag:
		heading := fixed.HalfTurn
		switch from {
		case stage.Top:
			heading -= fixed.Degrees(slagDegrees)
		case stage.Bottom:
			heading += fixed.Degrees(slagDegrees)
		case stage.Right, stage.Usual:
		}
		b.Velocity.Vec = heading.Vec(e.Speed)
	default:
	}
}

// steerEnemies sets the velocity and pose of every enemy but a boss's parts. A
// route, for one that has it, then overrules the velocity.
func (m *match) steerEnemies(w *ecs.World) {
	for entity, row := range m.enemies.All() {
		e, at, velocity := row.A, row.B.Vec, &row.C.Vec
		age := m.now() - e.BornAt
		switch e.Kind {
		case state.Moth, state.Lantern:
			e.Angle = swing(cycle(age, flutterTicks), 12) + swing(cycle(age, wingTicks), 3)
			*velocity = fixed.Vec{X: -e.Speed, Y: e.Home.Y + cycle(age, flutterTicks).Sin().Mul(e.Sway) - at.Y}
		case state.Nail:
			m.steerNail(e, at, velocity)
		case state.Censer:
			e.Home.X -= e.Speed
			e.Angle = swing(cycle(age, censerTicks), censerDegrees)
			*velocity = e.Home.Add((e.Angle + fixed.QuarterTurn).Vec(e.Sway)).Sub(at)
		case state.Shutter:
			e.Armoured = !m.open(e)
			*velocity = m.keepStation(e, at)
		case state.Bobbin:
			*velocity = m.payOutWire(e, at, m.hazardOf.Get(entity))
		case state.Snuffer:
			*velocity = m.huntPrism(w, e, at)
		case state.Gutter:
			*velocity = m.foothold(e, at.X-scroll-e.Speed).Sub(at)
		case state.Caltrop:
			e.Angle = cycle(age, tumbleTicks)
			*velocity = m.keepStation(e, at)
		case state.Slag:
			e.Angle = -cycle(age+e.Serial*wingTicks, tumbleTicks)
		case state.Gargoyle:
			*velocity = m.keepStation(e, at)
		default:
		}
	}
}

// keepStation glides to the enemy's Home, prowls up and down there, and leaves
// to the left when its time is up.
func (m *match) keepStation(e *state.Enemy, at fixed.Vec) fixed.Vec {
	if m.now() >= e.LeaveAt {
		return fixed.Vec{X: -e.Speed.Mul(fixed.Ratio(int(min(m.now()-e.LeaveAt, engine.TickRate)), engine.TickRate))}
	}
	goal := e.Home.Add(fixed.Vec{Y: cycle(m.now()-e.BornAt, prowlTicks).Sin().Mul(e.Sway)})
	return goal.Sub(at).Scale(1, glideTicks).Limit(e.Speed)
}

// open reports whether an armoured enemy is attacking, or has only just done so.
func (m *match) open(e *state.Enemy) bool {
	return e.Trigger.Left > 0 || e.Trigger.FireAt != 0 && m.now() < e.Trigger.FireAt+m.Stage.Kinds[e.Kind].Open
}

// steerNail stops a Nail at its station and turns it to its aim. Once it has
// darted it flies on as it is.
func (m *match) steerNail(e *state.Enemy, at fixed.Vec, velocity *fixed.Vec) {
	switch {
	case e.Trigger.Left > 0:
		e.Angle = e.Angle.Toward(e.Trigger.Aim, turnStep)
		*velocity = e.Trigger.Aim.Vec(-fixed.Half)
	case e.Attacks == 0:
		*velocity = m.keepStation(e, at)
	}
}

func (m *match) payOutWire(e *state.Enemy, at fixed.Vec, wire *state.Hazard) fixed.Vec {
	age := m.now() - e.BornAt
	e.Home.X -= scroll
	velocity := fixed.Vec{X: -scroll}
	if age >= unwindTicks {
		goal := e.Sway + cycle(age, bobTicks).Sin().Mul(m.Stage.Kinds[state.Bobbin].Sway)
		velocity.Y = ((goal - at.Y) / glideTicks).Clamp(-e.Speed, e.Speed)
	}
	e.Angle += fixed.Angle(velocity.Y >> 8)
	toHome := e.Home.Sub(at.Add(velocity))
	wire.Angle, wire.Length = toHome.Angle(), toHome.Len()
	return velocity
}

// huntPrism sends a Snuffer after the nearest prism, and puts that out.
func (m *match) huntPrism(w *ecs.World, e *state.Enemy, at fixed.Vec) fixed.Vec {
	prism, prismAt := m.nearestPrism(at)
	if prism == 0 || m.now() >= e.LeaveAt {
		e.Angle = e.Angle.Toward(fixed.HalfTurn, turnStep)
		return m.keepStation(e, at)
	}
	if at.Within(prismAt, snuffReach) {
		m.cue(state.PrismSnuffed, 0, prismAt)
		w.Commands().Despawn(prism)
	}
	e.Angle = e.Angle.Toward(prismAt.Sub(at).Angle(), turnStep)
	return e.Angle.Vec(e.Speed)
}

// foothold returns where a Gutter stands at x, and tilts it to the slope there.
func (m *match) foothold(e *state.Enemy, x fixed.Num) fixed.Vec {
	half := fixed.V(state.Gutter.Size()).Scale(1, 2)
	leftTop, leftBottom := m.gap(x - half.X)
	rightTop, rightBottom := m.gap(x + half.X)
	top, bottom := m.gap(x)
	if e.Home.Y == 0 {
		e.Angle = fixed.Vec{X: 2 * half.X, Y: rightTop - leftTop}.Angle() + fixed.HalfTurn
		return fixed.Vec{X: x, Y: top + half.Y}
	}
	e.Angle = fixed.Vec{X: 2 * half.X, Y: rightBottom - leftBottom}.Angle()
	return fixed.Vec{X: x, Y: bottom - half.Y}
}
