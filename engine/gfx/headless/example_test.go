package headless_test

import (
	"fmt"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
)

func ExampleWindow_Capture() {
	window := headless.New(192, 108)
	canvas := gfx.NewCanvas(window)
	picture := window.Capture(func() {
		canvas.Begin()
		canvas.Circle(gfx.Width/2, gfx.Height/2, 200, gfx.RGB(0xff0000))
		canvas.Flush()
	})
	fmt.Println(picture.RGBAAt(96, 54))
	// Output: {255 0 0 255}
}
