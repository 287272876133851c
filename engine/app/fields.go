package app

import (
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
)

// textFields are the top scene's, in this frame.
type textFields struct {
	all   []*gfx.Field
	focus *gfx.Field
	// composing says that the keys belong to an input method.
	composing bool
	toPixels  func(gfx.Rect) gfx.Rect
}

// SetFields names the top scene's text fields and the one that has the focus, or nil, so that input methods and a
// phone's keyboard serve them. It lasts for one frame. A ui.Screen calls it; a scene that draws a field of its own
// calls it in Update, and handles [input.CompositionEvent] and [input.EditEvent] beside [input.TextEvent].
func (a *App) SetFields(fields []*gfx.Field, focus *gfx.Field) {
	a.fields.all, a.fields.focus = fields, focus
}

// takes reports whether e is a press that belongs to a composition.
func (f *textFields) takes(e input.Event) bool {
	switch e := e.(type) {
	case input.CompositionEvent:
		f.composing = e.Text != "" && f.focus != nil
	case input.KeyEvent:
		return f.composing && e.Down && !e.Key.IsModifier()
	}
	return false
}

func (a *App) tellFields() {
	f := &a.fields
	f.composing = f.focus != nil && f.focus.Composing
	if f.toPixels == nil {
		f.toPixels = a.toPixels // bound once, so that a frame allocates nothing
	}
	if window, ok := a.Window.(gfx.TextEntry); ok {
		window.SetFields(f.all, f.focus, f.toPixels)
	}
}

func (a *App) toPixels(r gfx.Rect) gfx.Rect {
	left, top := a.Canvas.ToPixels(r.X, r.Y)
	right, bottom := a.Canvas.ToPixels(r.X+r.W, r.Y+r.H)
	return gfx.Rect{X: left, Y: top, W: right - left, H: bottom - top}
}
