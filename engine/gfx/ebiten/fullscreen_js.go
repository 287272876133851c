package ebiten

import (
	"syscall/js"

	"github.com/mullion/mullion/engine/input"
)

// fullscreenPage asks the browser for the whole screen, and tells the game what came of it.
type fullscreenPage struct {
	page js.Value
	told *queue
}

func (f fullscreenPage) isFullscreen() bool { return f.page.Get("fullscreenElement").Truthy() }

func (f fullscreenPage) reportFullscreen() {
	f.told.add(input.FullscreenEvent{Fullscreen: f.isFullscreen()})
}

// SetFullscreen enlarges the whole page, since nothing outside the enlarged element can have the keyboard.
func (f fullscreenPage) SetFullscreen(on bool) {
	switch {
	case on == f.isFullscreen():
	case !on:
		f.page.Call("exitFullscreen")
	case !f.page.Get("fullscreenEnabled").Truthy():
		f.reportFullscreen()
	default:
		var settled js.Func
		settled = js.FuncOf(func(js.Value, []js.Value) any {
			settled.Release()
			if !f.isFullscreen() {
				f.reportFullscreen()
			}
			return nil
		})
		f.page.Get("documentElement").Call("requestFullscreen").Call("then", settled, settled)
	}
}
