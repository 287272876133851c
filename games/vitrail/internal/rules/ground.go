package rules

import (
	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// ground is the tool that says where the terrain is, as it has scrolled so far.
type ground struct {
	terrain *state.Terrain
	stage   *state.Stage
}

func newGround(w *ecs.World, c *Config) ground {
	return ground{&c.Stage.Scenery.Terrain, ecs.Resource[state.Stage](w)}
}

// gap returns the y of the ceiling and of the floor at x.
func (g ground) gap(x fixed.Num) (top, bottom fixed.Num) { return g.terrain.Gap(g.stage.Scroll(), x) }

// contains reports whether a place is inside the floor or the ceiling.
func (g ground) contains(at fixed.Vec) bool {
	top, bottom := g.gap(at.X)
	return at.Y < top && top > 0 || at.Y > bottom && bottom < fixed.Int(state.Height)
}

// keepClear moves a place up or down until it is clearance away from the terrain.
func (g ground) keepClear(at fixed.Vec, clearance fixed.Num) fixed.Vec {
	top, bottom := g.gap(at.X)
	return fixed.Vec{X: at.X, Y: at.Y.Clamp(top+clearance, bottom-clearance)}
}

// fitSwift returns the nearest place where a Swift fits, and whether terrain was
// in its way. Its whole body stays on the field, but only its heart meets terrain.
func (g ground) fitSwift(at fixed.Vec, heart fixed.Num) (inside fixed.Vec, scraped bool) {
	half := fixed.V(state.SwiftWidth/2, state.SwiftHeight/2)
	at.X = at.X.Clamp(half.X, fixed.Int(state.Width)-half.X)
	at.Y = at.Y.Clamp(half.Y, fixed.Int(state.Height)-half.Y)
	inside = g.keepClear(at, heart/2)
	return inside, inside.Y != at.Y
}

// foothold returns where a Gutter stands at x, and tilts it to the slope there.
func (g ground) foothold(e *state.Enemy, x fixed.Num) fixed.Vec {
	half := fixed.V(state.Gutter.Size()).Scale(1, 2)
	leftTop, leftBottom := g.gap(x - half.X)
	rightTop, rightBottom := g.gap(x + half.X)
	top, bottom := g.gap(x)
	if e.Home.Y == 0 {
		e.Angle = fixed.Vec{X: 2 * half.X, Y: rightTop - leftTop}.Angle() + fixed.HalfTurn
		return fixed.Vec{X: x, Y: top + half.Y}
	}
	e.Angle = fixed.Vec{X: 2 * half.X, Y: rightBottom - leftBottom}.Angle()
	return fixed.Vec{X: x, Y: bottom - half.Y}
}
