package addon

import (
	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/ui"
)

// Tie fits a screen, which may be a game's own, into the client. Esc and B call back unless the screen has another use
// for them. gone, which may be nil, is called after the screen's own OnLeave.
func Tie(screen *ui.Screen, back, gone func()) {
	if screen.OnBack == nil {
		screen.OnBack = back
	}
	own := screen.OnLeave
	screen.OnLeave = func() {
		for _, do := range [...]func(){own, gone} {
			if do != nil {
				do()
			}
		}
	}
}

// PushChosen pushes the screen that a game's replacement makes for a subject, and reports true. If there is no
// replacement, or it returns nil, it pushes the built-in screen. Either may have pushed itself.
func PushChosen[C, T any](a *app.App, replacement func(C, T) *ui.Screen, client C, subject T, builtIn func() *ui.Screen) (_ *ui.Screen, own bool) {
	var screen *ui.Screen
	if replacement != nil {
		screen = replacement(client, subject)
	}
	own = screen != nil
	if !own {
		screen = builtIn()
	}
	a.Scenes.Push(screen)
	return screen, own
}
