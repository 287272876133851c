package ui_test

import (
	"strings"
	"testing"

	"github.com/mullion/mullion/engine/ui"
)

func TestWidgetsGrowWithTheThemesTextUntilTheScreenIsFull(t *testing.T) {
	label, button := &ui.Label{Text: "Ready"}, &ui.Button{Text: "Play"}
	d := show(label, button)
	line, control := label.Bounds(), button.Bounds()
	d.ui.Theme.TextSize = 60
	d.frame()
	if label.Bounds().H != 2*line.H || button.Bounds().H <= control.H || button.Bounds().W <= control.W {
		t.Errorf("the label went from %v to %v, and the button from %v to %v", line, label.Bounds(), control, button.Bounds())
	}
	label.Text = strings.Repeat("A long story. ", 120)
	d.frame()
	if b := button.Bounds(); label.Bounds().H < 700 || b.Y+b.H > 1081 {
		t.Errorf("a long label takes %v, and leaves the button at %v", label.Bounds(), b)
	}
}
