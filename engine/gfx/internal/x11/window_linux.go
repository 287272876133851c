//go:build amd64 || arm64

package x11

import (
	"encoding/binary"
	"os"
	"slices"
)

const (
	clientMessage = 33
	// toWindowManager is the event mask that reaches it through the root window.
	toWindowManager = 1<<19 | 1<<20
)

// Window is this process's window as the window manager sees it. A nil Window knows nothing and does nothing.
type Window struct {
	*connection
	title string
	id    uint32

	clientList, process, name, utf8, state, fullscreen uint32
}

// Watch returns the window that has, or will have, this title. It returns nil if there is no X server.
func Watch(title string) *Window {
	c := dial()
	if c == nil {
		return nil
	}
	return &Window{
		connection: c, title: title,
		clientList: c.atom("_NET_CLIENT_LIST"), process: c.atom("_NET_WM_PID"), name: c.atom("_NET_WM_NAME"),
		utf8: c.atom("UTF8_STRING"), state: c.atom("_NET_WM_STATE"), fullscreen: c.atom("_NET_WM_STATE_FULLSCREEN"),
	}
}

// Close ends the connection to the X server.
func (w *Window) Close() {
	if w != nil {
		w.disconnect(w.conn)
	}
}

// Fullscreen reports whether the window fills a screen. That is known once a window manager lists the window.
func (w *Window) Fullscreen() (on, known bool) {
	if !w.find() {
		return false, false
	}
	return slices.Contains(w.numbers(w.id, w.state, atomType), w.fullscreen), true
}

// SetFullscreen asks the window manager for a change, if one lists the window.
func (w *Window) SetFullscreen(on bool) {
	if !w.find() {
		return
	}
	const itemBits, fromApplication = 32, 1
	var add uint32
	if on {
		add = 1
	}
	w.sendEvent(w.conn, 0, w.root, toWindowManager, &packet{clientMessage | itemBits<<8, w.id, w.state, add, w.fullscreen, 0, fromApplication})
	w.flush(w.conn)
}

// find sets id, and reports whether it could. It goes by the title too, since sandboxes repeat process numbers.
func (w *Window) find() bool {
	if w == nil {
		return false
	}
	listed := w.numbers(w.root, w.clientList, windowType)
	if slices.Contains(listed, w.id) {
		return true
	}
	for _, id := range listed {
		if slices.Contains(w.numbers(id, w.process, cardinalType), uint32(os.Getpid())) && string(w.property(id, w.name, w.utf8)) == w.title {
			w.id = id
			return true
		}
	}
	return false
}

func (w *Window) numbers(window, name, kind uint32) (numbers []uint32) {
	for word := range slices.Chunk(w.property(window, name, kind), 4) {
		if len(word) == 4 {
			numbers = append(numbers, binary.NativeEndian.Uint32(word))
		}
	}
	return numbers
}
