package shell

import (
	"errors"
	"fmt"
	"io/fs"
	"syscall/js"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/language"
	"github.com/mullion/mullion/engine/settings"
	"github.com/mullion/mullion/engine/snapshot"
	"github.com/mullion/mullion/internal/jswindow"
)

var (
	errStorageBlocked = errors.New("this browser blocks the site's storage. To keep your settings and scores, allow cookies and site data for it")
	errStorageFull    = errors.New("this browser's storage for the site is full. Free some in the browser's settings, under site data")
)

// localStorage keeps a game's files in the browser.
type localStorage struct{ prefix string }

func defaultStorage(game string) (settings.Storage, error) {
	_, err := jswindow.Call("localStorage", "getItem", game)
	return localStorage{game + "/"}, explainStorage(err)
}

// explainStorage tells the player what to do about a full or forbidden storage. It returns nil for nil.
func explainStorage(err error) error {
	if err == nil {
		return nil
	}
	if thrown, ok := errors.AsType[js.Error](err); ok && thrown.Get("name").String() == "QuotaExceededError" {
		return errStorageFull
	}
	return errStorageBlocked
}

func (s localStorage) Read(name string) ([]byte, error) {
	value, err := jswindow.Call("localStorage", "getItem", s.prefix+name)
	if err != nil {
		return nil, explainStorage(err)
	}
	if value.IsNull() {
		return nil, fs.ErrNotExist
	}
	return []byte(value.String()), nil
}

func (s localStorage) Write(name string, data []byte) error {
	_, err := jswindow.Call("localStorage", "setItem", s.prefix+name, string(data))
	return explainStorage(err)
}

func (s localStorage) Locate(name string) string {
	return fmt.Sprintf("%s in this site's local storage", s.prefix+name)
}

// tellPage raises the event "mullion:finished" on the window.
func tellPage(last *engine.Runner) {
	codec, err := snapshot.NewCodec(last.World())
	if err != nil || codec.Capture(&snapshot.Snapshot{}) != nil {
		return // a game that is only played locally need not have a hash
	}
	detail := map[string]any{"ticks": last.Tick(), "score": last.Outcome().Score, "state_hash": fmt.Sprintf("%016x", codec.Hash())}
	js.Global().Call("dispatchEvent", js.Global().Get("CustomEvent").New("mullion:finished", map[string]any{"detail": detail}))
}

// onPageGone calls last as the tab is closed or reloaded. No frame is running then, and none follows.
func onPageGone(last func()) {
	js.Global().Call("addEventListener", "pagehide", js.FuncOf(func(js.Value, []js.Value) any {
		last()
		return nil
	}))
}

// translatePage gives the loader its words in the player's language, for when the game stops and for the next visit.
func translatePage(say *language.Catalog) {
	loader := js.Global().Get("mullionWords")
	if !loader.Truthy() { // a page of the game's own
		return
	}
	english, words := loader.Get("english"), map[string]any{}
	for i := range english.Length() {
		words[english.Index(i).String()] = say.Text(english.Index(i).String())
	}
	loader.Call("speak", say.Current().Tag, words)
}
