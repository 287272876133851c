//go:build !js

package ebiten

import (
	"runtime"
	"strings"
	"testing"

	"github.com/mullion/mullion/engine/input"
)

// seen returns the presses and the text that a game gets from frames. A frame is its text, then "|" and its keys:
// +K went down, -K went up, *K did both, and =K stayed down.
func seen(t *testing.T, frames ...string) string {
	var (
		q     queue
		state input.State
		got   []string
	)
	for _, frame := range frames {
		text, keys, _ := strings.Cut(frame, "|")
		f := keyboardFrame{text: text, label: func(k input.Key) string {
			return map[input.Key]string{input.KeyA: "a", input.KeyB: "b", input.KeyR: "к", input.KeyV: "v"}[k]
		}}
		for word := range strings.FieldsSeq(keys) {
			var k input.Key
			if err := k.UnmarshalText([]byte(word[1:])); err != nil {
				t.Fatal(err)
			}
			f.pressed[k], f.released[k] = strings.ContainsAny(word, "+*"), strings.ContainsAny(word, "-*")
			f.held[k] = word[0] != '-' || k.IsModifier()
		}
		f.report(&q)
		for _, e := range state.Update(0, q.Events(nil), nil) {
			switch e := e.(type) {
			case input.TextEvent:
				got = append(got, "'"+string(e.Rune)+"'")
			case input.KeyEvent:
				if e.Down && !e.Key.IsModifier() {
					got = append(got, map[bool]string{true: "Ctrl+"}[e.Control]+map[bool]string{true: "Shift+"}[e.Shift]+e.Key.String())
				}
			}
		}
	}
	return strings.Join(got, " ")
}

func TestASlowFrameKeepsItsKeysAndText(t *testing.T) {
	cases := map[string][]string{
		"B 'b' A 'a' 'a' Enter": {"baa|*A *B *Enter"},
		"A 'a' A 'a'":           {"a|*A", "a|*A"},
		"Shift+R 'К'":           {"К|*ShiftLeft *R"},
		"Shift+Tab Tab":         {"|*ShiftLeft *Tab", "|*Tab"},
		"A 'a' Ctrl+V":          {"a|*A +ControlLeft +V"},
		"Ctrl+V A 'a'":          {"a|*ControlLeft *V *A"},
		"Ctrl+V B 'b'":          {"|+ControlLeft +V", "b|-ControlLeft -V *B"},
		"Ctrl+A 'é'":            {"|*ControlLeft *A", "é|"},
		"V '@'":                 {"|+ControlLeft +AltRight *V", "@|=ControlLeft =AltRight"},
	}
	if runtime.GOOS == "linux" {
		cases["Ctrl+V"] = []string{"v|*MetaLeft *V"}
		cases["B 'b' A 'a'"] = []string{"|+ControlLeft", "b|=ControlLeft *B", "a|=ControlLeft *A"}
	}
	for want, frames := range cases {
		if got := seen(t, frames...); got != want {
			t.Errorf("%q gave %s, want %s", frames, got, want)
		}
	}
}
