package ui

import (
	"unicode"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
)

const keyColumns = 12

// keyPages are four rows each of keyColumns characters: letters, then accents and the remaining signs.
var keyPages = [...]string{
	"1234567890-_" + "qwertyuiop@:" + "asdfghjkl'!?" + "zxcvbnm,./()",
	"àáâãäåæçèéêë" + "ìíîïñòóôõöøœ" + "ùúûüýßłšž\"#$" + "%&*+;<=>[]\\^",
	"`{|}~€£¿¡«»№" + "абвгдеёжзийк" + "лмнопрстуфхц" + "чшщъыьэюяіїє",
}

// keyboard types into a text input with a gamepad.
type keyboard struct {
	*Screen
	owner   *Screen
	target  *TextInput
	preview *TextInput
	keys    []*Button
	page    int
	capital bool
}

func newKeyboard(owner *Screen, target *TextInput) *keyboard {
	k := &keyboard{owner: owner, target: target}
	k.preview = &TextInput{Text: target.Text, Placeholder: target.Placeholder, Masked: target.Masked}
	rows := Column(Height(controlHeight, &Custom{Paint: k.drawPreview}))
	rows.Gap = 10
	for range 4 {
		row := Row()
		row.Gap = rows.Gap
		for range keyColumns {
			key := &Button{}
			key.OnClick = func() { target.insert(owner.ui, key.Text) }
			k.keys, row.Children = append(k.keys, key), append(row.Children, key)
		}
		rows.Children = append(rows.Children, row)
	}
	k.label()
	say := owner.ui.Language
	actions := []struct {
		text string
		pad  input.PadButton
		do   func()
	}{
		{say.In("key", "Shift"), input.PadLeftShoulder, func() { k.capital = !k.capital; k.label() }},
		{say.Text("More"), input.PadRightShoulder, func() { k.page = (k.page + 1) % len(keyPages); k.label() }},
		{say.In("key", "Space"), input.PadNorth, func() { target.insert(owner.ui, " ") }},
		{say.Text("Erase"), input.PadWest, func() { target.erase(owner.ui, -1, false) }},
		{say.Text("Done"), input.PadStart, k.submit},
	}
	bottom := Row()
	bottom.Gap = rows.Gap
	for _, a := range actions {
		button := &Button{Text: a.text + " (" + say.In("key", a.pad.String()) + ")", Primary: a.pad == input.PadStart, OnClick: a.do}
		bottom.Children = append(bottom.Children, button)
	}
	rows.Children = append(rows.Children, bottom)

	k.Screen = owner.ui.Screen(Center(1280, Panel(rows)))
	k.Overlay, k.OnBack = true, k.close
	k.Focus(k.keys[keyColumns])
	k.OnEvent = func(e input.Event) bool {
		if text, ok := e.(input.TextEvent); ok {
			target.insert(owner.ui, string(text.Rune))
		}
		pad, _ := e.(input.PadEvent)
		for _, a := range actions {
			if pad.Down && pad.Button == a.pad && (!pad.Repeat || a.pad == input.PadWest) {
				k.cue(CueAccept)
				a.do()
				return true
			}
		}
		return false
	}
	return k
}

func (k *keyboard) label() {
	for i, char := range []rune(keyPages[k.page]) {
		if k.capital {
			char = unicode.ToUpper(char)
		}
		k.keys[i].Text = string(char)
	}
}

func (k *keyboard) drawPreview(_ *gfx.Canvas, area gfx.Rect) {
	k.preview.Text, k.preview.bounds, k.preview.state.Focused = k.target.Text, area, true
	k.preview.draw(k.ui)
}

func (k *keyboard) close() { k.ui.app.Scenes.Remove(k) }

func (k *keyboard) submit() {
	k.close()
	k.target.obey(k.owner, accept)
}
