package invitation

import (
	"context"
	"syscall/js"
)

// PageServer returns the address of the only server that a browser can reach.
func PageServer() string { return js.Global().Get("location").Get("host").String() }

// LookUp needs to ask nobody: whatever the link, a browser reaches the server of its own page.
func (Link) LookUp(context.Context) (string, error) { return PageServer(), nil }
