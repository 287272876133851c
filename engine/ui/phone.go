package ui

import (
	"slices"

	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/internal/touchlayer"
)

// On a phone a canvas unit is about a third of a CSS pixel. A column without room for these sizes shrinks them.
const phoneTextScale, phoneControlHeight = 1.3, 104

// UsingTouch reports whether the player last used a finger, or has a phone and has used nothing yet. Hints should
// then name no keys.
func (u *UI) UsingTouch() bool { return u.usingTouch }

// watchTouch follows the player between fingers and the other devices.
func (u *UI) watchTouch() {
	if window, ok := u.app.Window.(gfx.TouchScreen); ok {
		u.onPhone = window.MadeForTouch()
		u.usingTouch = u.onPhone
	}
	app.Subscribe(u.app, func(e input.Event) {
		switch e := e.(type) {
		case input.TouchEvent:
			if e.Phase == input.TouchBegan {
				u.usingTouch, u.usingPad = true, false
			}
		case input.KeyEvent:
			u.usingTouch = u.usingTouch && (!e.Down || u.inField()) // a phone's own keyboard has keys too
		case input.MouseEvent:
			u.usingTouch = u.usingTouch && !e.Down
		case input.PadEvent:
			u.usingTouch = u.usingTouch && !e.Down
		}
	})
	u.app.OnDraw(u.drawTurnNotice)
}

func (u *UI) inField() bool {
	s, ok := u.app.Scenes.Top().(*Screen)
	if ok {
		_, ok = s.active().(*TextInput)
	}
	return ok
}

// drawTurnNotice uses the bar above the picture on an upright phone, where everything works but is small.
func (u *UI) drawTurnNotice(c *gfx.Canvas) {
	const height = 420
	if !u.usingTouch {
		return
	}
	layer := touchlayer.Of(c)
	if !layer.Upright() || layer.Bar() < height {
		return
	}
	c.Save()
	defer c.Restore()
	layer.Enter()
	c.Translate(layer.W/2, layer.Bar()-height/2)
	c.StrokeRoundRect(gfx.Rect{X: -110, Y: -130, W: 76, H: 140}, 14, 5, u.Theme.Muted.Fade(0.5))
	c.StrokeRoundRect(gfx.Rect{X: -16, Y: -66, W: 140, H: 76}, 14, 5, u.Theme.Accent)
	c.Arc(-6, -76, 48, -1.6, -0.25, 5, u.Theme.Accent)
	touchlayer.DrawChevron(c, gfx.Point{X: 40, Y: -90}, gfx.Point{X: 0.25, Y: 0.97}, 14, u.Theme.Accent)
	style := gfx.TextStyle{Font: u.Theme.Font, Size: 42, Color: u.Theme.Muted, Align: gfx.Center, MaxWidth: layer.W - 40}
	c.Text(u.Language.Text("Turn sideways for a larger picture."), 0, 80, style)
}

// hasBackButton reports whether the corner stands in for Escape. It gives way to the screen's own widgets.
func (s *Screen) hasBackButton() bool {
	if !s.ui.usingTouch || s.OnBack == nil || s.ui.app.Scenes.Top() != s {
		return false
	}
	layer, corner := touchlayer.Of(s.ui.app.Canvas), touchlayer.Corner()
	return !slices.ContainsFunc(s.placed, func(w Widget) bool {
		_, isHeading := w.(*Heading)
		_, isControl := w.(control)
		area := w.element().visible
		from, to := layer.FromCanvas(area.X, area.Y), layer.FromCanvas(area.X+area.W, area.Y+area.H)
		near := nearestIn(gfx.Rect{X: from.X, Y: from.Y, W: to.X - from.X, H: to.Y - from.Y}, corner.Point)
		return (isHeading || isControl) && area.H > 0 && corner.Beyond(near) < 0
	})
}

func (s *Screen) onBackButton(at gfx.Point) bool {
	return touchlayer.Corner().Reaches(touchlayer.Of(s.ui.app.Canvas).FromCanvas(at.X, at.Y)) && s.hasBackButton()
}

func (s *Screen) drawBackButton(c *gfx.Canvas) {
	if !s.hasBackButton() {
		return
	}
	theme := s.ui.Theme
	var lit float32
	if s.gesture.kind == goingBack {
		lit = 1
	}
	touchlayer.DrawBack(c, theme.Text, theme.Muted, theme.Accent, lit)
}
