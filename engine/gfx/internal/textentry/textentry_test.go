package textentry_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/engine/gfx/internal/textentry"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/ui"
)

func TestEditsBringAFieldToAnyTextAndCaret(t *testing.T) {
	window, field := headless.New(64, 36), &ui.TextInput{}
	a := app.New(window)
	a.Scenes.Push(ui.New(a, nil).Screen(field))
	a.Frame(0)
	random := rand.New(rand.NewPCG(1, 2))
	word := func() (text string) {
		for range random.IntN(4) {
			text += []string{"a", "a", "é", "あ", "😀"}[random.IntN(5)]
		}
		return text
	}
	for range 500 {
		if random.IntN(3) == 0 {
			window.Send(input.KeyEvent{Key: input.KeyShiftLeft, Down: true})
			window.Tap(input.KeyHome, input.KeyShiftLeft)
			a.Frame(0)
		}
		from, _ := window.Field()
		before, after := word(), word()
		window.Send(textentry.Edits(nil, textentry.Line{Text: from.Text, Start: from.Start, End: from.End}, before+after, len(before))...)
		a.Frame(0)
		if got, _ := window.Field(); got.Text != before+after || got.Start != len(before) || got.End != len(before) {
			t.Fatalf("from %+v to %s|%s gave %+v", from, before, after, got)
		}
	}
}

// Enter may have emptied the field, or moved to the next, earlier in the frame.
func TestTypingAtTheCaretNamesNoOtherText(t *testing.T) {
	got := textentry.Edits(nil, textentry.Line{Text: "aaa", Start: 1, End: 1}, "aaaa", 2)
	if want := []input.Event{input.EditEvent{Text: "a"}}; !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestADeadKeyIsNoInputMethod(t *testing.T) {
	for composition, want := range map[string]bool{"´": false, "ˆ": false, "^": false, "": false, "ｗ": true, "w": true, "あ": true, "ㅈ": true} {
		if textentry.IsInputMethod(composition) != want {
			t.Errorf("IsInputMethod(%q) is %t", composition, !want)
		}
	}
}
