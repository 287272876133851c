// Package aim turns a local player's mouse, sticks and keys into the channels of their input.
package aim

import (
	"math"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/internal/devices"
	"github.com/mullion/mullion/engine/internal/projection"
)

// mouseReach is how far from the player the mouse pushes an axis or a stick all the way, in canvas units.
const mouseReach = 300

// Frame is what a player sees, and where the mouse is, in one frame.
type Frame struct {
	Elapsed time.Duration
	Camera  *projection.Projection
	// Pointer is the mouse and Origin the player, both on the canvas.
	Pointer, Origin gfx.Point
}

// Player drives the channels of one player at this machine.
type Player struct {
	info     engine.Info
	reader   devices.Reader
	player   int
	channels []channel
}

type channel struct {
	driver  driver
	heading heading
	cursor  cursor
}

// NewPlayer returns the channels of the reader's player. The mouse, which is at pointer, has them at first if byMouse.
func NewPlayer(info engine.Info, reader devices.Reader, player int, pointer gfx.Point, byMouse bool) *Player {
	p := &Player{info: info, reader: reader, player: player, channels: make([]channel, len(info.Channels))}
	for n := range p.channels {
		p.channels[n].driver = driver{mouse: byMouse, pointer: pointer}
	}
	return p
}

// Drive returns in with each channel set, but not clamped. Call it once a frame, while the player plays.
func (p *Player) Drive(in engine.Input, f Frame) engine.Input {
	for n, declared := range p.info.Channels {
		c := &p.channels[n]
		var push gfx.Point
		push.X, push.Y = p.reader.Push(p.player, n)
		byMouse := c.driver.choose(push, f.Pointer, p.reader.Points(p.player, n))
		fromOrigin := minus(f.Pointer, f.Origin)
		lean := pastDeadZone(push)
		if byMouse {
			lean = times(fromOrigin, 1.0/mouseReach)
		}
		switch declared.Kind {
		case engine.AxisChannel:
			in = in.WithAxis(n, axis(lean.X))
		case engine.StickChannel:
			lean = withLength(f.Camera.DirectionInView(lean), min(length(lean), 1))
			in = in.WithAxes(n, axis(lean.X), axis(lean.Y))
		case engine.AngleChannel:
			if byMouse {
				c.heading.face(f.Camera.DirectionInView(fromOrigin))
			} else {
				c.heading.steer(push, f)
			}
			in = in.WithAngle(n, c.heading.angle)
		case engine.PointChannel:
			if byMouse {
				c.cursor.put(f.Pointer, f)
			} else {
				c.cursor.move(lean, declared, f)
			}
			at := f.Camera.ToView(c.cursor.at)
			in = in.WithPoint(n, fixed.Vec{X: num(at.X), Y: num(at.Y)})
		}
	}
	return in
}

// Rest returns what is left of in when the player lets go of everything: its angles and points.
func Rest(in engine.Input, channels []engine.Channel) (rest engine.Input) {
	for n, c := range channels {
		if c.Kind == engine.AngleChannel || c.Kind == engine.PointChannel {
			rest.Channels[n] = in.Channels[n]
		}
	}
	return rest
}

// pastDeadZone returns a push with a length from 0, at the edge of the dead zone, to 1. The zone is round, so that a
// stick keeps its direction near the axes.
func pastDeadZone(push gfx.Point) gfx.Point {
	return withLength(push, min(max(length(push)-devices.DeadZone, 0)/(1-devices.DeadZone), 1))
}

func axis(lean float32) int8 { return int8(math.Round(float64(min(max(lean, -1), 1)) * math.MaxInt8)) }

// num returns the nearest number, also for a place beyond their range.
func num(x float32) fixed.Num {
	return fixed.Num(min(max(math.Round(float64(x)*float64(fixed.One)), -math.MaxInt32), math.MaxInt32))
}

func minus(p, q gfx.Point) gfx.Point         { return gfx.Point{X: p.X - q.X, Y: p.Y - q.Y} }
func times(p gfx.Point, k float32) gfx.Point { return gfx.Point{X: p.X * k, Y: p.Y * k} }
func length(p gfx.Point) float32             { return float32(math.Hypot(float64(p.X), float64(p.Y))) }

// withLength leaves zero as it is.
func withLength(p gfx.Point, to float32) gfx.Point {
	if p == (gfx.Point{}) {
		return p
	}
	return times(p, to/length(p))
}
