package shell

import (
	"errors"
	"time"

	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/addon"
	"github.com/mullion/mullion/internal/menus"
)

// heldSaveInterval is the time between saves while a key is held or a slider dragged.
const heldSaveInterval = 500 * time.Millisecond

// autosave keeps the open pages of settings saved. It cannot see what a game's own widgets change, so it follows
// the player's input, and a file that has not changed is not written.
type autosave struct {
	kit   menus.Kit
	pages []addon.SettingsPage

	// touched says that there has been input since the last save, and released that the player has let go.
	touched, released bool
	sinceSave         time.Duration
	// failure is the one last shown, which is not shown again for each key.
	failure string
}

func newAutosave(kit menus.Kit) *autosave {
	a := &autosave{kit: kit}
	app.Subscribe(kit.App, a.notice)
	kit.App.OnPoll(a.poll)
	return a
}

// keep saves pages for as long as their screen is open, and closes them with it.
func (a *autosave) keep(screen *ui.Screen, pages []addon.SettingsPage) {
	beneath := a.pages
	a.pages, a.sinceSave = pages, heldSaveInterval
	addon.Tie(screen, screen.Close, func() {
		a.failure = ""
		a.save()
		a.pages = beneath
		for _, page := range pages {
			if page.Close != nil {
				page.Close()
			}
		}
	})
}

func (a *autosave) notice(e input.Event) {
	if a.pages == nil {
		return
	}
	held := false
	switch e := e.(type) {
	case input.KeyEvent:
		held = e.Down
	case input.PadEvent:
		held = e.Down
	case input.MouseEvent:
		held = a.kit.App.Input.Held(input.MouseLeft)
		if !held && e.Button == input.NoKey {
			return
		}
	case input.WheelEvent:
		held = true
	}
	a.touched, a.released = true, a.released || !held
}

// poll runs after the frame's events have reached the widgets.
func (a *autosave) poll(elapsed time.Duration) {
	a.sinceSave += elapsed
	if a.released || a.touched && a.sinceSave >= heldSaveInterval {
		a.save()
	}
}

func (a *autosave) save() {
	a.touched, a.released, a.sinceSave = false, false, 0
	var failures error
	for _, page := range a.pages {
		if page.Save != nil {
			failures = errors.Join(failures, page.Save())
		}
	}
	if failures != nil && failures.Error() != a.failure {
		a.failure = failures.Error()
		a.kit.ToastError(failures)
	}
}
