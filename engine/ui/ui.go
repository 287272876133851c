// Package ui is menus: a tree of widgets becomes a scene that works by mouse, by touch, by keyboard alone and by gamepad.
//
// Widgets are structs whose fields may be changed at any time; the tree is laid out anew for each frame.
package ui

import (
	"slices"
	"time"

	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/language"
)

// Sizes in canvas units.
const (
	textSize      = 30
	smallTextSize = 24
	controlHeight = 68
	defaultGap    = 16
	textPadding   = 22
	panelPadding  = 36
)

const (
	toastLife = 6 * time.Second
	toastFade = 300 * time.Millisecond
	maxToasts = 4
)

// Cue is published on the app when a widget does something that a game may want to sound.
type Cue uint8

// The cues.
const (
	CueMove Cue = iota
	CueAccept
	CueBack
)

// UI is what the screens of one app share.
type UI struct {
	// Theme may be replaced at any time.
	Theme *Theme
	// Language translates what players read. It starts as [language.English].
	Language *language.Catalog

	app        *app.App
	clock      time.Duration
	usingPad   bool
	usingTouch bool
	// onPhone enlarges text and controls. It never changes, so nothing moves under a finger.
	onPhone bool
	toasts  []toast
	// share is set while a column lays out text that it had to shrink.
	share float32
}

type toast struct {
	text string
	born time.Duration
}

// New returns a UI that draws on a with a theme, or with [DefaultTheme] if that is nil.
func New(a *app.App, theme *Theme) *UI {
	if theme == nil {
		theme = DefaultTheme()
	}
	u := &UI{Theme: theme, Language: language.English(), app: a}
	a.OnPoll(func(elapsed time.Duration) { u.clock += elapsed })
	a.OnDraw(u.drawToasts)
	app.Subscribe(a, func(input.PadEvent) { u.usingPad = true })
	app.Subscribe(a, func(input.KeyEvent) { u.usingPad = false })
	app.Subscribe(a, func(input.MouseEvent) { u.usingPad = false })
	u.watchTouch()
	return u
}

// UsingPad reports whether the player last touched a gamepad, so that hints can name its buttons.
func (u *UI) UsingPad() bool { return u.usingPad }

// Toast shows a short notice above every scene for a few seconds. The oldest gives way to a fifth.
func (u *UI) Toast(text string) {
	u.toasts = slices.DeleteFunc(u.toasts, func(t toast) bool { return t.text == text })
	u.toasts = append(u.toasts[max(len(u.toasts)+1-maxToasts, 0):], toast{text, u.clock})
}

// Copy puts text on the clipboard, and reports whether it is there. If it is not, a toast says so.
func (u *UI) Copy(text string) bool {
	u.app.Window.SetClipboard(text)
	if u.app.Window.Clipboard() != text {
		u.Toast(u.Language.Text("Nothing was copied: the clipboard refused it. Try again with the mouse or the keyboard."))
		return false
	}
	return true
}

// Toasts returns the notices on show, oldest first.
func (u *UI) Toasts() []string {
	texts := make([]string, len(u.toasts))
	for i, t := range u.toasts {
		texts[i] = t.text
	}
	return texts
}

func (u *UI) drawToasts(c *gfx.Canvas) {
	const widest, margin = 620, 28
	u.toasts = slices.DeleteFunc(u.toasts, func(t toast) bool { return u.clock-t.born > toastLife })
	y := float32(margin)
	for _, t := range u.toasts {
		age := u.clock - t.born
		shown := float32(min(age, toastLife-age, toastFade)) / float32(toastFade)
		style := u.style(smallTextSize+2, u.Theme.Text)
		width := min(c.TextWidth(t.text, style)+1, widest*u.widening())
		height := u.paragraph(t.text, gfx.Rect{W: width}, style, false)
		text := gfx.Rect{X: gfx.Width - 2*margin - width + 40*(1-shown), Y: y + 20, W: width, H: height}
		c.Save()
		c.Fade(shown)
		u.Theme.Box(c, PartPanel, text.Inset(-margin, -20), State{})
		u.paragraph(t.text, text, style, true)
		c.Restore()
		y += height + 40 + defaultGap
	}
}

func (u *UI) box(part Part, area gfx.Rect, state State) { u.Theme.Box(u.app.Canvas, part, area, state) }
