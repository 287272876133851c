package main

import (
	"bytes"
	"encoding/base64"
	"image/png"
	"syscall/js"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
)

// drawText takes a text and a font file or "", and returns a PNG of the text or an error. Files are in base 64.
func drawText(_ js.Value, args []js.Value) any {
	window := headless.New(700, 200)
	file, _ := base64.StdEncoding.DecodeString(args[1].String())
	window.SystemFonts = len(file) == 0
	c := gfx.NewCanvas(window)
	if len(file) > 0 {
		if _, err := c.AddFont(file); err != nil {
			return err.Error()
		}
	}
	var picture bytes.Buffer
	_ = png.Encode(&picture, window.Capture(func() { // a buffer takes all
		c.Fit(gfx.Resolution{Width: window.Width, Height: window.Height})
		c.Text(args[0].String(), 20, 100, gfx.TextStyle{Size: 64, Color: gfx.White()})
		c.Flush()
	}))
	return base64.StdEncoding.EncodeToString(picture.Bytes())
}
