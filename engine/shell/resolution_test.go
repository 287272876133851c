package shell_test

import (
	"image"
	"testing"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/shell"
)

// whiteScreen paints far past its screen, and leaves the camera 200 units to the right.
type whiteScreen struct{ table }

func (*whiteScreen) Draw(c *gfx.Canvas) {
	c.Rect(c.Screen().Inset(-500, -500), gfx.White())
	c.Translate(-200, 0)
}

func TestAResolutionIsScaledByAWholeNumberAndPointedAt(t *testing.T) {
	config, _ := gunneryConfig()
	view := new(whiteScreen)
	config.Resolution = gfx.Resolution{Width: 300, Height: 240}
	config.NewView = func(*shell.Client, *engine.Feed) shell.View { return view }
	d := openDesk(t, config)
	d.play(1)
	white := func() (area image.Rectangle) {
		picture := d.Capture(func() { d.frames(1) })
		for i := 0; i < len(picture.Pix); i += 4 {
			if x, y := i/4%d.Width, i/4/d.Width; picture.Pix[i] == 0xff {
				area = area.Union(image.Rect(x, y, x+1, y+1))
			}
		}
		return area
	}
	if got, want := white(), image.Rect(30, 10, 930, 730); got != want {
		t.Errorf("it covers %v, want %v", got, want)
	}

	at := input.MouseEvent{X: 30 + 3*50, Y: 10 + 3*4} // in the bar above the canvas
	view.heard = nil
	d.do(at)
	view.expect(t, "after a move", input.MouseEvent{X: 250, Y: 4})
	if got := d.aims(0); got.x != 250 || got.y != 4 {
		t.Errorf("it aims at %+v", got)
	}
	x, y := d.App.Input.Mouse()
	if x, y := config.Resolution.FromCanvas(d.App.Canvas, x, y); x != 50 || y != 4 {
		t.Errorf("the mouse is at %v, %v", x, y)
	}

	d.Width, d.Height = 150, 200
	if got, want := white(), image.Rect(0, 40, 150, 160); got != want {
		t.Errorf("in a small window it covers %v, want %v", got, want)
	}
	d.keys(input.KeyEscape)
	d.frames(30)
	if got := d.Capture(func() { d.frames(1) }).RGBAAt(2, 42).R; got > 128 {
		t.Errorf("the pause menu leaves the game's corner at %d", got)
	}
}
