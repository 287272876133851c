package ui_test

import (
	"slices"
	"testing"

	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/ui"
)

func TestSelectionPassesOverHeadings(t *testing.T) {
	list := &ui.List{Rows: rows(6)}
	for _, row := range []int{0, 3, 5} {
		list.Rows[row][0].Heading = true
	}
	above := &ui.Button{}
	d := show(above, list)
	d.keys(input.KeyArrowDown)
	visited := []int{list.Selected}
	for _, key := range []input.Key{input.KeyArrowDown, input.KeyArrowDown, input.KeyArrowUp, input.KeyEnd, input.KeyHome} {
		d.keys(key)
		visited = append(visited, list.Selected)
	}
	if want := []int{1, 2, 4, 2, 4, 1}; !slices.Equal(visited, want) {
		t.Errorf("visited the rows %v, want %v", visited, want)
	}
	d.click(list.Bounds(), 0.5, 3.5/6)
	d.keys(input.KeyArrowUp)
	if list.Selected != 1 || d.screen.Focused() != above {
		t.Errorf("a click on a heading and a step up left row %d selected, and the focus on %T", list.Selected, d.screen.Focused())
	}
}

func TestLongListOpensAroundItsSelectionAndItsBarDrags(t *testing.T) {
	list := ui.Height(560, &ui.List{Rows: rows(128), Selected: 70})
	d := show(list)
	d.click(list.Bounds(), 0.5, 0.05)
	if list.Selected != 66 {
		t.Errorf("the first of nine rows around row 70 is %d", list.Selected)
	}
	d.click(list.Bounds(), 0.98, 0.98)
	d.click(list.Bounds(), 0.5, 0.95)
	if list.Selected != 127 {
		t.Errorf("with the bar at its end, the last row is %d", list.Selected)
	}
}

func TestGamepadReachesEveryChoiceInARow(t *testing.T) {
	choices := []ui.Widget{&ui.Choice{}, &ui.Choice{}, &ui.Choice{}}
	above, below := &ui.Button{}, &ui.Button{}
	d := show(above, ui.Row(choices...), below)
	var visited []ui.Widget
	for _, button := range []input.PadButton{input.PadDown, input.PadUp, input.PadDown, input.PadDown, input.PadDown} {
		d.buttons(button)
		visited = append(visited, d.screen.Focused())
	}
	if want := []ui.Widget{choices[1], choices[0], choices[1], choices[2], below}; !slices.Equal(visited, want) {
		t.Errorf("visited %v, want %v", visited, want)
	}
}

func TestSliderLeaps(t *testing.T) {
	slider := &ui.Slider{Min: 2, Max: 128, Step: 1, Value: 2}
	d := show(slider)
	d.buttons(input.PadRightTrigger, input.PadRightTrigger, input.PadLeftTrigger)
	values := []float32{slider.Value}
	for _, key := range []input.Key{input.KeyEnd, input.KeyPageUp, input.KeyHome} {
		d.keys(key)
		values = append(values, slider.Value)
	}
	if want := []float32{15, 128, 115, 2}; !slices.Equal(values, want) {
		t.Errorf("went to %v, want %v", values, want)
	}
}
