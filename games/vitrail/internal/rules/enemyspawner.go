package rules

import (
	"math"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/collision"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/health"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/engine/weapon"
	"github.com/mullion/mullion/games/vitrail/internal/stage"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

const (
	// entryMargin is how far outside the field an enemy's box starts.
	entryMargin = 20
	slagDegrees = 40
	chainTop    = -20 * fixed.One
)

type enemyBundle struct {
	motion.Position
	motion.Velocity
	collision.Box
	health.Health
	state.Enemy
}

// enemySpawner is the tool that puts enemies and bosses' parts on the field. Do
// not use it inside a query's loop.
type enemySpawner struct {
	config   *Config
	random   randomStream
	frame    *engine.Frame
	stage    *state.Stage
	memory   *memory
	swifts   *ecs.Query[state.Swift]
	enemies  *ecs.Query[state.Enemy]
	spawner  *ecs.Spawner[enemyBundle]
	routeOf  *ecs.Accessor[motion.Route]
	hazardOf *ecs.Accessor[state.Hazard]
	ground   ground
}

func newEnemySpawner(w *ecs.World, c *Config) enemySpawner {
	return enemySpawner{
		config:   c,
		random:   newRandomStream(c, streamEnemy),
		frame:    ecs.Resource[engine.Frame](w),
		stage:    ecs.Resource[state.Stage](w),
		memory:   ecs.Resource[memory](w),
		swifts:   ecs.NewQuery[state.Swift](w),
		enemies:  ecs.NewQuery[state.Enemy](w),
		spawner:  ecs.NewSpawner[enemyBundle](w),
		routeOf:  ecs.NewAccessor[motion.Route](w),
		hazardOf: ecs.NewAccessor[state.Hazard](w),
		ground:   newGround(w, c),
	}
}

// spawnMember spawns one member of a group, just outside the field.
func (t *enemySpawner) spawnMember(g *stage.Group, member int) {
	if t.enemies.Len() >= stage.MaxEnemies {
		return
	}
	offset := g.Step.Scale(member, 1)
	b := t.bundle(g.Kind, uint8(member))
	e := &b.Enemy
	e.Home, e.Speed, e.Sway, e.LeaveAt = g.Station.Add(offset), g.Speed, g.Sway, t.frame.Tick+g.Stay
	e.Gun, e.OwnGun = g.Gun, g.OwnGun
	if member == g.Count-1 {
		e.Gift = g.Gift
	}
	t.placeAtEdge(&b, g.From)
	if g.OnPath {
		b.Position.Vec = t.config.Stage.Paths[g.Path].At(0, 0).Add(offset)
	}
	entity := t.spawner.Spawn(b)
	if g.OnPath {
		t.routeOf.Add(entity, motion.Route{Path: g.Path, Speed: g.Speed, Offset: offset})
	} else if g.Kind == state.Bobbin {
		t.hazardOf.Add(entity, state.Hazard{Kind: state.Wire, Arms: 1, Width: t.config.Tuning.Hazard.Wire.Width, OffAt: math.MaxUint32})
	}
}

// spawnMissingParts spawns each part that a boss lacks, at its core. A new part
// cannot be hit until bossMoves gives it a layer.
func (t *enemySpawner) spawnMissingParts(b *state.Boss) {
	core, counts := bossParts(b.Kind)
	var present [len(counts)]uint32
	for _, enemy := range t.enemies.All() {
		if enemy.Kind.Part() {
			present[enemy.Kind-core] |= 1 << enemy.Index
		}
	}
	for i, count := range counts {
		for index := range count {
			if present[i]>>index&1 == 0 {
				part := t.bundle(core+state.Kind(i), index)
				part.Position.Vec, part.Layer = b.At, 0
				t.spawner.Spawn(part)
			}
		}
	}
}

// bundle returns a new enemy with its health and serial, yet to be placed.
func (t *enemySpawner) bundle(kind state.Kind, index uint8) enemyBundle {
	t.memory.Serial++
	now, dice := t.frame.Tick, t.random.dice(t.memory.Serial)
	return enemyBundle{
		Box:    collision.Box{Half: fixed.V(kind.Size()).Scale(1, 2), Layer: layerEnemy},
		Health: health.Full(t.healthOf(kind)),
		Enemy: state.Enemy{
			Kind: kind, Index: index, Serial: t.memory.Serial, BornAt: now, Armoured: kind.Unbreakable(), Veiled: t.stage.Dark,
			Trigger: weapon.Trigger{NextAt: now + t.config.Tuning.Match.Opening + uint32(dice.IntN(engine.TickRate))},
		},
	}
}

// healthOf scales a kind's health by difficulty, players and endless waves.
func (t *enemySpawner) healthOf(kind state.Kind) int32 {
	c := t.config
	points := percent(c.Stage.Kinds[kind].Health, c.Difficulty.Health)
	points = percent(points, 100+c.Tuning.Match.HealthPerPlayer*int32(max(t.swifts.Len()-1, 0)))
	if c.mode() == state.Endless {
		points = percent(points, 100+c.Tuning.Endless.HealthPerWave*int32(t.stage.Wave))
		if kind.Part() {
			points = percent(points, c.Tuning.Endless.BossHealth)
		}
	}
	return max(points, 1)
}

// placeAtEdge puts an enemy just outside an edge, in line with its Home. Kinds
// that hang from that edge or stand on it scroll in from the right instead.
func (t *enemySpawner) placeAtEdge(b *enemyBundle, from stage.Edge) {
	e, at := &b.Enemy, &b.Position
	outside := b.Half.Add(fixed.V(entryMargin, entryMargin))
	rightX, edgeY, heading := fixed.Int(state.Width)+outside.X, fixed.Num(0), fixed.HalfTurn
	switch from {
	case stage.Top:
		at.Vec = fixed.Vec{X: e.Home.X, Y: -outside.Y}
		heading -= fixed.Degrees(slagDegrees)
	case stage.Bottom:
		edgeY = fixed.Int(state.Height)
		at.Vec = fixed.Vec{X: e.Home.X, Y: edgeY + outside.Y}
		heading += fixed.Degrees(slagDegrees)
	case stage.Right, stage.Usual:
		at.Vec = fixed.Vec{X: rightX, Y: e.Home.Y}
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
		at.Vec = t.ground.foothold(e, rightX)
	case state.Slag:
		b.Velocity.Vec = heading.Vec(e.Speed)
	default:
	}
}
