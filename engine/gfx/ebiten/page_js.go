package ebiten

import (
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
)

// wheelUnitsPerNotch is indexed by a wheel event's deltaMode: pixels, lines or pages.
var wheelUnitsPerNotch = [...]float64{100, 3, 0.1}

// mouseButtons is indexed by a mouse event's button.
var mouseButtons = [...]input.Key{input.MouseLeft, input.MouseMiddle, input.MouseRight, input.MouseBack, input.MouseForward}

// host listens to the page itself. Ebitengine's own listeners take every key from the browser, type the letters of
// shortcuts, miss composed and pasted text, and report nothing of what happened while the tab was hidden.
type host struct {
	queue
	keyboard
	fullscreenPage
	document js.Value
	// stop removes every listener.
	stop js.Value
}

func openHost(config gfx.WindowConfig) *host {
	page := js.Global()
	h := &host{document: page.Get("document"), stop: page.Get("AbortController").New()}
	h.fullscreenPage = fullscreenPage{page: h.document, told: &h.queue}
	h.document.Set("title", config.Title)
	if config.Icon != nil {
		showIcon(h.document, config.Icon)
	}
	h.listenToKeyboard()
	h.listenToMouse()
	h.listenToTouch()
	h.listen(page, "focus", func(js.Value) { h.readFocus() })
	h.listen(page, "blur", func(js.Value) { h.readFocus() })
	h.listen(h.document, "visibilitychange", func(js.Value) {
		if h.document.Get("hidden").Bool() && !h.focused {
			h.add(input.FocusEvent{}) // a gamepad may have been playing without the focus
		}
		h.readFocus()
	})
	h.listen(h.document, "fullscreenchange", func(js.Value) { h.reportFullscreen() })
	if config.Fullscreen {
		h.reportFullscreen() // a page may not fill the screen before the player has touched it
	}
	return h
}

func (h *host) close() {
	h.stop.Call("abort")
	h.removeElements()
}

// listen calls handle for each event of a kind. It must not block.
func (h *host) listen(target js.Value, kind string, handle func(e js.Value)) {
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	target.Call("addEventListener", kind, listener, map[string]any{"capture": true, "signal": h.stop.Get("signal")})
}

func (h *host) poll() { h.readFocus() }

func (h *host) readFocus() {
	focused := h.document.Call("hasFocus").Bool() && !h.document.Get("hidden").Bool()
	if h.focused && !focused {
		for k := range input.KeyCount {
			h.set(k, false) // its release will go elsewhere
		}
	}
	h.focus(focused)
}

func (h *host) listenToMouse() {
	page := js.Global()
	move := func(e js.Value) {
		density := ebiten.Monitor().DeviceScaleFactor()
		h.point(float32(e.Get("clientX").Float()*density), float32(e.Get("clientY").Float()*density))
	}
	click := func(e js.Value, down bool) {
		move(e)
		if button := e.Get("button").Int(); button >= 0 && button < len(mouseButtons) {
			h.set(mouseButtons[button], down)
		}
	}
	h.listen(page, "mousemove", move)
	h.listen(page, "mouseup", func(e js.Value) { click(e, false) })
	h.listen(page, "mousedown", func(e js.Value) {
		h.focusForClick()
		click(e, true)
	})
	h.listen(page, "wheel", func(e js.Value) {
		if e.Get("ctrlKey").Truthy() && !h.captured {
			e.Call("stopPropagation") // the browser zooms
			return
		}
		move(e)
		// Firefox counts in pixels only if the distance is read before the mode.
		distance := e.Get("deltaY").Float()
		if mode := e.Get("deltaMode").Int(); distance != 0 && mode < len(wheelUnitsPerNotch) {
			h.add(input.WheelEvent{Notches: float32(-distance / wheelUnitsPerNotch[mode])})
		}
	})
}
