//go:build !js

package ebiten

import (
	"runtime"
	"strings"

	"github.com/mullion/mullion/engine/input"
)

// keyboardFrame is all that Ebitengine tells of a desktop's keyboard in one frame. Only the text has an order. A key
// that was pressed within the frame counts as held, and so does a modifier that was released within it.
type keyboardFrame struct {
	held, pressed, released [input.MouseLeft]bool
	text                    string
	label                   func(input.Key) string
}

// report gives the frame its likeliest order, which matters on a slow machine: typing, then commands such as Enter
// or Ctrl+A. Control types nothing, so if it was let go in this frame, the commands came before the typing.
func (f *keyboardFrame) report(q *queue) {
	// X gives no text under Control, so text shows it to be up: a busy input method hands back its press after its release.
	for _, k := range [...]input.Key{input.KeyControlLeft, input.KeyControlRight} {
		if runtime.GOOS == "linux" && f.text != "" && q.down[k] && !f.pressed[k] && !f.released[k] {
			f.held[k] = false
		}
	}
	for k := input.KeyA; k < input.MouseLeft; k++ {
		if !f.held[k] {
			q.set(k, false)
		}
	}
	// X sends the letter of a shortcut that is made with the Meta key as text too.
	if runtime.GOOS == "linux" && (f.held[input.KeyMetaLeft] || f.held[input.KeyMetaRight]) {
		f.text = ""
	}
	f.take(q, input.KeyShiftLeft, input.KeyShiftRight, input.KeyAltLeft, input.KeyAltRight)
	typists := f.typists()

	controls := [...]input.Key{input.KeyControlLeft, input.KeyControlRight, input.KeyMetaLeft, input.KeyMetaRight}
	commandsFirst := false
	for _, k := range controls {
		commandsFirst = commandsFirst || f.released[k] && f.text != ""
	}
	if !commandsFirst {
		f.reportTyping(q, typists)
	}
	f.take(q, controls[:]...)
	for k := input.KeyMetaRight; k >= input.KeyA; k-- {
		if typists[k] == "" {
			f.take(q, k)
		}
	}
	if commandsFirst {
		for _, k := range controls {
			q.set(k, false)
		}
		f.reportTyping(q, typists)
	}
}

// typists returns the label of each pressed key whose character is in the text.
func (f *keyboardFrame) typists() map[input.Key]string {
	if f.text == "" {
		return nil
	}
	typists := map[input.Key]string{}
	for k := input.KeyA; k < input.MouseLeft; k++ {
		if !f.pressed[k] {
			continue
		}
		if label := strings.ToLower(f.label(k)); label != "" && strings.Contains(strings.ToLower(f.text), label) {
			typists[k] = label
		}
	}
	return typists
}

// reportTyping reports each character, after the press of the key that typed it.
func (f *keyboardFrame) reportTyping(q *queue, typists map[input.Key]string) {
	for _, char := range f.text {
		for k, label := range typists {
			if label == strings.ToLower(string(char)) {
				f.take(q, k)
			}
		}
		q.add(input.TextEvent{Rune: char})
	}
}

// take reports the keys that went down, once each.
func (f *keyboardFrame) take(q *queue, keys ...input.Key) {
	for _, k := range keys {
		if f.pressed[k] {
			f.pressed[k] = false
			q.press(k)
		} else if f.held[k] && !f.released[k] {
			q.set(k, true)
		}
	}
}
