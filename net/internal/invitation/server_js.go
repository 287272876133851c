package invitation

import (
	"context"
	"syscall/js"

	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/internal/service/web/browser"
)

// PageServer returns the address of the page's host. Unless the page is static, that is the only server that it can reach.
func PageServer() string { return js.Global().Get("location").Get("host").String() }

// OnStaticPage reports whether the page is one that `mullion pack` wrote, on a host that may be no game server.
func OnStaticPage() bool {
	return js.Global().Get("document").Call("querySelector", "meta[name=mullion-static]").Truthy()
}

// NetworkBehind returns the way from a static page to a server, by the URL of that server's own page.
func NetworkBehind(page string) client.Network { return browser.DoorNetwork(page) }

// LookUp needs to ask nobody: whatever the link, a browser reaches the server of its own page.
func (Link) LookUp(context.Context) (string, error) { return PageServer(), nil }
