package ui_test

import (
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/ui"
)

// desk is a player at a screen.
type desk struct {
	*headless.Window
	app    *app.App
	ui     *ui.UI
	screen *ui.Screen
}

func show(widgets ...ui.Widget) *desk {
	d := &desk{Window: headless.New(gfx.Width, gfx.Height)}
	d.app, d.Gamepads = app.New(d.Window), []input.Pad{{}}
	d.ui = ui.New(d.app, nil)
	d.screen = d.ui.Screen(ui.Center(800, ui.Column(widgets...)))
	d.app.Scenes.Push(d.screen)
	d.frame()
	return d
}

func (d *desk) frame() { d.app.Frame(time.Second / 60) }

func (d *desk) keys(keys ...input.Key) {
	for _, k := range keys {
		d.Tap(k)
		d.frame()
	}
}

func (d *desk) chord(modifier input.Key, keys ...input.Key) {
	d.Send(input.KeyEvent{Key: modifier, Down: true})
	d.keys(keys...)
	d.Send(input.KeyEvent{Key: modifier})
}

func (d *desk) write(text string) {
	d.Type(text)
	d.frame()
}

func (d *desk) buttons(buttons ...input.PadButton) {
	for _, b := range buttons {
		for _, depth := range []float32{1, 0} {
			d.Gamepads[0].Values[b] = depth
			d.frame()
		}
	}
}

// click clicks a point given as shares of an area's width and height.
func (d *desk) click(area gfx.Rect, across, down float32) {
	d.Click(area.X+area.W*across, area.Y+area.H*down)
	d.frame()
}

func rows(count int) (rows [][]ui.Cell) {
	for i := range count {
		rows = append(rows, []ui.Cell{{Text: strconv.Itoa(i)}})
	}
	return rows
}

func TestEveryWidgetWorksWithEveryDevice(t *testing.T) {
	for _, device := range []string{"keyboard", "gamepad", "mouse"} {
		var got []string
		note := func(what ...any) { got = append(got, fmt.Sprint(what...)) }
		tabs := &ui.Tabs{Titles: []string{"a", "b"}, OnChange: func(i int) { note("tab", i) }}
		button := &ui.Button{OnClick: func() { note("click") }}
		toggle := &ui.Toggle{OnChange: func(on bool) { note("toggle", on) }}
		slider := &ui.Slider{Max: 10, Step: 10, OnChange: func(v float32) { note("slider", v) }}
		choice := &ui.Choice{Options: []string{"x", "y", "z"}, OnChange: func(i int) { note("choice", i) }}
		list := &ui.List{Rows: rows(2), OnActivate: func(i int) { note("row", i) }}
		d := show(tabs, button, toggle, slider, choice, list)
		switch device {
		case "keyboard":
			const down, right = input.KeyArrowDown, input.KeyArrowRight
			d.keys(right, down, input.KeyEnter, input.KeyTab, input.KeySpace, down, right, down, input.KeyArrowLeft, down, down, input.KeyEnter)
		case "gamepad":
			const down, a = input.PadDown, input.PadSouth
			d.buttons(down, input.PadRightShoulder, a, input.PadStickDown, a, down, input.PadRight, down, input.PadLeft, down, down, a)
		case "mouse":
			for _, area := range []gfx.Rect{tabs.Bounds(), button.Bounds(), toggle.Bounds(), slider.Bounds()} {
				d.click(area, 0.8, 0.5)
			}
			d.click(choice.Bounds(), 0.1, 0.5)
			d.click(list.Bounds(), 0.5, 0.75)
			d.click(list.Bounds(), 0.5, 0.75)
		}
		if want := []string{"tab1", "click", "toggletrue", "slider10", "choice2", "row1"}; !slices.Equal(got, want) {
			t.Errorf("by %s: %v, want %v", device, got, want)
		}
	}
}

func TestButtonShowsItsStateAndIgnoresAReleaseElsewhere(t *testing.T) {
	clicks := 0
	button := &ui.Button{Primary: true, OnClick: func() { clicks++ }}
	d := show(&ui.Button{}, button)
	var state ui.State
	d.ui.Theme.Box = func(_ *gfx.Canvas, part ui.Part, _ gfx.Rect, s ui.State) {
		s.Glow = 0
		if part == ui.PartPrimary {
			state = s
		}
	}
	x, y := button.Bounds().Center()
	for i, step := range []struct {
		event input.Event
		want  ui.State
	}{
		{input.MouseEvent{}, ui.State{}},
		{input.MouseEvent{X: x, Y: y}, ui.State{Hovered: true}},
		{input.MouseEvent{X: x, Y: y, Button: input.MouseLeft, Down: true}, ui.State{Hovered: true, Pressed: true, Focused: true}},
		{input.MouseEvent{Button: input.MouseLeft}, ui.State{Focused: true}},
	} {
		d.Send(step.event)
		d.frame()
		if state != step.want {
			t.Errorf("step %d: %+v, want %+v", i, state, step.want)
		}
	}
	button.Disabled = true
	d.keys(input.KeyEnter)
	d.click(button.Bounds(), 0.5, 0.5)
	if clicks != 0 || state != (ui.State{Disabled: true}) {
		t.Errorf("%d clicks, and the disabled button is %+v", clicks, state)
	}
}

func TestHeldEnterClicksOnce(t *testing.T) {
	clicks := 0
	d := show(&ui.Button{OnClick: func() { clicks++ }})
	d.Send(input.KeyEvent{Key: input.KeyEnter, Down: true})
	for range 60 {
		d.frame()
	}
	if clicks != 1 {
		t.Errorf("%d clicks", clicks)
	}
}

func TestFocusMovesByPlaceAndSkipsWhatIsHiddenOrDisabled(t *testing.T) {
	b := func(text string) *ui.Button { return &ui.Button{Text: text} }
	hidden, disabled := b("hidden"), ui.Row(b("disabled"))
	hidden.Hidden, disabled.Disabled = true, true
	d := show(ui.Row(b("a"), b("b")), hidden, disabled, ui.Row(b("c"), b("d")))
	path := ""
	for _, k := range []input.Key{
		input.KeyArrowRight, input.KeyArrowRight, input.KeyArrowDown, input.KeyArrowLeft, input.KeyArrowDown,
		input.KeyArrowUp, input.KeyTab, input.KeyTab,
	} {
		d.keys(k)
		path += d.screen.Focused().(*ui.Button).Text
	}
	d.chord(input.KeyShiftLeft, input.KeyTab)
	if path+d.screen.Focused().(*ui.Button).Text != "bbdcacdad" {
		t.Errorf("focus went %s", path)
	}
}

func TestLayoutSharesSpareRoom(t *testing.T) {
	fixed, first, second, tall := ui.Width(168, &ui.Button{}), &ui.Button{}, &ui.Button{}, ui.Grow(&ui.Custom{})
	show(ui.Height(400, ui.Column(ui.Row(fixed, first, second), tall)))
	got := []gfx.Rect{fixed.Bounds(), first.Bounds(), second.Bounds(), tall.Bounds()}
	want := []gfx.Rect{{X: 560, Y: 340, W: 168, H: 68}, {X: 744, Y: 340, W: 300, H: 68}, {X: 1060, Y: 340, W: 300, H: 68}, {X: 560, Y: 424, W: 800, H: 316}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestScrollFollowsFocusAndHidesWhatItClips(t *testing.T) {
	column, clicked := ui.Column(), -1
	for i := range 10 {
		column.Children = append(column.Children, &ui.Button{Text: strconv.Itoa(i), OnClick: func() { clicked = i }})
	}
	scroll := ui.Height(300, &ui.Scroll{Child: column})
	d := show(scroll, &ui.Button{Text: "below"})
	d.click(scroll.Bounds(), 0.5, 1.5)
	if clicked >= 0 {
		t.Errorf("clicked button %d through the clip", clicked)
	}
	for i := range 10 {
		focused := d.screen.Focused().(*ui.Button)
		if focused.Text != strconv.Itoa(i) || !scroll.Bounds().Contains(focused.Bounds().Center()) {
			t.Fatalf("step %d: focus is on %q at %v", i, focused.Text, focused.Bounds())
		}
		d.keys(input.KeyArrowDown)
	}
	if text := d.screen.Focused().(*ui.Button).Text; text != "below" {
		t.Errorf("focus ended on %q", text)
	}
}

func TestLongListScrollsAndSurvivesShrinking(t *testing.T) {
	activated := -1
	list := ui.Height(320, &ui.List{Rows: rows(5000), OnActivate: func(row int) { activated = row }})
	d := show(list)
	d.keys(input.KeyEnd, input.KeyPageUp)
	d.click(list.Bounds(), 0.5, 0.1)
	if activated != 4994 {
		t.Errorf("the top row is %d, want the selected 4994", activated)
	}
	d.Send(input.WheelEvent{Notches: 2})
	d.click(list.Bounds(), 0.5, 0.1)
	if list.Selected != 4991 {
		t.Errorf("after the wheel the top row is %d", list.Selected)
	}
	list.Rows = rows(2)
	d.keys(input.KeyEnter)
	if activated != 1 {
		t.Errorf("activated row %d of 2", activated)
	}
}

func TestTextInputEdits(t *testing.T) {
	const left, backspace, control, shift = input.KeyArrowLeft, input.KeyBackspace, input.KeyControlLeft, input.KeyShiftLeft
	submitted := ""
	field := &ui.TextInput{MaxLength: 20, OnSubmit: func(text string) { submitted = text }}
	d := show(field)
	d.screen.Shortcuts = map[rune]func(){'c': func() { t.Error("typing set off a shortcut") }}
	for _, step := range []struct {
		do   func()
		want string
	}{
		{func() { d.write("crème brûlé"); d.keys(input.KeySpace) }, "crème brûlé"},
		{func() { d.keys(left, left, backspace); d.write("u") }, "crème brulé"},
		{func() { d.keys(input.KeyHome, input.KeyDelete) }, "rème brulé"},
		{func() { d.chord(shift, input.KeyArrowRight, input.KeyArrowRight); d.chord(control, input.KeyX) }, "me brulé"},
		{func() { d.keys(input.KeyEnd); d.chord(control, input.KeyV) }, "me brulérè"},
		{func() { d.chord(control, backspace) }, "me "},
		{func() { d.SetClipboard("a\tb\x1b[1m\r\nc\r\n"); d.chord(control, input.KeyV) }, "me a b[1m c"},
		{func() { d.chord(control, input.KeyA); d.write("0123456789012345678901234") }, "01234567890123456789"},
		{func() { field.Text = "set"; d.write("!") }, "set!"},
		{func() { d.click(field.Bounds(), 0.01, 0.5); d.write("¡") }, "¡set!"},
		{func() {
			x, y := field.Bounds().Center()
			d.Send(input.MouseEvent{X: x, Y: y, Button: input.MouseLeft, Down: true}, input.MouseEvent{Button: input.MouseLeft})
			d.write("dragged")
		}, "dragged"},
	} {
		step.do()
		if field.Text != step.want {
			t.Fatalf("got %q, want %q", field.Text, step.want)
		}
	}
	d.keys(input.KeyEnter)
	if submitted != "dragged" {
		t.Errorf("submitted %q", submitted)
	}
}

func TestMaskedTextIsNeitherShownNorCopied(t *testing.T) {
	field := &ui.TextInput{Masked: true}
	d := show(field)
	d.ui.Theme.Backdrop = func(*gfx.Canvas, time.Duration) {}
	look := func(text string) []byte {
		field.Text = text
		return d.Capture(func() { d.app.Frame(0) }).Pix
	}
	if !slices.Equal(look("secret"), look("WWWWWW")) || slices.Equal(look("secret"), look("pin")) {
		t.Error("the picture depends on more than the length, or not on that")
	}
	d.chord(input.KeyControlLeft, input.KeyA, input.KeyC)
	if d.Clipboard() != "" {
		t.Errorf("copied %q", d.Clipboard())
	}
}

func TestGamepadTypes(t *testing.T) {
	const a = input.PadSouth
	submitted := ""
	d := show(&ui.TextInput{OnSubmit: func(text string) { submitted = text }})
	d.buttons(a, input.PadLeftShoulder, input.PadDown, a, a, input.PadWest, input.PadNorth,
		input.PadLeftShoulder, input.PadRightShoulder, input.PadRight, a, input.PadStart)
	if submitted != "A ú" || d.app.Scenes.Top() != d.screen {
		t.Errorf("submitted %q; keyboard closed: %t", submitted, d.app.Scenes.Top() == d.screen)
	}
}

func TestConfirmActsOnlyWhenAgreed(t *testing.T) {
	done := 0
	d := show(&ui.Button{OnClick: func() { t.Error("the screen under a dialog got input") }})
	for _, keys := range [][]input.Key{{input.KeyEnter}, {input.KeyEscape}, {input.KeyArrowRight, input.KeyEnter}} {
		d.ui.Confirm("Sure?", "", "Yes", func() { done++ })
		d.keys(keys...)
		if d.app.Scenes.Top() != d.screen {
			t.Fatalf("%v left the dialog open", keys)
		}
	}
	if done != 1 {
		t.Errorf("acted %d times", done)
	}
}

func TestLogAsksForMoreAtItsTop(t *testing.T) {
	asked := 0
	d := show(ui.Height(228, &ui.Log{Lines: make([]ui.LogLine, 11), OnTop: func() { asked++ }}), &ui.TextInput{})
	d.keys(input.KeyPageUp)
	if asked != 0 {
		t.Error("asked half way up")
	}
	d.keys(input.KeyPageUp)
	if asked != 1 {
		t.Error("did not ask at the top")
	}
}

func TestIdleScreenAllocatesNothing(t *testing.T) {
	d := show(&ui.Heading{Text: "Title"}, ui.Panel(&ui.Button{Text: "Play"}, &ui.Toggle{}, &ui.List{Rows: rows(3)}, ui.Note("note")))
	if allocs := testing.AllocsPerRun(10, d.frame); allocs != 0 {
		t.Errorf("%v allocations a frame", allocs)
	}
}

func Example() {
	window := headless.New(1280, 720)
	a := app.New(window)
	name := &ui.TextInput{Placeholder: "Your name"}
	greet := &ui.Button{Text: "Greet", Primary: true, OnClick: func() { fmt.Println("Hello,", name.Text) }}
	a.Scenes.Push(ui.New(a, nil).Screen(ui.Center(600, ui.Panel(name, greet))))

	window.Type("Zoë")
	window.Tap(input.KeyTab, input.KeyEnter)
	a.Frame(time.Second / 60)
	// Output: Hello, Zoë
}
