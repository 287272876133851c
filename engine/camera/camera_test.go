package camera_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/mullion/mullion/engine/camera"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
)

const frame = time.Second / 60

func ExampleParallax() {
	for _, scrolled := range []float64{0, 500, 1000} {
		fmt.Println(camera.Parallax(300, scrolled, 3000))
	}
	// Output:
	// 300
	// -200
	// 2300
}

func TestShakeIsBoundedByTheSettingAndEnds(t *testing.T) {
	for _, setting := range []float32{0, 0.5, 1} {
		c := camera.Camera{Shakes: setting}
		var furthest float32
		for range 600 {
			c.Update(frame)
			c.Shake(5)
			x, y := c.Offset()
			furthest = max(furthest, x, -x, y, -y)
		}
		if limit := setting * camera.MaxShake; furthest > limit || furthest < 0.9*limit {
			t.Errorf("at %v it moved %v, want just under %v", setting, furthest, limit)
		}
		c.Update(time.Second)
		if x, y := c.Offset(); x != 0 || y != 0 {
			t.Errorf("at %v it is still at %v, %v", setting, x, y)
		}
	}
}

func TestFlashesStayUnderThreeASecond(t *testing.T) {
	for setting, want := range map[float32]int{0: 0, 1: 10} {
		c, window := camera.Camera{Flashes: setting}, headless.New(16, 9)
		canvas := gfx.NewCanvas(window)
		flashes, before := 0, uint8(0)
		for range 4 * 60 {
			c.Flash(gfx.White())
			now := window.Capture(func() { c.DrawFlash(canvas); canvas.Flush() }).Pix[0]
			if now > before {
				flashes++
			}
			before = now
			c.Update(frame)
		}
		if flashes != want {
			t.Errorf("at %v there were %d flashes in four seconds, want %d", setting, flashes, want)
		}
	}
}
