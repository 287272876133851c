package aim

import (
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/gfx"
)

const (
	// A full push moves a cursor at startSpeed, so that a tap is fine, and at fullSpeed after rampTime. They are in
	// canvas units a second.
	startSpeed, fullSpeed = 300, 1300
	rampTime              = 350 * time.Millisecond
	// longestStep keeps a stalled frame from throwing the cursor across the screen.
	longestStep = 100 * time.Millisecond
)

// cursor is a place on the canvas. Like the mouse, it stays there while the camera moves.
type cursor struct {
	at        gfx.Point
	placed    bool
	pushedFor time.Duration
}

// put keeps the cursor on the screen.
func (c *cursor) put(at gfx.Point, f Frame) {
	c.at, c.placed = f.Camera.OnScreen(at), true
}

// move pushes the cursor, which starts on the player. It stops at the channel's bounds, so that it leaves them at once.
func (c *cursor) move(lean gfx.Point, bounds engine.Channel, f Frame) {
	if !c.placed {
		c.put(f.Origin, f)
	}
	if lean == (gfx.Point{}) {
		c.pushedFor = 0
		return
	}
	elapsed := min(f.Elapsed, longestStep)
	c.pushedFor = min(c.pushedFor+elapsed, rampTime)
	speed := startSpeed + (fullSpeed-startSpeed)*float32(c.pushedFor)/float32(rampTime)
	step := times(lean, length(lean)*speed*float32(elapsed.Seconds())) // squared, for a finer middle
	c.put(within(gfx.Point{X: c.at.X + step.X, Y: c.at.Y + step.Y}, bounds, f), f)
}

// within returns the nearest place on the canvas that shows a point within the channel's bounds.
func within(at gfx.Point, bounds engine.Channel, f Frame) gfx.Point {
	if bounds.Min == (fixed.Vec{}) && bounds.Max == (fixed.Vec{}) {
		return at
	}
	at = f.Camera.ToView(at)
	at.X = min(max(at.X, bounds.Min.X.Float()), bounds.Max.X.Float())
	at.Y = min(max(at.Y, bounds.Min.Y.Float()), bounds.Max.Y.Float())
	return f.Camera.ToCanvas(at)
}
