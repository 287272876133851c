package headless

import "github.com/mullion/mullion/engine/gfx"

// SetFields implements [gfx.TextEntry].
func (w *Window) SetFields(_ []*gfx.Field, focus *gfx.Field, toPixels func(gfx.Rect) gfx.Rect) {
	w.field, w.hasField = gfx.Field{}, focus != nil
	if focus != nil {
		w.field = *focus
		w.field.Area, w.field.Caret, w.field.Reach = toPixels(focus.Area), toPixels(focus.Caret), toPixels(focus.Reach)
	}
}

// Field returns the text field that had the focus in the last frame, measured in pixels, if one did.
func (w *Window) Field() (gfx.Field, bool) { return w.field, w.hasField }
