package ebiten

import (
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mullion/mullion/engine/input"
)

// phoneDensity is the most pixels that a phone draws to a CSS pixel. Its screen may have three, which is more than
// twice the work for detail that is too fine to see.
const phoneDensity = 2

// MadeForTouch reports whether a finger is the device's main pointer, as on a phone or a tablet.
func (*host) MadeForTouch() bool {
	return js.Global().Call("matchMedia", "(pointer: coarse)").Get("matches").Bool()
}

// listenToTouch must come before Ebitengine runs, which reads the density once.
func (h *host) listenToTouch() {
	page := js.Global()
	if h.MadeForTouch() && page.Get("devicePixelRatio").Float() > phoneDensity {
		page.Set("devicePixelRatio", phoneDensity)
	}
	canvas := h.document.Call("querySelector", "body > canvas:last-of-type")
	for name, value := range map[string]string{
		"touch-action": "none", "user-select": "none", "-webkit-user-select": "none",
		"-webkit-touch-callout": "none", "-webkit-tap-highlight-color": "transparent",
	} {
		canvas.Get("style").Call("setProperty", name, value)
	}
	for kind, phase := range map[string]input.TouchPhase{
		"touchstart": input.TouchBegan, "touchmove": input.TouchMoved, "touchend": input.TouchEnded, "touchcancel": input.TouchCanceled,
	} {
		h.listen(canvas, kind, func(e js.Value) { h.touch(e, phase) })
	}
}

func (h *host) touch(e js.Value, phase input.TouchPhase) {
	if e.Get("cancelable").Bool() {
		e.Call("preventDefault") // The browser would add mouse events, and a menu to a long press.
	}
	if phase == input.TouchBegan && !h.focused {
		js.Global().Call("focus") // which those mouse events would have given
	}
	density, touches := ebiten.Monitor().DeviceScaleFactor(), e.Get("changedTouches")
	for i := range touches.Length() {
		t := touches.Index(i)
		h.add(input.TouchEvent{
			Finger: t.Get("identifier").Int(), Phase: phase,
			X: float32(t.Get("clientX").Float() * density), Y: float32(t.Get("clientY").Float() * density),
		})
	}
}
