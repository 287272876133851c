package ui

import "github.com/mullion/mullion/engine/gfx"

// screenFields is what a screen knows of its text inputs.
type screenFields struct {
	all []*gfx.Field
	// editing had the focus at the last update.
	editing *TextInput
}

// tellFields describes the text inputs to the window.
func (s *Screen) tellFields() {
	editing, _ := s.active().(*TextInput)
	if editing != s.fields.editing {
		s.settleField()
	}
	s.fields.all, s.fields.editing = s.fields.all[:0], editing
	var focus *gfx.Field
	for _, c := range s.controls {
		if t, ok := c.(*TextInput); ok {
			t.describe(s.ui)
			t.field.Reach = s.reachOf(t.visible)
			s.fields.all = append(s.fields.all, &t.field)
		}
	}
	if editing != nil {
		focus = &editing.field
	}
	s.ui.app.SetFields(s.fields.all, focus)
}

// reachOf returns where a tap means the control that shows in area: around it, up to halfway to its neighbours.
func (s *Screen) reachOf(area gfx.Rect) gfx.Rect {
	if area.H == 0 {
		return area
	}
	room := func(direction command) float32 {
		a, room := facing(area, direction), float32(fingerReach)
		for _, c := range s.controls {
			b := facing(c.element().visible, direction)
			if ahead := b.Y - (a.Y + a.H); ahead >= 0 && b.X < a.X+a.W && a.X < b.X+b.W {
				room = min(room, ahead/2)
			}
		}
		return room
	}
	above, before := room(up), room(left)
	return gfx.Rect{X: area.X - before, Y: area.Y - above, W: before + area.W + room(right), H: above + area.H + room(down)}
}

// settleField keeps what was being composed in a field that has lost the keyboard.
func (s *Screen) settleField() {
	if s.fields.editing != nil {
		s.fields.editing.settle(s.ui)
	}
}

func (t *TextInput) describe(u *UI) {
	caret := t.scrollToCaret(u)
	caret.Y, caret.H = t.bounds.Y, t.bounds.H // so that the candidates keep clear of the field
	from, to := t.selection()
	t.field = gfx.Field{
		Kind: t.Kind, Area: t.visible, Caret: caret, Text: t.Text, Placeholder: t.Placeholder, Start: from, End: to,
		Masked: t.Masked, Submits: t.OnSubmit != nil, Composing: t.composition.Text != "",
	}
	if t.Masked {
		t.field.Kind = gfx.PasswordField
	}
}
