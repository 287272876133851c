package ui_test

import (
	"slices"
	"testing"
	"time"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/ui"
)

func (d *desk) compose(text string) {
	d.Send(input.CompositionEvent{Text: text, Start: len(text), End: len(text)})
	d.frame()
}

func (d *desk) commit(text string) {
	d.Send(input.CompositionEvent{}, input.EditEvent{Text: text})
	d.frame()
}

// field returns what the window has been told of the focused field.
func (d *desk) field() gfx.Field {
	f, _ := d.Field()
	return f
}

func TestKeysBelongToACompositionUntilItEnds(t *testing.T) {
	var heard []string
	field := &ui.TextInput{Text: "a", OnSubmit: func(text string) { heard = append(heard, "submit "+text) }}
	field.OnChange = func(text string) { heard = append(heard, text) }
	d := show(field, &ui.Button{})
	d.screen.OnBack = func() { heard = append(heard, "back") }
	d.compose("にほん")
	d.keys(input.KeyEnter, input.KeyEscape, input.KeyArrowDown, input.KeyArrowLeft, input.KeyTab, input.KeyBackspace)
	// Nor does the key that commits repeat afterwards.
	d.Send(input.KeyEvent{Key: input.KeyBackspace, Down: true})
	d.commit("日本")
	for range 60 {
		d.frame()
	}
	d.keys(input.KeyEnter)
	d.compose("x")
	d.compose("")
	d.keys(input.KeyEscape)
	if want := []string{"a日本", "submit a日本", "back"}; !slices.Equal(heard, want) || d.screen.Focused() != field {
		t.Errorf("heard %q, want %q; the focus is on %T", heard, want, d.screen.Focused())
	}
}

func TestACompositionIsKeptWhenItsFieldIsLeft(t *testing.T) {
	for name, leave := range map[string]func(*desk, *ui.Button){
		"a click":     func(d *desk, b *ui.Button) { d.click(b.Bounds(), 0.5, 0.5) },
		"the program": func(d *desk, b *ui.Button) { d.screen.Focus(b) },
		"a gamepad":   func(d *desk, _ *ui.Button) { d.buttons(input.PadDown) },
		"closing":     func(d *desk, _ *ui.Button) { d.app.Scenes.Change(d.ui.Screen(&ui.Label{})) },
		"a dialog": func(d *desk, _ *ui.Button) {
			d.ui.Confirm("Sure?", "", "Yes", func() {})
			d.frame()
			d.keys(input.KeyEscape)
		},
	} {
		field, button := &ui.TextInput{}, &ui.Button{}
		button.OnClick = func() { button.Text = field.Text }
		d := show(field, button)
		d.compose("かな")
		leave(d, button)
		d.frame()
		if field.Text != "かな" || d.field().Composing || name == "a click" && button.Text != "かな" {
			t.Errorf("after %s the field has %q, the button saw %q, and the window has %+v", name, field.Text, button.Text, d.field())
		}
	}
}

func TestTheWindowIsToldOfTheFocusedField(t *testing.T) {
	chat, password := &ui.TextInput{Kind: gfx.ChatField, OnSubmit: func(string) {}}, &ui.TextInput{Masked: true}
	d := show(chat, password, &ui.Button{})
	d.Width, d.Height = gfx.Width/2, gfx.Height/2+100
	d.frame()
	empty, b := d.field(), chat.Bounds()
	if want := (gfx.Rect{X: b.X / 2, Y: b.Y/2 + 50, W: b.W / 2, H: b.H / 2}); empty.Area != want || empty.Kind != gfx.ChatField || !empty.Submits {
		t.Errorf("the window has %+v, want the area %v", empty, want)
	}
	for range 20 {
		d.write("some words ")
	}
	d.compose("more")
	if f := d.field(); !f.Composing || f.Caret.X < empty.Area.X+empty.Area.W*0.9 || !f.Area.Contains(f.Caret.Center()) {
		t.Errorf("the caret after a long text is at %v in %v", f.Caret, f.Area)
	}
	d.commit("")
	d.keys(input.KeyTab)
	d.compose("ひみつ")
	if f := d.field(); f.Kind != gfx.PasswordField || f.Composing || len(d.ui.Toasts()) != 1 {
		t.Errorf("a masked field is %+v, with the notices %q", f, d.ui.Toasts())
	}
	d.keys(input.KeyTab)
	if f, ok := d.Field(); ok || password.Text != "" {
		t.Errorf("on a button the window has %+v, and the password is %q", f, password.Text)
	}
}

// A phone's keyboard opens before the screen has seen the tap, so the two must agree on what a near miss means.
func TestAFieldsReachIsWhereATapFocusesIt(t *testing.T) {
	field, button := &ui.TextInput{}, &ui.Button{}
	d := show(field, button)
	reach := d.field().Reach
	x, _ := reach.Center()
	for y := reach.Y - 11; y < reach.Y+reach.H+12; y += 4 {
		d.screen.Focus(button)
		d.Send(input.TouchEvent{Phase: input.TouchBegan, X: x, Y: y}, input.TouchEvent{Phase: input.TouchEnded, X: x, Y: y})
		d.frame()
		if focused := d.screen.Focused() == field; focused != reach.Contains(x, y) {
			t.Errorf("a tap at the height %v: focused is %t, and the reach is %v", y, focused, reach)
		}
	}
}

func TestEditingGoesByClusters(t *testing.T) {
	const left, right, family = input.KeyArrowLeft, input.KeyArrowRight, "👩\u200D👩\u200D👧"
	edit := func(e input.EditEvent) func(*desk) { return func(d *desk) { d.Send(e) } }
	for _, c := range []struct {
		text string
		do   func(*desk)
		want string // with a bar typed at the caret
	}{
		{"a" + family, func(d *desk) { d.keys(input.KeyBackspace) }, "a|"},
		{"e\u0301a", func(d *desk) { d.keys(input.KeyHome, input.KeyDelete) }, "|a"},
		{"मीरा", func(d *desk) { d.keys(left) }, "मी|रा"},
		{"🇫🇷🇯🇵", func(d *desk) { d.keys(left) }, "🇫🇷|🇯🇵"},
		{"سَلام", func(d *desk) { d.keys(input.KeyHome, left) }, "سَ|لام"},
		{"שלום", func(d *desk) { d.keys(right) }, "שלו|ם"},
		{"שלום", func(d *desk) { d.chord(input.KeyShiftLeft, right, right); d.keys(right) }, "של|ום"},
		{"שלום לך", func(d *desk) { d.chord(input.KeyControlLeft, right) }, "שלום |לך"},
		{"שלום", func(d *desk) { d.click(d.screen.Focused().(*ui.TextInput).Bounds(), 0.9, 0.5) }, "|שלום"},
		{"abc", func(d *desk) { d.keys(left); d.compose("に"); d.commit("二つ") }, "ab二つ|c"},
		{"abc", func(d *desk) { d.chord(input.KeyControlLeft, input.KeyA); d.compose("に"); d.compose("") }, "|"},
		{"12345678", func(d *desk) { d.compose("ながいことば"); d.commit("長い" + family) }, "12345678長い|"},
		{"12345678", func(d *desk) { d.SetClipboard("a" + family); d.chord(input.KeyControlLeft, input.KeyV) }, "12345678a|"},
		{"é teh ", edit(input.EditEvent{Text: "he ", From: -3}), "é the |"},
		{"ééé", edit(input.EditEvent{From: -2, To: -2}), "é|éé"},
		{"abc", edit(input.EditEvent{Text: "x", From: -99, To: 99}), "x|"},
		{"abc", func(d *desk) { d.Send(input.CompositionEvent{Text: "に", Start: 7, End: -1}); d.frame(); d.commit("") }, "abc|"},
	} {
		field := &ui.TextInput{Text: c.text, MaxLength: 12}
		d := show(field)
		c.do(d)
		d.write("|")
		if field.Text != c.want {
			t.Errorf("%q became %q, want %q", c.text, field.Text, c.want)
		}
	}
}

func TestArrowsCrossMixedTextFromEdgeToEdge(t *testing.T) {
	field, beside := &ui.TextInput{Text: "ab שלום 12 cd"}, &ui.Button{}
	d := show(ui.Row(field, beside))
	d.keys(input.KeyHome)
	seen := map[int]bool{}
	for x := float32(0); d.screen.Focused() == field; d.keys(input.KeyArrowRight) {
		f := d.field()
		if f.Caret.X < x || seen[f.Start] {
			t.Fatalf("the caret went from %v to %v, at byte %d", x, f.Caret.X, f.Start)
		}
		x, seen[f.Start] = f.Caret.X, true
	}
	if want := len([]rune(field.Text)) + 1; len(seen) != want {
		t.Errorf("the caret stood in %d places of %d", len(seen), want)
	}
}

func TestACompositionIsUnderlinedAndItsClauseMarked(t *testing.T) {
	field := &ui.TextInput{Text: "iiii"}
	d := show(field)
	d.ui.Theme.Backdrop = func(*gfx.Canvas, time.Duration) {}
	d.ui.Theme.Box = func(*gfx.Canvas, ui.Part, gfx.Rect, ui.State) {}
	d.app.Frame(time.Second)
	start := d.field().Caret
	d.Send(input.CompositionEvent{Text: "mmmmmm", Start: 3, End: 6})
	picture := d.Capture(d.frame)
	clause := d.field().Caret
	lit := func(x, y float32) bool { return picture.At(int(x), int(y)) != picture.At(0, 0) }
	under, top := start.Y+start.H/2+20, start.Y+start.H/2-17
	if lit(start.X-8, under) || !lit(start.X+8, under) || !lit(clause.X+8, under) {
		t.Error("the underline is not under just the composition")
	}
	if lit(clause.X-8, top) || !lit(clause.X+8, top) {
		t.Error("the mark is not on just the clause")
	}
}
