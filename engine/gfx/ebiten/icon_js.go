package ebiten

import (
	"image"
	"image/draw"
	"syscall/js"
)

// showIcon replaces the tab's icon. The browser encodes it, so that the program need not link an encoder.
func showIcon(document js.Value, icon image.Image) {
	size := icon.Bounds().Size()
	pixels := image.NewNRGBA(image.Rectangle{Max: size})
	draw.Draw(pixels, pixels.Rect, icon, icon.Bounds().Min, draw.Src)
	data := js.Global().Get("ImageData").New(size.X, size.Y)
	js.CopyBytesToJS(data.Get("data"), pixels.Pix)
	canvas := document.Call("createElement", "canvas")
	canvas.Set("width", size.X)
	canvas.Set("height", size.Y)
	canvas.Call("getContext", "2d").Call("putImageData", data, 0, 0)

	link := document.Call("querySelector", "link[rel=icon]")
	if link.IsNull() {
		link = document.Get("head").Call("appendChild", document.Call("createElement", "link"))
		link.Set("rel", "icon")
	}
	link.Set("href", canvas.Call("toDataURL"))
}
