package camera

import (
	"cmp"
	"math"
	"time"

	"github.com/mullion/mullion/engine/gfx"
)

// Follow names the place in the world to keep in view. Call it in each frame, before [Camera.Update]. The camera cuts
// to the first place, and trails those after it.
func (c *Camera) Follow(x, y float32) {
	if !c.following || c.cut {
		c.following, c.cut, c.goal = true, false, gfx.Point{X: x, Y: y}
		c.settle()
	}
	c.goal.X = min(max(c.goal.X, x-c.DeadZone.X), x+c.DeadZone.X)
	c.goal.Y = min(max(c.goal.Y, y-c.DeadZone.Y), y+c.DeadZone.Y)
}

// Jump has the next [Camera.Follow] cut to its place, and ends the shake and the flash. Pass it to engine.OnJump, and
// call it when a player respawns.
func (c *Camera) Jump() { c.cut, c.unrest, c.flash = true, 0, gfx.Color{} }

// Apply has the canvas draw the world as the camera sees it, shake included. The camera takes the size of the screen
// from the canvas, and assumes 1920 by 1080 until then.
func (c *Camera) Apply(canvas *gfx.Canvas) {
	if screen := canvas.Screen(); screen != c.screen {
		c.screen = screen
		c.settle()
	}
	canvas.Translate(c.origin())
	canvas.Scale(c.zoom(), c.zoom())
}

// Visible returns the part of the world that is on the screen.
func (c *Camera) Visible() gfx.Rect {
	x, y := c.ToWorld(0, 0)
	size := c.size()
	return gfx.Rect{X: x, Y: y, W: size.W / c.zoom(), H: size.H / c.zoom()}
}

// ToWorld returns the place in the world that is drawn at a place on the screen.
func (c *Camera) ToWorld(screenX, screenY float32) (x, y float32) {
	x, y = c.origin()
	return (screenX - x) / c.zoom(), (screenY - y) / c.zoom()
}

// ToScreen returns where on the screen a place in the world is drawn.
func (c *Camera) ToScreen(x, y float32) (screenX, screenY float32) {
	screenX, screenY = c.origin()
	return screenX + x*c.zoom(), screenY + y*c.zoom()
}

func (c *Camera) zoom() float32 {
	if c.Zoom > 0 {
		return c.Zoom
	}
	return 1
}

func (c *Camera) size() gfx.Rect { return cmp.Or(c.screen, gfx.Screen()) }

// origin returns where the world's origin is on the screen.
func (c *Camera) origin() (x, y float32) {
	size := c.size()
	center := gfx.Point{X: size.W / 2, Y: size.H / 2}
	if c.following {
		center = gfx.Point{X: float32(c.x), Y: float32(c.y)}
	}
	center = c.confine(center)
	shakeX, shakeY := c.Offset()
	x, y = size.W/2-center.X*c.zoom()+shakeX, size.H/2-center.Y*c.zoom()+shakeY
	if c.Snap {
		return float32(math.Floor(float64(x) + 0.5)), float32(math.Floor(float64(y) + 0.5))
	}
	return x, y
}

// confine returns the nearest center from which nothing outside the bounds is seen.
func (c *Camera) confine(center gfx.Point) gfx.Point {
	along := func(at, from, length, seen float32) float32 {
		if length <= 0 {
			return at
		}
		half := min(seen/c.zoom(), length) / 2
		return min(max(at, from+half), from+length-half)
	}
	size := c.size()
	return gfx.Point{X: along(center.X, c.Bounds.X, c.Bounds.W, size.W), Y: along(center.Y, c.Bounds.Y, c.Bounds.H, size.H)}
}

func (c *Camera) settle() {
	c.chased = c.confine(c.goal)
	c.x, c.y = float64(c.chased.X), float64(c.chased.Y)
}

// trail closes in on the goal. It takes the goal to have moved steadily through the frame, and solves for that
// exactly, so that a running player is trailed by the same distance at any frame rate.
func (c *Camera) trail(elapsed time.Duration) {
	if c.Lag <= 0 {
		c.settle()
		return
	}
	if elapsed <= 0 {
		return
	}
	decay := math.Ln2 * float64(elapsed) / float64(c.Lag)
	along := func(at float64, from, to float32) float64 {
		behind := float64(to-from) / decay
		return float64(to) - behind + (at-float64(from)+behind)*math.Exp(-decay)
	}
	goal := c.confine(c.goal)
	c.x, c.y, c.chased = along(c.x, c.chased.X, goal.X), along(c.y, c.chased.Y, goal.Y), goal
}
