//go:build !js

package sdl2

import (
	"image"
	"time"
	"unsafe"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/internal/fullscreen"
	"github.com/mullion/mullion/engine/input"
)

type window struct {
	sdl      *library
	handle   windowHandle
	renderer rendererHandle
	// err is the first failure in drawing. It ends the loop after the frame.
	err        error
	closed     bool
	fullscreen *fullscreen.Switch

	width, height int32
	density       float32 // pixels in one of the desktop's units
	refresh       time.Duration

	vertices []vertex
	clip     rect
	event    event
	events   []input.Event
	pads     []pad
	text     textEntry
}

func (w *window) check(ok bool, doing string) {
	if !ok && w.err == nil {
		w.err = w.sdl.failed(doing)
	}
}

// closeRenderer also frees every texture.
func (w *window) closeRenderer() {
	w.sdl.DestroyRenderer(w.renderer)
	w.renderer = 0
}

func (w *window) Size() (width, height int) { return int(w.width), int(w.height) }

func (w *window) SetFullscreen(on bool) { w.fullscreen.Set(on) }

func (w *window) isFullscreen() bool { return w.sdl.GetWindowFlags(w.handle)&windowFullscreen != 0 }

func (w *window) setFullscreen(on bool) {
	var flags uint32
	if on {
		flags = windowFullscreen
	}
	w.sdl.SetWindowFullscreen(w.handle, flags)
}

func (w *window) Clipboard() string { return w.takeString(w.sdl.GetClipboardText()) }

// takeString copies and frees a string that SDL has allocated.
func (w *window) takeString(text *byte) string {
	if text == nil {
		return ""
	}
	defer w.sdl.Free(text)
	length := 0
	for *(*byte)(unsafe.Add(unsafe.Pointer(text), length)) != 0 {
		length++
	}
	return string(unsafe.Slice(text, length))
}

func (w *window) SetClipboard(text string) { w.sdl.SetClipboardText(text) }

func (w *window) Draw(texture gfx.Surface, vertices []gfx.Vertex, indices []uint32, clip image.Rectangle) {
	if len(indices) == 0 {
		return
	}
	s := texture.(*surface)
	w.vertices = w.vertices[:0]
	for i := range vertices {
		v := &vertices[i]
		w.vertices = append(w.vertices, vertex{
			x: v.X, y: v.Y,
			r: toByte(v.Color.R), g: toByte(v.Color.G), b: toByte(v.Color.B), a: toByte(v.Color.A),
			// SDL refuses the whole batch if one coordinate is outside the texture.
			u: unit(v.U / s.width), v: unit(v.V / s.height),
		})
	}
	w.clip = toRect(clip)
	w.sdl.RenderSetClipRect(w.renderer, &w.clip)
	status := w.sdl.RenderGeometry(w.renderer, s.handle, &w.vertices[0], int32(len(vertices)), &indices[0], int32(len(indices)))
	w.check(status == 0, "draw")
}

func unit(x float32) float32 {
	switch {
	case x > 1:
		return 1
	case x > 0:
		return x
	}
	return 0
}

func toByte(level float32) uint8 { return uint8(unit(level)*255 + 0.5) }

func toRect(r image.Rectangle) rect {
	return rect{int32(r.Min.X), int32(r.Min.Y), int32(r.Dx()), int32(r.Dy())}
}

type surface struct {
	window        *window
	handle        textureHandle
	width, height float32
}

func (w *window) NewSurface(width, height int) gfx.Surface {
	handle := w.sdl.CreateTexture(w.renderer, formatRGBA, textureStatic, int32(width), int32(height))
	w.check(handle != 0, "make a texture")
	premultiplied := w.sdl.ComposeCustomBlendMode(
		blendOne, blendOneMinusSourceAlpha, blendAdd, blendOne, blendOneMinusSourceAlpha, blendAdd)
	w.check(w.sdl.SetTextureBlendMode(handle, premultiplied) == 0, "blend premultiplied colours")
	w.sdl.SetTextureScaleMode(handle, filterLinear)
	s := &surface{w, handle, float32(width), float32(height)}
	s.Write(image.Rect(0, 0, width, height), make([]byte, 4*width*height)) // SDL leaves it undefined
	return s
}

func (s *surface) Write(area image.Rectangle, pixels []byte) {
	if area.Empty() {
		return
	}
	pixels = pixels[:4*area.Dx()*area.Dy()] // too few must panic here, not be read past in C
	status := s.window.sdl.UpdateTexture(s.handle, new(toRect(area)), &pixels[0], int32(4*area.Dx()))
	s.window.check(status == 0, "fill a texture")
}

func (s *surface) SetFilter(f gfx.Filter) {
	mode := int32(filterLinear)
	if f == gfx.Nearest {
		mode = filterNearest
	}
	s.window.sdl.RenderFlush(s.window.renderer) // or the draws that SDL has queued would get the new filter
	s.window.sdl.SetTextureScaleMode(s.handle, mode)
}

func (s *surface) Free() {
	if s.handle != 0 && s.window.renderer != 0 {
		s.window.sdl.DestroyTexture(s.handle)
	}
	s.handle = 0
}
