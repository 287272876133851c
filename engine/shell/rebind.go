package shell

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/addon"
	"github.com/mullion/mullion/internal/menus"
)

// captureTime ends a wait for a key, which a player with only a gamepad could not end otherwise.
const captureTime = 6 * time.Second

const bindingHeight = 54

// reservedKeys are the client's own in every match.
var reservedKeys = [...]input.Key{input.KeyF1, input.KeyF3, input.KeyF11}

// bindingTable is a row of buttons for each action: two keys, then two gamepad buttons. The head of a control for
// channels has the mouse and the stick in their place.
type bindingTable struct {
	c     *Client
	names []*ui.Label
	slots [][4]*ui.Button
	heads map[int]headRow
}

func (c *Client) controlSettings() addon.SettingsPage {
	const nameWidth = 300
	t := &bindingTable{c: c, slots: make([][4]*ui.Button, len(c.Controls)), heads: map[int]headRow{}}
	header := ui.Row(ui.Width(nameWidth, ui.Spacer()))
	for _, title := range []string{c.Language.Text("Key"), c.Language.Text("Second key"), c.Language.Text("Gamepad"), c.Language.Text("Second button")} {
		note := ui.Note(title)
		note.Align = gfx.Center
		header.Children = append(header.Children, note)
	}
	rows := []ui.Widget{header}
	for i := range c.Controls {
		t.names = append(t.names, ui.Width(nameWidth, &ui.Label{}))
		row := ui.Row(t.names[i])
		if headsChannels(c.Controls[i]) {
			t.heads[i] = t.newHeadRow(i)
			row.Children = append(row.Children, t.heads[i].mouse, ui.Spacer())
			if pushesUpOrDown(directionsOf(c.Controls, i)) { // An axis takes half a stick, which its own rows choose.
				row.Children[2] = t.heads[i].stick
			}
		} else {
			for slot := range t.slots[i] {
				t.slots[i][slot] = ui.Height(bindingHeight, menus.Button("", func() { t.capture(i, slot) }))
				row.Children = append(row.Children, t.slots[i][slot])
			}
		}
		rows = append(rows, row)
	}
	t.label()
	reset := ui.Height(bindingHeight, menus.Button(c.Language.Text("Restore the defaults"), func() {
		copy(c.Controls, c.config.Controls)
		t.label()
	}))
	return addon.SettingsPage{Title: "Controls", Rows: append(rows, ui.Row(ui.Width(nameWidth, ui.Spacer()), reset))}
}

func (t *bindingTable) label() {
	for i, action := range t.c.Controls {
		name, title := t.names[i], t.c.actionTitle(action)
		switch {
		case t.c.lostBinding(i, false):
			name.Text, name.Tone = t.c.Language.Format("%s: no key", title), ui.Bad
		case t.c.lostBinding(i, true):
			name.Text, name.Tone = t.c.Language.Format("%s: no button", title), ui.Bad
		default:
			name.Text, name.Tone = title, ui.Plain
		}
		if head, ok := t.heads[i]; ok {
			head.mouse.On, head.stick.Text = action.Mouse, cmp.Or(t.c.stickName(directionsOf(t.c.Controls, i)), t.c.Language.Text("Use a stick"))
			continue
		}
		for slot := range 2 {
			t.slots[i][slot].Text = cmp.Or(t.c.KeyLabel(action.Keys[slot]), "–")
			t.slots[i][2+slot].Text = cmp.Or(t.padLabel(action.Pad[slot]), "–")
		}
	}
}

// headRow turns the mouse on or off for a control's channels, and puts all its directions on a stick.
type headRow struct {
	mouse *ui.Toggle
	stick *ui.Button
}

func (t *bindingTable) newHeadRow(head int) headRow {
	return headRow{
		mouse: ui.Height(bindingHeight, &ui.Toggle{Label: t.c.Language.Text("Mouse"), OnChange: func(on bool) {
			t.c.Controls[head].Mouse = on
			t.label()
		}}),
		stick: ui.Height(bindingHeight, menus.Button("", func() { t.changeStick(head) })),
	}
}

// changeStick moves a control to the right stick, or from there to the left. Whatever had that stick swaps with it.
func (t *bindingTable) changeStick(head int) {
	controls, stick := t.c.Controls, rightStick
	before, directions := slices.Clone(controls), directionsOf(controls, head)
	if onStick(directions, rightStick) {
		stick = leftStick
	}
	for i, action := range directions {
		controls.BindPad(head+1+i, 0, stickDirection(stick, action))
	}
	var others []string
	for i, action := range controls {
		if action != before[i] && (i < head || i > head+len(directions)) {
			others = append(others, t.c.actionTitle(action))
		}
	}
	if others != nil {
		t.c.UI.Toast(t.c.Language.Format("%s changed places with %s.", t.c.Language.Text(controls[head].Name), strings.Join(others, ", ")))
	}
	t.label()
}

// padLabel names a stick's direction by its side, which the name in the file does not.
func (t *bindingTable) padLabel(b input.PadButton) string {
	arrows := [...]string{"↑", "↓", "←", "→"}
	switch {
	case b >= rightStick:
		return t.c.Language.Format("Right stick %s", arrows[b-rightStick])
	case b >= leftStick:
		return t.c.Language.Format("Left stick %s", arrows[b-leftStick])
	}
	return t.c.kit().PadLabel(b)
}

// capture waits for the press that is to fill a slot.
func (t *bindingTable) capture(action, slot int) {
	controls, forPad := t.c.Controls, slot >= 2
	prompt := &ui.Label{Text: t.c.Language.Text("Press a key or a mouse button."), Align: gfx.Center}
	if forPad {
		prompt.Text = t.c.Language.Text("Press a gamepad button, or push a stick.")
	}
	note := ui.Note("")
	note.Align = gfx.Center
	cancel := menus.Button(t.c.Language.Text("Cancel"), nil)
	note.Hidden, cancel.Hidden = t.c.UI.UsingTouch(), !t.c.UI.UsingTouch()
	dialog := t.c.UI.Dialog(t.c.actionTitle(controls[action]), ui.Pad(0, 24, prompt), note, cancel)
	cancel.OnClick = dialog.Close
	dialog.OnLeave = t.label
	left := captureTime
	dialog.OnUpdate = func(elapsed time.Duration) {
		left -= elapsed
		if left <= 0 {
			dialog.Close()
		}
		note.Text = t.c.Language.Format("Delete clears it. Esc, Start or waiting %d s leaves it as it is.", int((left+time.Second-1)/time.Second))
	}
	dialog.OnEvent = func(e input.Event) bool {
		if _, touch := e.(input.TouchEvent); touch {
			return false
		}
		key, pad := menus.PressOf(e)
		before := slices.Clone(controls)
		switch {
		case key == input.KeyEscape || pad == input.PadStart:
		case key == input.KeyDelete && forPad:
			controls.BindPad(action, slot-2, input.NoPadButton)
		case key == input.KeyDelete:
			controls.BindKey(action, slot, input.NoKey)
		case slices.Contains(reservedKeys[:], key):
			prompt.Text, prompt.Tone = t.c.Language.Format("%s has a job already. Press another key.", key.String()), ui.Bad
			return true
		case forPad && pad != input.NoPadButton:
			controls.BindPad(action, slot-2, pad)
		case !forPad && key != input.NoKey:
			controls.BindKey(action, slot, key)
		default:
			return true
		}
		t.tellSideEffects(before, action, forPad)
		dialog.Close()
		return true
	}
}

// tellSideEffects says what rebinding an action did to another, and if it has left the action with nothing.
func (t *bindingTable) tellSideEffects(before input.Controls, changed int, onPad bool) {
	c := t.c
	for i, action := range c.Controls {
		had, has := t.slotLabels(before[i].Binding, onPad), t.slotLabels(action.Binding, onPad)
		name, lost := c.actionTitle(action), c.lostBinding(i, onPad)
		for slot := range had {
			switch {
			case had[slot] == has[slot]:
			case i != changed && has[slot] != "":
				c.UI.Toast(c.Language.Format("%s was taken from %s, which has %s in its place.", had[slot], name, has[slot]))
			case lost && i != changed && onPad:
				c.UI.Toast(c.Language.Format("%s was taken from %s, which has no gamepad button left.", had[slot], name))
			case lost && i != changed:
				c.UI.Toast(c.Language.Format("%s was taken from %s, which has no key left.", had[slot], name))
			case lost && onPad:
				c.UI.Toast(c.Language.Format("%s has no gamepad button left.", name))
			case lost:
				c.UI.Toast(c.Language.Format("%s has no key left.", name))
			case i != changed:
				c.UI.Toast(c.Language.Format("%s was taken from %s.", had[slot], name))
			}
		}
	}
}

// slotLabels names a binding's keys, or its gamepad buttons. An empty slot is "".
func (t *bindingTable) slotLabels(b input.Binding, onPad bool) [2]string {
	if onPad {
		return [2]string{t.padLabel(b.Pad[0]), t.padLabel(b.Pad[1])}
	}
	return [2]string{t.c.KeyLabel(b.Keys[0]), t.c.KeyLabel(b.Keys[1])}
}
