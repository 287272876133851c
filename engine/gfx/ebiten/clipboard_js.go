package ebiten

import (
	"syscall/js"
	"time"
)

const clipboardTimeout = 5 * time.Second

// clipboard uses the browser's, which secure pages have. Elsewhere text is copied and pasted within the game.
type clipboard struct{ copied string }

func (c *clipboard) Clipboard() string {
	system := js.Global().Get("navigator").Get("clipboard")
	if !system.Truthy() {
		return c.copied
	}
	read := make(chan js.Value, 1)
	var settle js.Func
	settle = js.FuncOf(func(_ js.Value, args []js.Value) any {
		read <- args[0]
		settle.Release()
		return nil
	})
	system.Call("readText").Call("then", settle, settle)
	select {
	case text := <-read:
		if text.Type() == js.TypeString {
			return text.String()
		}
	case <-time.After(clipboardTimeout): // the browser is still asking the player
	}
	return c.copied
}

func (c *clipboard) SetClipboard(text string) {
	c.copied = text
	if system := js.Global().Get("navigator").Get("clipboard"); system.Truthy() {
		system.Call("writeText", text)
	}
}
