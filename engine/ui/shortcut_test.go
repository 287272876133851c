package ui_test

import (
	"testing"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/ui"
)

// strike presses a key that types char, while some modifiers are held.
func (d *desk) strike(key input.Key, char rune, modifiers ...input.Key) {
	for _, k := range modifiers {
		d.Send(input.KeyEvent{Key: k, Down: true})
	}
	d.Send(input.KeyEvent{Key: key, Down: true}, input.TextEvent{Rune: char}, input.KeyEvent{Key: key})
	for _, k := range modifiers {
		d.Send(input.KeyEvent{Key: k})
	}
	d.frame()
}

func TestAScreensShortcutWorksOnAnyLayout(t *testing.T) {
	for _, c := range []struct {
		layout string
		key    input.Key
		char   rune
		acts   bool
	}{
		{"US", input.KeyR, 'r', true},
		{"Russian", input.KeyR, 'к', true},
		{"Russian capitals", input.KeyR, 'К', true},
		{"Russian, another key", input.KeyH, 'р', false},
		{"Greek", input.KeyR, 'ρ', true},
		{"Thai", input.KeyR, 'พ', true},
		{"Dvorak", input.KeyO, 'r', true},
		{"Dvorak, by place", input.KeyR, 'p', false},
		{"Turkish F, by place", input.KeyR, 'ı', false},
	} {
		acted := 0
		d := show(&ui.Button{})
		d.screen.Shortcuts = map[rune]func(){'r': func() { acted++ }}
		d.strike(c.key, c.char)
		d.strike(c.key, c.char, input.KeyControlLeft)
		d.write("ж") // with no key
		if acted > 1 || (acted == 1) != c.acts {
			t.Errorf("%s: the shortcut acted %d times", c.layout, acted)
		}
	}
}

// labelled is a window with another layout.
type labelled struct {
	gfx.Window
	labels map[input.Key]string
}

func (l labelled) KeyLabel(k input.Key) string { return l.labels[k] }

func TestShortcutsTypeNothingAndAltGrTypes(t *testing.T) {
	const control, v = input.KeyControlLeft, input.KeyV
	field := &ui.TextInput{}
	d := show(field)
	d.SetClipboard("pasted")
	for i, step := range []struct {
		do   func()
		want string
	}{
		{func() { d.strike(v, 'v', control) }, "pasted"},
		{func() { d.strike(input.KeyA, 'a', input.KeyMetaLeft); d.strike(input.KeyC, 'c', input.KeyMetaLeft) }, "pasted"},
		{func() { d.strike(v, '@', control, input.KeyAltRight) }, "@"},
		{func() { d.strike(v, '@', control, input.KeyAltLeft) }, "@@"},
		{func() {
			d.Send(input.KeyEvent{Key: control, Down: true})
			d.write("é")
			d.Send(input.KeyEvent{Key: control})
		}, "@@é"},
		{func() { d.chord(input.KeyShiftLeft, input.KeyInsert) }, "@@épasted"},
		{func() { d.SetClipboard(""); d.chord(control, input.KeyA, v) }, "@@épasted"},
		{func() {
			d.app.Window = labelled{d.Window, map[input.Key]string{input.KeyX: "ч"}}
			d.strike(input.KeyX, 'ч', control)
		}, ""},
		{func() {
			d.app.Window = labelled{d.Window, map[input.Key]string{v: "k", input.KeyPeriod: "v"}}
			d.chord(control, v, input.KeyPeriod)
		}, "@@épasted"},
	} {
		step.do()
		if field.Text != step.want {
			t.Fatalf("step %d: got %q, want %q", i, field.Text, step.want)
		}
	}
}

type noClipboard struct{ gfx.Window }

func (noClipboard) SetClipboard(string) {}

func TestACutThatFailsKeepsTheTextAndSaysSo(t *testing.T) {
	field := &ui.TextInput{Text: "precious"}
	d := show(field)
	d.app.Window = noClipboard{d.Window}
	d.chord(input.KeyControlLeft, input.KeyA, input.KeyX)
	if field.Text != "precious" || len(d.ui.Toasts()) != 1 {
		t.Errorf("the text is %q, and the toasts %q", field.Text, d.ui.Toasts())
	}
}
