package menus

import (
	"cmp"
	"strconv"

	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/wording"
)

// mostSteps is the longest range that is stepped through one press at a time.
const mostSteps = 12

// Count picks a whole number: with a choice in a short range, and with a slider in a long one.
type Count struct {
	*ui.Group
	// OnChange may be nil.
	OnChange func(value int)

	choice *ui.Choice
	slider *ui.Slider
	zero   string
}

// NewCount returns a count from least to most.
func NewCount(label string, least, most, value int) *Count {
	c := &Count{choice: &ui.Choice{Label: label}, slider: &ui.Slider{Label: label, Step: 1}}
	c.Group = ui.Row(c.choice, c.slider)
	pick := func(value int) {
		c.Set(value)
		if c.OnChange != nil {
			c.OnChange(value)
		}
	}
	c.choice.OnChange = func(i int) { pick(int(c.slider.Min) + i) }
	c.slider.OnChange = func(value float32) { pick(int(value)) }
	c.slider.Format = func(value float32) string { return c.word(int(value)) }
	c.choice.Hidden, c.slider.Hidden = most-least > mostSteps, most-least <= mostSteps
	c.slider.Value = float32(value)
	c.Limit(least, most)
	return c
}

// NameZero shows a word in place of 0.
func (c *Count) NameZero(word string) {
	c.zero = word
	c.Limit(int(c.slider.Min), int(c.slider.Max))
}

// Value returns the number that is shown.
func (c *Count) Value() int { return int(c.slider.Value) }

// Set shows the number within the range that is nearest to value.
func (c *Count) Set(value int) {
	c.slider.Value = min(max(float32(value), c.slider.Min), c.slider.Max)
	c.choice.Selected = int(c.slider.Value - c.slider.Min)
}

// Limit narrows the range, or widens it again, and brings the value within it.
func (c *Count) Limit(least, most int) {
	c.slider.Min, c.slider.Max = float32(least), float32(most)
	c.choice.Options = wording.Counting(least, most)
	c.choice.Options[0] = c.word(least)
	c.Set(c.Value())
}

func (c *Count) word(value int) string {
	if value == 0 {
		return cmp.Or(c.zero, "0")
	}
	return strconv.Itoa(value)
}
