package screens

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/mullion/mullion/engine/input"
)

// sentence returns an error with a capital and a full stop. A path or an address at its start keeps its case.
func sentence(err error) string {
	text := err.Error()
	if word, _, _ := strings.Cut(text, " "); !strings.ContainsAny(word, `./\:`) {
		text = capitalize(text)
	}
	if !strings.HasSuffix(text, ".") {
		text += "."
	}
	return text
}

func capitalize(text string) string {
	if first, size := utf8.DecodeRuneInString(text); size > 0 {
		return string(unicode.ToUpper(first)) + text[size:]
	}
	return ""
}

// figure writes a number with commas between its thousands.
func figure(n int64) string {
	text := strconv.FormatInt(n, 10)
	for i := len(text) - 3; i > 0 && text[i-1] != '-'; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

// clockTime writes a length of time as m:ss, or h:mm:ss.
func clockTime(d time.Duration) string {
	seconds := int64(d.Round(time.Millisecond).Seconds())
	if seconds >= 3600 {
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// Label returns what to press for the named action, on the device that the player last used: "Space", or "A".
// When two players share the keyboard it names the key of each. It allocates, so a view asks only when a hint changes.
func (c *Client) Label(action string) string {
	binding := c.Controls.Find(action)
	if c.UI.UsingPad() {
		return cmp.Or(binding.Pad[0], binding.Pad[1]).String()
	}
	shared := c.play != nil && len(c.play.Feed().Seats())-c.App.Input.PadCount() > 1
	if shared && binding.Keys[0] != input.NoKey && binding.Keys[1] != input.NoKey {
		return c.KeyLabel(binding.Keys[0]) + " or " + c.KeyLabel(binding.Keys[1])
	}
	return c.KeyLabel(cmp.Or(binding.Keys[0], binding.Keys[1]))
}

// KeyLabel returns a key's name for the player to read, as their own layout prints it.
func (c *Client) KeyLabel(k input.Key) string {
	name := k.String()
	label := c.App.Window.KeyLabel(k)
	// Digits keep their names: on AZERTY the unshifted signs would be no help.
	if utf8.RuneCountInString(strings.TrimSpace(label)) == 1 && (k <= input.KeyZ || k >= input.KeyMinus && k <= input.KeySlash) {
		return strings.ToUpper(label)
	}
	for _, side := range []string{"Left", "Right"} {
		if key, ok := strings.CutSuffix(name, side); ok && k.IsModifier() {
			return side + " " + strings.Replace(key, "Control", "Ctrl", 1)
		}
	}
	return strings.NewReplacer(
		"ArrowUp", "↑", "ArrowDown", "↓", "ArrowLeft", "←", "ArrowRight", "→",
		"Digit", "", "Numpad", "Num ", "Mouse", "Mouse ", "Page", "Page ", "Bracket", "Bracket ",
	).Replace(name)
}
