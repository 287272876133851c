package conformance

import (
	"fmt"
	"testing"

	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/ui"
)

// showForm shows a field and a button, and prints the field when F9 is let go.
func showForm(backend gfx.Backend) error {
	return app.Run(backend, gfx.WindowConfig{Title: "Form", Width: 160, Height: 90}, func(a *app.App) error {
		field := &ui.TextInput{}
		screen := ui.New(a, nil).Screen(ui.Column(field, &ui.Button{}))
		screen.Shortcuts = map[rune]func(){'r': func() { fmt.Println("shortcut") }}
		app.Subscribe(a, func(e input.KeyEvent) {
			if e.Key == input.KeyF9 && !e.Down {
				fmt.Printf("holds %q\n", field.Text)
			}
		})
		a.Scenes.Push(screen)
		fmt.Println("ready")
		return nil
	})
}

func TestBackendsEditTextAlikeOnEveryLayout(t *testing.T) {
	// X's codes, since xdotool would change the layout to reach a name.
	const a, c, e, q, r, v, x, equal, altGr = "38", "54", "26", "24", "27", "55", "53", "21", "108"
	for _, backend := range backends() {
		t.Run(backend.Name, func(t *testing.T) {
			s := openProgram(t, backend, "form")
			// Each press is seen through before the next, since a slow frame's presses have no order.
			press := func(keys, want string) {
				t.Helper()
				s.after(func() { s.xdotool("key", keys, "F9") }, fmt.Sprintf("holds %q", want))
			}
			press(q, "q")
			press("ctrl+"+a, "q")
			press("ctrl+"+c, "q")
			press("ctrl+"+equal, "q")
			press("End", "q")
			press("ctrl+"+v, "qq")
			press("super+"+v, "qqq")
			press("shift+Insert", "qqqq")

			s.SetLayout("de")
			press(altGr+"+"+q, "qqqq@")
			s.xdotool("key", equal) // the dead acute accent
			press(e, "qqqq@é")

			s.SetLayout("ru")
			press(r, "qqqq@éк")
			press("ctrl+"+a, "qqqq@éк")
			press("ctrl+"+x, "")
			press("ctrl+"+v, "qqqq@éк")
			press("Tab", "qqqq@éк")
			s.after(func() { s.xdotool("key", r) }, "shortcut")
		})
	}
}
