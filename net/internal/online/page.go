package online

import (
	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/net/client"
)

// page is a full screen that shows something of a connection, and keeps it up to date for as long as it is open.
type page struct {
	*menus.Page
	*watcher
}

// pushPage pushes a page that says who is connected where, or that the connection is being restored.
func (c *connection) pushPage(title string, body ui.Widget) *page {
	p := &page{Page: c.PushPage(title, body)}
	p.watcher = watchWhileOpen(c.App, p.Screen)
	p.everyFrame(func() {
		switch c.Status() {
		case client.Online:
			p.Aside.Text, p.Aside.Tone = c.Player().Name+"  ·  "+c.shared, ui.Muted
		case client.Reconnecting:
			p.Aside.Text, p.Aside.Tone = c.Text("Connection lost. Reconnecting…"), ui.Bad
		case client.Offline:
			p.Aside.Text, p.Aside.Tone = c.shared, ui.Muted
		}
	})
	return p
}

// fetchWhenConnected calls fetch at once, and again after each reconnection.
func (p *page) fetchWhenConnected(fetch func()) {
	on(p.watcher, func(reconnected) { fetch() })
	fetch()
}

// watcher holds the subscriptions of one screen, and ends them together.
type watcher struct {
	app  *app.App
	ends []func()
}

// watchWhileOpen returns a watcher that ends when the screen leaves the stack. It takes the screen's OnLeave.
func watchWhileOpen(a *app.App, screen *ui.Screen) *watcher {
	w := &watcher{app: a}
	screen.OnLeave = w.end
	return w
}

// on calls receive with each event of its type until the watcher ends.
func on[T any](w *watcher, receive func(T)) { w.atEnd(app.Subscribe(w.app, receive)) }

// everyFrame calls refresh at once and then each frame, also while a dialog covers the screen, which shows through.
func (w *watcher) everyFrame(refresh func()) {
	on(w, func(frameBegan) { refresh() })
	refresh()
}

func (w *watcher) atEnd(do func()) { w.ends = append(w.ends, do) }

func (w *watcher) end() {
	for _, do := range w.ends {
		do()
	}
	w.ends = nil
}
