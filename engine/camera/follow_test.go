package camera_test

import (
	"math"
	"testing"
	"time"

	"github.com/mullion/mullion/engine/camera"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
)

// smallScreen is 320 by 180, at 6 canvas units to one of its own.
func smallScreen() *gfx.Canvas {
	c := gfx.NewCanvas(headless.New(gfx.Width, gfx.Height))
	c.Fit(gfx.Resolution{Width: 320, Height: 180})
	return c
}

func near(a, b float32) bool { return math.Abs(float64(a-b)) < 0.01 }

func TestTrailingDoesNotDependOnTheFrameRate(t *testing.T) {
	const speed, lag = 300, 0.2
	want := speed - speed*lag/math.Ln2*(1-math.Exp2(-1/lag))
	for _, rate := range []int{10, 60, 250} {
		cam := camera.Camera{Lag: 200 * time.Millisecond}
		cam.Follow(0, 0)
		for i := 1; i <= rate; i++ {
			cam.Follow(speed*float32(i)/float32(rate), 0)
			cam.Update(time.Second / time.Duration(rate))
		}
		if x, _ := cam.Visible().Center(); !near(x, float32(want)) {
			t.Errorf("at %d frames a second it is at %v, want %v", rate, x, want)
		}
	}
}

func TestDeadZoneBoundsSnapAndJump(t *testing.T) {
	cam := camera.Camera{Zoom: 2, DeadZone: gfx.Point{X: 10, Y: 10}, Bounds: gfx.Rect{W: 1000, H: 50}, Snap: true}
	expect := func(when string, follow, left float32) {
		t.Helper()
		cam.Follow(follow, 0)
		cam.Update(frame)
		cam.Apply(smallScreen())
		if got, want := cam.Visible(), (gfx.Rect{X: left, Y: -20, W: 160, H: 90}); got != want {
			t.Errorf("%s it sees %v, want %v", when, got, want)
		}
	}
	expect("at first", 500, 420)
	expect("in the dead zone", 509, 420)
	expect("past it", 515.4, 425.5)
	expect("at the bounds", 995, 840)
	cam.Lag = time.Hour
	expect("lagging", 100, 840)
	cam.Jump()
	expect("after a jump", 100, 20)
}

func TestConversionsAgreeWithThePictureWhileItShakes(t *testing.T) {
	cam, c := camera.Camera{Zoom: 1.7, Shakes: 1}, smallScreen()
	cam.Follow(400, -70)
	cam.Shake(1)
	cam.Update(frame)
	cam.Apply(c)
	drawnX, drawnY := c.Locate(410, -60)
	x, y := cam.ToScreen(410, -60)
	if backX, backY := cam.ToWorld(x, y); !near(6*x, drawnX) || !near(6*y, drawnY) || !near(backX, 410) || !near(backY, -60) {
		t.Errorf("drawn at %v, %v; on the screen at %v, %v; back at %v, %v", drawnX, drawnY, x, y, backX, backY)
	}
	if shake := math.Abs(float64(x) - 177); shake < 0.1 || shake > camera.MaxShake/6.0 {
		t.Errorf("it shakes by %v", shake)
	}
}
