package ui

import (
	"math"
	"slices"
	"time"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
)

// In canvas units, of which a phone shows about six to a millimetre and a fingertip covers fifty.
const (
	// tapSlack is how far a finger may stray and still tap.
	tapSlack = 28
	// fingerReach is how far from a control a tap still means it, if no other is nearer.
	fingerReach = 36
	// A scroll glides on until it is slower than restSpeed. A tap on one that is faster than catchSpeed only stops it.
	restSpeed, catchSpeed, topSpeed = 30, 250, 9000 // a second
)

// A speed is the mean over about speedTime, and a glide loses two thirds of it in glideTime.
const speedTime, glideTime = 50 * time.Millisecond, 325 * time.Millisecond

type gestureKind uint8

const (
	noGesture gestureKind = iota
	// tapping is a finger that has not yet shown that it means anything else.
	tapping
	scrolling
	// sliding is a finger that drags a slider's knob, or selects in a field.
	sliding
	goingBack
)

// gesture is what the first finger on a screen does. Others are ignored until it lifts.
type gesture struct {
	kind        gestureKind
	finger      int
	start, last gfx.Point
	// scroller outlives the touch while it glides. moved is how far the finger has scrolled it in this frame.
	scroller     scroller
	moved, speed float32
}

func (s *Screen) handleTouch(e input.TouchEvent) {
	g, at := &s.gesture, gfx.Point{X: e.X, Y: e.Y}
	switch {
	case g.kind == noGesture && e.Phase == input.TouchBegan:
		s.beginGesture(e.Finger, at)
	case g.kind == noGesture || e.Finger != g.finger:
	case e.Phase == input.TouchMoved:
		s.moveGesture(at)
	case e.Phase == input.TouchEnded:
		s.moveGesture(at)
		s.endGesture(at)
	default:
		s.dropGesture()
	}
}

func (s *Screen) beginGesture(finger int, at gfx.Point) {
	under := s.scrollerAt(at)
	caught := under == s.gesture.scroller && abs(s.gesture.speed) > catchSpeed
	s.dropGesture()
	s.gesture = gesture{kind: tapping, finger: finger, start: at, last: at, scroller: under}
	switch {
	case s.onBackButton(at):
		s.gesture.kind, s.gesture.scroller = goingBack, nil
	case caught:
		s.gesture.kind = scrolling
	default:
		s.grabbed = s.controlNear(at)
		s.hovered = s.grabbed
		// A menu may show more of the button that has the focus. A scroll would jump to it.
		if button, ok := s.grabbed.(*Button); ok && under == nil {
			s.focus = button
		}
	}
}

func (s *Screen) moveGesture(at gfx.Point) {
	g := &s.gesture
	across, down := abs(at.X-g.start.X), abs(at.Y-g.start.Y)
	if g.kind == tapping && max(across, down) > tapSlack {
		switch {
		case followsFinger(s.grabbed) && (across > down || g.scroller == nil):
			g.kind = sliding
			s.pointWithFinger(input.MouseLeft, true, g.start)
		case g.scroller != nil:
			g.kind, s.grabbed, s.hovered = scrolling, nil, nil
		}
	}
	switch g.kind {
	case tapping:
		s.hovered = nil
		if s.grabbed != nil && distanceTo(s.grabbed, at) <= fingerReach+tapSlack {
			s.hovered = s.grabbed
		}
		return // so that a scroll makes up for the slack
	case scrolling:
		if g.scroller != nil && at.Y != g.last.Y {
			g.scroller.scrollBy(g.last.Y - at.Y)
			g.moved += g.last.Y - at.Y
		}
	case sliding:
		s.pointWithFinger(input.NoKey, false, at)
	default:
	}
	g.last = at
}

func (s *Screen) endGesture(at gfx.Point) {
	g := &s.gesture
	switch g.kind {
	case tapping:
		if s.hovered != nil {
			s.pointWithFinger(input.MouseLeft, true, g.start)
			s.pointWithFinger(input.MouseLeft, false, g.start)
		}
	case sliding:
		s.pointWithFinger(input.MouseLeft, false, at)
	case goingBack:
		if s.onBackButton(at) {
			s.cue(CueBack)
			s.OnBack()
		}
	default:
		g.kind = noGesture
		return
	}
	s.dropGesture()
}

func (s *Screen) dropGesture() { s.gesture, s.grabbed, s.hovered = gesture{}, nil, nil }

// pointWithFinger gives the grabbed control what a mouse would do at its nearest point.
func (s *Screen) pointWithFinger(button input.Key, down bool, at gfx.Point) {
	if c := s.grabbed; slices.Contains(s.controls, c) {
		s.focus, at = c, nearestIn(c.element().visible, at)
		c.point(s, input.MouseEvent{X: at.X, Y: at.Y, Button: button, Down: down})
	}
}

// updateGesture measures the speed of a finger that scrolls, and glides on once it has lifted.
func (s *Screen) updateGesture(elapsed time.Duration) {
	g := &s.gesture
	if _, down := s.ui.app.Input.Touch(g.finger); g.kind != noGesture && !down {
		s.dropGesture() // OnEvent, or a change of scene, took its end
	}
	if g.scroller == nil || elapsed <= 0 {
		return
	}
	seconds := float32(elapsed.Seconds())
	switch {
	case g.kind == scrolling || g.moved != 0:
		g.speed += (g.moved/seconds - g.speed) * (1 - decay(elapsed, speedTime))
		g.speed, g.moved = min(max(g.speed, -topSpeed), topSpeed), 0
	case g.kind != noGesture:
	case abs(g.speed) < restSpeed || !canScroll(g.scroller, g.speed):
		*g = gesture{}
	default:
		left := decay(elapsed, glideTime)
		g.scroller.scrollBy(g.speed * (1 - left) * float32(glideTime.Seconds()))
		g.speed *= left
	}
}

// controlNear returns the control that a finger means, or nil. One on a disabled control means no neighbour.
func (s *Screen) controlNear(at gfx.Point) control {
	var nearest control
	least := float32(fingerReach)
	for _, w := range s.placed {
		if c, ok := w.(control); ok && c.element().visible.H > 0 && distanceTo(c, at) <= least {
			nearest, least = c, distanceTo(c, at)
		}
	}
	if !slices.Contains(s.controls, nearest) {
		return nil
	}
	return nearest
}

// scrollerAt returns the innermost widget under a finger that has more to show, or nil.
func (s *Screen) scrollerAt(at gfx.Point) scroller {
	for _, w := range slices.Backward(s.placed) {
		if target, ok := w.(scroller); ok && w.element().visible.Contains(at.X, at.Y) && (canScroll(target, -1) || canScroll(target, 1)) {
			return target
		}
	}
	return nil
}

// canScroll reports whether there is more below, for a positive direction, or above.
func canScroll(target scroller, direction float32) bool {
	var w scrollWindow
	switch target := target.(type) {
	case *List:
		w = target.window
	case *Scroll:
		w = target.window
	case *Log:
		w = target.window
		if direction < 0 && target.OnTop != nil {
			return true
		}
	}
	if direction < 0 {
		return w.offset > 0
	}
	return w.offset < w.total-w.shown
}

func followsFinger(c control) bool {
	switch c.(type) {
	case *Slider, *TextInput:
		return true
	}
	return false
}

func nearestIn(area gfx.Rect, at gfx.Point) gfx.Point {
	return gfx.Point{X: max(min(at.X, area.X+area.W-1), area.X), Y: max(min(at.Y, area.Y+area.H-1), area.Y)}
}

func distanceTo(w Widget, at gfx.Point) float32 {
	near := nearestIn(w.element().visible, at)
	return max(abs(near.X-at.X), abs(near.Y-at.Y))
}

func decay(elapsed, over time.Duration) float32 {
	return float32(math.Exp(-float64(elapsed) / float64(over)))
}

func abs(x float32) float32 { return max(x, -x) }
