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
	// drawn, if set, gathers the text of every frame.
	drawn map[string]bool
}

type proofWindow struct {
	*headless.Window
	proof *proof
}

func (w proofWindow) WantsText() bool { return w.proof.open || w.proof.drawn != nil }

func (w proofWindow) SawText(line textwatch.Line) {
	if w.proof.drawn != nil {
		w.proof.drawn[line.Text] = true
	}
	if w.proof.open && line.Text != "" {
		w.proof.lines = append(w.proof.lines, line)
	}
}

// look is a theme's text, in a window of some height.
type look struct {
	name   string
	size   float32
	pixel  bool
	height int
}

// checkLooks fails if the top scene's text is cut off, overlaps or is too small to read: in the default look, at a large
// size or in a wide pixel font, in English or in French.
func checkLooks(d *desk, screen string) {
	d.t.Helper()
	if d.proof.pixelFont == gfx.Regular {
		var err error
		d.proof.pixelFont, err = d.App.Canvas.AddFontWith(pixelfont.TTF(), gfx.FontOptions{Pixels: pixelfont.Pixels})
		if err != nil {
			d.t.Fatal(err)
		}
	}
	looks := []look{{"usual", 0, false, 720}, {"large", 45, false, 720}, {"pixel", 24, true, 720}, {"large-pixel", 40, true, 1080}}
	for _, look := range looks {
		checkLook(d, screen+" in English", look)
	}
	defer d.Language.Use(d.Language.Current().Tag)
	d.Language.Use("fr")
	for _, look := range looks {
		draw := checkLook(d, screen+" in French", look)
		if os.Getenv("MULLION_SCREENSHOTS") != "" {
			savePicture(d.t, screen+".fr-"+look.name, draw())
		}
	}
}

// checkLook returns a function that paints the top scene in the look.
func checkLook(d *desk, screen string, look look) (paint func() image.Image) {
	d.t.Helper()
	c := d.App.Canvas
	wearing := func(do func()) {
		theme := d.UI.Theme
		usual, width, height := *theme, d.Width, d.Height
		theme.TextSize, d.Width, d.Height = look.size, look.height*16/9, look.height
		if look.pixel {
			theme.Font, theme.StrongFont = d.proof.pixelFont, d.proof.pixelFont
		}
		do()
		*theme, d.Width, d.Height = usual, width, height
		c.Begin()
	}
	draw := func() {
		c.Begin()
		d.App.Scenes.Top().Draw(c)
		c.Flush()
	}
	var faults []string
	wearing(func() {
		d.proof.open, d.proof.lines = true, nil
		draw()
		d.proof.open = false
		faults = append(textFaults(slices.DeleteFunc(d.proof.lines, func(line textwatch.Line) bool { return isTyped(d, line) }), c.Viewport()), layoutFaults(d)...)
	})
	for _, fault := range faults {
		d.t.Errorf("%s, in the %s look: %s", screen, look.name, fault)
	}
	return func() (picture image.Image) {
		wearing(func() { picture = d.Capture(draw) })
		return picture
	}
}

// isTyped reports whether a line is what a field holds, which scrolls sideways.
func isTyped(d *desk, line textwatch.Line) bool {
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
func layoutFaults(d *desk) (faults []string) {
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
