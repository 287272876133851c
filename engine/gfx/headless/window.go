// Package headless is a window that needs no display, for tests and benchmarks. It takes scripted input, and either
// throws triangles away or paints them in software.
package headless

import (
	"image"
	"image/draw"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
)

// Window is a [gfx.Window] in memory.
type Window struct {
	// Width and Height are in pixels, and may change between frames.
	Width, Height int
	// Gamepads are the gamepads that are plugged in.
	Gamepads   []input.Pad
	Fullscreen bool
	// Transparent has [Window.Capture] start from a clear picture, in place of a black one.
	Transparent bool
	// Phone says that the window is made for touch. Set it before the first frame.
	Phone bool
	// SystemFonts, if set before a canvas is made, lets its text fall back on the machine's fonts. Its pictures then
	// differ from one machine to another.
	SystemFonts bool

	events    []input.Event
	clipboard string
	field     gfx.Field
	hasField  bool
	picture   *image.RGBA
}

// New returns a window of the given size in pixels. It paints nothing outside [Window.Capture].
func New(width, height int) *Window { return &Window{Width: width, Height: height} }

// Capture returns the picture that frame draws. The frame must flush its canvas.
func (w *Window) Capture(frame func()) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, w.Width, w.Height))
	if !w.Transparent {
		draw.Draw(picture, picture.Rect, image.Black, image.Point{}, draw.Src)
	}
	w.picture = picture
	frame()
	w.picture = nil
	return picture
}

// Send queues events for the next frame.
func (w *Window) Send(events ...input.Event) { w.events = append(w.events, events...) }

// Tap queues a press and a release of each key.
func (w *Window) Tap(keys ...input.Key) {
	for _, k := range keys {
		w.Send(input.KeyEvent{Key: k, Down: true}, input.KeyEvent{Key: k})
	}
}

// Type queues the characters of text.
func (w *Window) Type(text string) {
	for _, char := range text {
		w.Send(input.TextEvent{Rune: char})
	}
}

// Click queues a move to a pixel and a click of the left button there.
func (w *Window) Click(x, y float32) {
	w.Send(input.MouseEvent{X: x, Y: y},
		input.MouseEvent{X: x, Y: y, Button: input.MouseLeft, Down: true},
		input.MouseEvent{X: x, Y: y, Button: input.MouseLeft})
}

// Size implements [gfx.Window].
func (w *Window) Size() (width, height int) { return w.Width, w.Height }

// Events implements [gfx.Window].
func (w *Window) Events(events []input.Event) []input.Event {
	events = append(events, w.events...)
	w.events = w.events[:0]
	return events
}

// Pads implements [gfx.Window].
func (w *Window) Pads(pads []input.Pad) []input.Pad { return append(pads, w.Gamepads...) }

// KeyLabel implements [gfx.Window]. It knows no layout.
func (w *Window) KeyLabel(input.Key) string { return "" }

// SetFullscreen implements [gfx.Window].
func (w *Window) SetFullscreen(on bool) { w.Fullscreen = on }

// Clipboard implements [gfx.Window]. The clipboard is the window's own.
func (w *Window) Clipboard() string { return w.clipboard }

// SetClipboard implements [gfx.Window].
func (w *Window) SetClipboard(text string) { w.clipboard = text }

// UsesSystemFonts gives SystemFonts to the canvas.
func (w *Window) UsesSystemFonts() bool { return w.SystemFonts }

// NewSurface implements [gfx.Window].
func (w *Window) NewSurface(width, height int) gfx.Surface {
	return &surface{texels: image.NewRGBA(image.Rect(0, 0, width, height))}
}

// Draw implements [gfx.Window].
func (w *Window) Draw(texture gfx.Surface, vertices []gfx.Vertex, indices []uint32, clip image.Rectangle) {
	if w.picture == nil {
		return
	}
	clip = clip.Intersect(w.picture.Rect)
	for i := 0; i+2 < len(indices); i += 3 {
		paint(w.picture, clip, texture.(*surface), &vertices[indices[i]], &vertices[indices[i+1]], &vertices[indices[i+2]])
	}
}
