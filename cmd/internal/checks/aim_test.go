package checks

import (
	"fmt"
	"image"
	"math"
	"os/exec"
	"testing"

	"github.com/mullion/mullion/engine/app/windowtest"
)

// Colours that examples/aim gives to one thing each. It draws all three from the world, and none from the mouse.
const (
	shipColor   = 0x7fe9ff
	sightColor  = 0xffd166
	targetColor = 0xff4f9a
)

// aimsTruly points into a zoomed, following camera, in a wide window and in a tall one with bars.
func aimsTruly(t *testing.T, program string) {
	window := windowtest.Open(t, exec.Command(program))
	window.Wait("the match", func() bool {
		window.Tap("Return")
		_, found := middleOf(window.Screenshot(), targetColor)
		return found
	})
	aimed := func(x, y int, when string) {
		pointer := complex(float64(x), float64(y))
		window.Wait(fmt.Sprintf("the target on, and the gun towards, %d,%d %s", x, y, when), func() bool {
			picture := window.Screenshot()
			ship, _ := middleOf(picture, shipColor)
			sight, _ := middleOf(picture, sightColor)
			target, _ := middleOf(picture, targetColor)
			miss, turn := target-pointer, (sight-ship)/(pointer-ship)
			return math.Hypot(real(miss), imag(miss)) < 2.5 && math.Abs(math.Atan2(imag(turn), real(turn))) < 0.04
		})
	}
	window.Click(1000, 150)
	aimed(1000, 150, "at the start")

	// The ship stops at the left wall, and the target, which is kept inside the arena, stays to its right.
	window.Hold("a")
	window.Wait("the camera to pass the wall", func() bool { return colorAt(window.Screenshot(), 200, 360) == 0x070a18 })
	window.Release("a")
	aimed(1000, 150, "with the mouse still")

	window.Resize(900, 900)
	window.Wait("the new size", func() bool { return window.Screenshot().Bounds().Dy() == 900 })
	window.Click(700, 620)
	aimed(700, 620, "between bars")
}

func colorAt(picture image.Image, x, y int) uint32 {
	r, g, b, _ := picture.At(x, y).RGBA()
	return r>>8<<16 | g>>8<<8 | b>>8
}

// middleOf returns the mean place of the pixels of a colour, as x + yi.
func middleOf(picture image.Image, color uint32) (middle complex128, found bool) {
	var count complex128
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if colorAt(picture, x, y) == color {
				middle += complex(float64(x), float64(y))
				count++
			}
		}
	}
	return middle / count, count != 0
}
