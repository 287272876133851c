package online

import (
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/net/client"
)

// The limits that the server sets, in characters.
const (
	maxChatLength    = 256
	maxMessageLength = 512
)

// form is controls that stand still while their request is under way, and a line that says how it went.
// Nothing in it is cleared by a refusal.
type form struct {
	*ui.Group
	kit      menus.Kit
	controls *ui.Group
	status   *ui.Label
}

func newForm(kit menus.Kit, controls ...ui.Widget) *form {
	f := &form{kit: kit, controls: ui.Column(controls...), status: &ui.Label{Size: 26, Align: gfx.Center}}
	f.Group = ui.Column(f.controls, f.status)
	f.fail(nil)
	return f
}

func (f *form) wait(text string) {
	f.controls.Disabled = true
	f.status.Text, f.status.Tone, f.status.Hidden = text, ui.Muted, false
}

// fail ends the wait, and shows err unless it is nil.
func (f *form) fail(err error) {
	f.controls.Disabled = false
	f.status.Text, f.status.Tone, f.status.Hidden = "", ui.Bad, err == nil
	if err != nil {
		f.status.Text = f.kit.Sentence(err)
	}
}

// submit holds a form for as long as a request takes, and calls done, if there is one, when it succeeds.
func submit[T any](c *connection, f *form, waiting string, request *client.Pending[T], done func(T)) {
	f.wait(waiting)
	await(c, request, func(value T, err error) {
		f.fail(err)
		if err == nil && done != nil {
			done(value)
		}
	})
}

// pushForm pushes a dialog of fields above a button for the action, which Enter in the last text field also presses.
func pushForm(kit menus.Kit, title, action string, fields []ui.Widget, act func(*form, *ui.Screen)) *ui.Screen {
	cancel, agree := menus.Button(kit.Text("Cancel"), nil), menus.Primary(action, nil)
	f := newForm(kit, ui.Column(fields...), ui.Row(cancel, agree))
	dialog := kit.UI.Dialog(title, f.Group)
	cancel.OnClick, agree.OnClick = dialog.Close, func() { act(f, dialog) }
	var last *ui.TextInput
	for _, w := range dialog.Widgets() {
		if field, ok := w.(*ui.TextInput); ok {
			last = field
		}
	}
	if last != nil {
		last.OnSubmit = func(string) { agree.OnClick() }
	}
	return dialog
}

// revealToggle lets the player see what they have typed or pasted into password fields.
func revealToggle(kit menus.Kit, fields ...*ui.TextInput) *ui.Toggle {
	return &ui.Toggle{Label: kit.Text("Show the password"), OnChange: func(on bool) {
		for _, field := range fields {
			field.Masked = !on
		}
	}}
}
