package ui

import "github.com/mullion/mullion/engine/gfx"

const dialogWidth = 900

// Dialog pushes a panel with a title over the present scene, and returns it. Going back closes it.
func (u *UI) Dialog(title string, content ...Widget) *Screen {
	heading := Height(68, &Heading{Text: title, Align: gfx.Center})
	s := u.Screen(Center(dialogWidth, Panel(append([]Widget{heading}, content...)...)))
	s.Overlay, s.OnBack = true, s.Close
	u.app.Scenes.Push(s)
	return s
}

// Close takes the screen, and any scene above it, off the stack.
func (s *Screen) Close() { s.ui.app.Scenes.Remove(s) }

// Alert shows a message until the player dismisses it.
func (u *UI) Alert(title, message string) *Screen {
	ok := &Button{Text: u.Language.Text("OK"), Primary: true}
	s := u.Dialog(title, Pad(0, 12, &Label{Text: message, Align: gfx.Center}), Center(280, ok))
	ok.OnClick = s.Close
	return s
}

// Confirm asks before an action, with the focus on declining. If the player agrees, it closes and calls do.
func (u *UI) Confirm(title, message, action string, do func()) *Screen {
	cancel, agree := &Button{Text: u.Language.Text("Cancel")}, &Button{Text: action, Primary: true}
	s := u.Dialog(title, Pad(0, 12, &Label{Text: message, Align: gfx.Center}), Row(cancel, agree))
	cancel.OnClick = s.Close
	agree.OnClick = func() {
		s.Close()
		do()
	}
	return s
}
