package ui_test

import (
	"testing"

	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/ui"
)

func (d *desk) finger(phase input.TouchPhase, x, y float32) {
	d.Send(input.TouchEvent{Phase: phase, X: x, Y: y})
	d.frame()
}

// drag moves a finger in ten frames, and leaves it down.
func (d *desk) drag(x, y, across, down float32) (endX, endY float32) {
	d.finger(input.TouchBegan, x, y)
	for range 10 {
		x, y = x+across/10, y+down/10
		d.finger(input.TouchMoved, x, y)
	}
	return x, y
}

func (d *desk) wait(frames int) {
	for range frames {
		d.frame()
	}
}

func TestWhatAFingerPresses(t *testing.T) {
	for name, test := range map[string]struct {
		act  func(d *desk, x, y float32)
		want int
	}{
		"a tap within a frame": {func(d *desk, x, y float32) { d.Touch(x, y) }, 1},
		"a near miss":          {func(d *desk, x, y float32) { d.Touch(x, y-55) }, 1},
		"a far miss":           {func(d *desk, x, y float32) { d.Touch(x, y-90) }, 0},
		"a disabled neighbour": {func(d *desk, x, y float32) { d.Touch(x, y+55) }, 0},
		"a finger that slid off": {func(d *desk, x, y float32) {
			x, y = d.drag(x, y, 0, -200)
			d.finger(input.TouchEnded, x, y)
		}, 0},
		"a canceled touch": {func(d *desk, x, y float32) {
			d.finger(input.TouchBegan, x, y)
			d.finger(input.TouchCanceled, x, y)
		}, 0},
		"a lost focus": {func(d *desk, x, y float32) {
			d.finger(input.TouchBegan, x, y)
			d.Send(input.FocusEvent{})
			d.finger(input.TouchEnded, x, y)
		}, 0},
		"two fingers": {func(d *desk, x, y float32) {
			d.finger(input.TouchBegan, x, y)
			d.Send(input.TouchEvent{Finger: 1, X: x, Y: y}, input.TouchEvent{Finger: 1, Phase: input.TouchEnded, X: x, Y: y})
			d.finger(input.TouchEnded, x, y)
		}, 1},
		"a touch from under a dialog": {func(d *desk, x, y float32) {
			d.finger(input.TouchBegan, x, y)
			dialog := d.ui.Alert("", "")
			d.frame()
			dialog.Close()
			d.frame()
			d.finger(input.TouchEnded, x, y)
		}, 0},
	} {
		presses := 0
		button := &ui.Button{OnClick: func() { presses++ }}
		d := show(button, &ui.Button{Element: ui.Element{Disabled: true}})
		x, y := button.Bounds().Center()
		test.act(d, x, y)
		d.frame()
		if presses != test.want {
			t.Errorf("%s pressed %d times, want %d", name, presses, test.want)
		}
	}
}

func TestADragScrollsAndGlidesAndPressesNothing(t *testing.T) {
	column, slider := ui.Column(), &ui.Slider{Value: 0.2}
	for range 60 {
		column.Children = append(column.Children, &ui.Button{OnClick: func() { t.Error("a button was pressed") }})
	}
	column.Children[3] = slider
	d := show(ui.Height(600, &ui.Scroll{Child: column}))
	x, start := slider.Bounds().Center()
	scrolled := func() float32 {
		_, y := slider.Bounds().Center()
		return start - y
	}

	_, y := d.drag(x, start, 0, -200)
	d.wait(30)
	d.finger(input.TouchEnded, x, y)
	d.wait(30)
	if scrolled() != 200 || slider.Value != 0.2 {
		t.Errorf("a drag of 200 that came to rest scrolled %g, and left the slider at %g", scrolled(), slider.Value)
	}

	_, y = d.drag(x, start, 0, -200)
	d.finger(input.TouchEnded, x, y)
	d.wait(10)
	d.Touch(x, start)
	d.frame()
	caught := scrolled()
	d.wait(30)
	if caught < 500 || scrolled() != caught {
		t.Errorf("a flick went from 400 to %g, and to %g after a tap", caught, scrolled())
	}
}

func TestAFingerMovesSlidersListsAndLogs(t *testing.T) {
	slider, list := &ui.Slider{}, ui.Height(200, &ui.List{Rows: rows(50)})
	tops := 0
	log := &ui.Log{Lines: make([]ui.LogLine, 10), OnTop: func() { tops++ }}
	d := show(ui.Height(200, &ui.Scroll{Child: ui.Column(slider, ui.Height(400, &ui.Custom{}))}), list, log)
	pull := func(w interface{ Center() (x, y float32) }, across, down float32) {
		x, y := w.Center()
		x, y = d.drag(x, y, across, down)
		d.wait(30)
		d.finger(input.TouchEnded, x, y)
	}
	pull(slider.Bounds(), 900, 40)
	if slider.Value != 1 {
		t.Errorf("the slider is at %g", slider.Value)
	}
	pull(list.Bounds(), 0, -300)
	dragged := list.Selected
	d.Touch(list.Bounds().Center())
	d.frame()
	if dragged != 0 || list.Selected != 6 {
		t.Errorf("a drag of five rows selected row %d, and a tap on the second row shown then %d", dragged, list.Selected)
	}
	pull(log.Bounds(), 0, 400)
	if tops == 0 {
		t.Error("the log did not reach its oldest line")
	}
}

func TestTheCornerGoesBackForFingersAlone(t *testing.T) {
	d, backs := show(&ui.Button{}), 0
	d.screen.OnBack = func() { backs++ }
	d.Click(80, 80)
	d.frame()
	d.Touch(80, 80)
	d.frame()
	if backs != 1 || !d.ui.UsingTouch() {
		t.Errorf("a click and a tap went back %d times", backs)
	}
	presses := 0
	d.screen.Root = ui.Column(&ui.Button{OnClick: func() { presses++ }})
	d.Touch(80, 60)
	d.frame()
	if backs != 1 || presses != 1 {
		t.Error("the corner took a tap from the screen's own button")
	}
	d.keys(input.KeyA)
	if d.ui.UsingTouch() {
		t.Error("a key did not bring the hints back")
	}
}

func TestAPhonesKeyboardLeavesTouchOn(t *testing.T) {
	field := &ui.TextInput{}
	d := show(&ui.Button{}, field)
	d.Touch(field.Bounds().Center())
	d.frame()
	d.keys(input.KeyBackspace)
	if d.screen.Focused() != field || !d.ui.UsingTouch() {
		t.Errorf("the focus is on %T, and UsingTouch is %t", d.screen.Focused(), d.ui.UsingTouch())
	}
}
