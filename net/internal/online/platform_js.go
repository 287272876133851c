package online

import (
	"errors"
	"iter"
	"slices"
	"syscall/js"

	"github.com/mullion/mullion/engine/settings"
	"github.com/mullion/mullion/internal/jswindow"
)

// showRoomInAddress makes the page's address the link of a room, or of none. It drops a guest's name, which would
// otherwise log that guest in again after someone else has.
func showRoomInAddress(code string) {
	address := js.Global().Get("URL").New(js.Global().Get("location").Get("href"))
	query := address.Get("searchParams")
	query.Call("delete", "name")
	query.Call("delete", "room")
	if code != "" {
		query.Call("set", "room", code)
	}
	_, _ = jswindow.Call("history", "replaceState", nil, "", address) // a sandboxed frame keeps its address
}

// platformLockers is the tab's one locker, in its session storage. That outlives a reload, and no other tab sees it.
func platformLockers(_ settings.Storage, game string) lockers {
	return func(more bool) iter.Seq[locker] {
		l := tabLocker(game + "/place")
		if more { // whatever is there is this tab's own
			l.empty()
		}
		return slices.Values([]locker{l})
	}
}

// tabLocker is a key in the session storage.
type tabLocker string

func (l tabLocker) read() []byte {
	value, err := jswindow.Call("sessionStorage", "getItem", string(l))
	if err != nil || value.IsNull() {
		return nil
	}
	return []byte(value.String())
}

func (l tabLocker) write(data []byte) error {
	if _, err := jswindow.Call("sessionStorage", "setItem", string(l), string(data)); err != nil {
		return errors.New("the browser does not let this page store anything")
	}
	return nil
}

func (l tabLocker) empty() { _, _ = jswindow.Call("sessionStorage", "removeItem", string(l)) }
func (tabLocker) release() {}
