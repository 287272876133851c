package ebiten

import (
	"github.com/ebitengine/purego/objc"
	"github.com/hajimehoshi/ebiten/v2"
)

// returnKeyboard gives the keyboard back to the window's own view. Ebitengine leaves it with the view that served the
// last session, whose text reaches no one.
func returnKeyboard() {
	ebiten.RunOnMainThread(func() {
		window := objc.ID(objc.GetClass("NSApplication")).Send(objc.RegisterName("sharedApplication")).Send(objc.RegisterName("mainWindow"))
		window.Send(objc.RegisterName("makeFirstResponder:"), window.Send(objc.RegisterName("contentView")))
	})
}
