package screens_test

import (
	"fmt"
	"image"
	"os"
	"slices"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/pixelfont"
	"github.com/mullion/mullion/internal/textwatch"
)

// smallestText is in canvas units: a pixel font of 8 pixels at 720p.
const smallestText = 11.5

// proof gathers the text of a frame while it is open.
type proof struct {
	open      bool
	lines     []textwatch.Line
	pixelFont gfx.Font
}

type proofWindow struct {
	*headless.Window
	proof *proof
}

func (w proofWindow) SawText(line textwatch.Line) {
	if w.proof.open && line.Text != "" {
		w.proof.lines = append(w.proof.lines, line)
	}
}

// checkLooks fails if the top scene's text is cut off, overlaps or is too small to read, in the default look, at a
// large size, or in a wide pixel font. With MULLION_SCREENSHOTS it saves the other looks too.
func (d *desk) checkLooks(screen string) {
	d.t.Helper()
	c, theme := d.App.Canvas, d.UI.Theme
	if d.proof.pixelFont == gfx.Regular {
		var err error
		d.proof.pixelFont, err = c.AddFontWith(pixelfont.TTF(), gfx.FontOptions{Pixels: pixelfont.Pixels})
		if err != nil {
			d.t.Fatal(err)
		}
	}
	usual, width, height := *theme, d.Width, d.Height
	defer func() { *theme, d.Width, d.Height = usual, width, height }()
	for _, look := range []struct {
		name   string
		size   float32
		pixel  bool
		height int
	}{{"usual", 0, false, 720}, {"large", 45, false, 720}, {"pixel", 24, true, 720}, {"pixel", 32, true, 1080}, {"large-pixel", 45, true, 720}} {
		*theme = usual
		theme.TextSize, d.Width, d.Height = look.size, look.height*16/9, look.height
		if look.pixel {
			theme.Font, theme.StrongFont = d.proof.pixelFont, d.proof.pixelFont
		}
		draw := func() {
			c.Begin()
			d.App.Scenes.Top().Draw(c)
			c.Flush()
		}
		d.proof.open, d.proof.lines = true, nil
		draw()
		d.proof.open = false
		lines := slices.DeleteFunc(d.proof.lines, d.isTyped)
		for _, fault := range append(textFaults(lines, c.Viewport()), d.layoutFaults()...) {
			d.t.Errorf("%s, in the %s look at %dp: %s", screen, look.name, look.height, fault)
		}
		if os.Getenv("MULLION_SCREENSHOTS") != "" && look.name != "usual" {
			savePicture(d.t, screen+"."+look.name, d.Capture(draw))
		}
	}
}

// isTyped reports whether a line is what a field holds, which scrolls sideways.
func (d *desk) isTyped(line textwatch.Line) bool {
	screen, ok := d.App.Scenes.Top().(*ui.Screen)
	return ok && slices.ContainsFunc(screen.Widgets(), func(w ui.Widget) bool {
		field, ok := w.(*ui.TextInput)
		return ok && field.Text == line.Text && line.Clip != d.App.Canvas.Viewport()
	})
}

func textFaults(lines []textwatch.Line, window image.Rectangle) (faults []string) {
	for i, line := range lines {
		// What scrolls has a clip of its own, which may hide its top or its foot.
		box, shown := line.Box, line.Box.Intersect(line.Clip)
		switch {
		case line.Cut:
			faults = append(faults, fmt.Sprintf("%q ends in an ellipsis", line.Text))
		case line.Clip == window && !box.In(window), !shown.Empty() && shown.Dx() < box.Dx():
			faults = append(faults, fmt.Sprintf("%q is cut off", line.Text))
		case line.Size < smallestText:
			faults = append(faults, fmt.Sprintf("%q has shrunk to %.1f units", line.Text, line.Size))
		}
		for _, other := range lines[:i] {
			shadow := other.Text == line.Text && other.Box.Min.X == box.Min.X
			if !shadow && shown.Overlaps(other.Box.Intersect(other.Clip)) {
				faults = append(faults, fmt.Sprintf("%q overlaps %q", line.Text, other.Text))
			}
		}
	}
	return faults
}

// layoutFaults names the widgets that reach out of their group, or are too low to show anything.
func (d *desk) layoutFaults() (faults []string) {
	screen, ok := d.App.Scenes.Top().(*ui.Screen)
	if !ok {
		return nil
	}
	type bounded interface{ Bounds() gfx.Rect }
	shown := map[ui.Widget]bool{}
	for _, w := range screen.Widgets() {
		shown[w] = true
	}
	for w := range shown {
		group, ok := w.(*ui.Group)
		if !ok {
			continue
		}
		for _, child := range group.Children {
			in, out := child.(bounded).Bounds(), group.Bounds().Inset(-2, -2)
			if shown[child] && (in.X+in.W > out.X+out.W || in.Y+in.H > out.Y+out.H) {
				faults = append(faults, fmt.Sprintf("%T %q at %v reaches out of %v", child, textOf(child), in, group.Bounds()))
			}
		}
	}
	return faults
}
