package main

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/engine/tilemap/mapview"
)

const maxPNGPixels = 1 << 28

func writePNG(view *mapview.View, path string) error {
	picture, err := render(view)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(png.Encode(file, picture), file.Close())
}

// render draws the map as Tiled's tmxrasterizer does, one canvas at a time.
func render(view *mapview.View) (*image.NRGBA, error) {
	area := view.Bounds()
	if pixels := float64(area.W) * float64(area.H); pixels < 1 || pixels > maxPNGPixels {
		return nil, fmt.Errorf("the map is %.0f by %.0f pixels, and a picture holds from 1 to %d", area.W, area.H, maxPNGPixels)
	}
	view.NoParallax, view.Outlines = true, true
	window := headless.New(gfx.Width, gfx.Height)
	window.Transparent = true
	c := gfx.NewCanvas(window)
	whole := image.NewNRGBA(image.Rect(0, 0, int(area.W), int(area.H)))
	for y := 0; y < whole.Rect.Dy(); y += gfx.Height {
		for x := 0; x < whole.Rect.Dx(); x += gfx.Width {
			part := window.Capture(func() {
				c.Begin()
				c.Translate(-area.X-float32(x), -area.Y-float32(y))
				view.Draw(c, 0)
				c.Flush()
			})
			paste(whole, part, image.Pt(x, y))
		}
	}
	return whole, nil
}

// paste undoes the premultiplying to the nearest level, where package draw would round down.
func paste(whole *image.NRGBA, part *image.RGBA, at image.Point) {
	size := whole.Rect.Intersect(part.Rect.Add(at)).Size()
	for y := range size.Y {
		for x := range size.X {
			if p := part.RGBAAt(x, y); p.A > 0 {
				level := func(v uint8) uint8 { return uint8(min((255*int(v)+int(p.A)/2)/int(p.A), 255)) }
				whole.SetNRGBA(at.X+x, at.Y+y, color.NRGBA{R: level(p.R), G: level(p.G), B: level(p.B), A: p.A})
			}
		}
	}
}
