package menus

import (
	"cmp"
	"slices"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/ui"
)

// SeatRows are a choice for each of the game's seat options that menus show. A locked choice can be looked at, with
// its hint below it, but is never picked.
type SeatRows []*SeatRow

// SeatRow is one seat option, and the widgets that choose its value.
type SeatRow struct {
	Option engine.Option
	Choice *ui.Choice

	kit  Kit
	hint *ui.Label
	// value is the player's, which the choice shows unless they are looking at a locked one.
	value  string
	locked []bool
}

// NewSeatRows returns rows that call onChange with what the player picks. Call [SeatRows.Show] before they are seen.
func (kit Kit) NewSeatRows(info engine.Info, onChange func(name, value string)) (rows SeatRows) {
	for _, option := range info.SeatOptions {
		option.Choices = ShownChoices(option)
		if option.Hidden || len(option.Choices) == 0 {
			continue
		}
		row := &SeatRow{Option: option, kit: kit, hint: &ui.Label{Size: 24, Align: gfx.Center}}
		row.Choice = &ui.Choice{Label: kit.Title(option.Title, option.Name), OnChange: func(i int) {
			row.showHint()
			if !row.locked[i] {
				row.value = option.Choices[i].Value
				onChange(option.Name, row.value)
			}
		}}
		rows = append(rows, row)
	}
	return rows
}

// Widgets returns the choices and their hints, for a column.
func (rows SeatRows) Widgets() (widgets []ui.Widget) {
	for _, row := range rows {
		widgets = append(widgets, row.Choice, row.hint)
	}
	return widgets
}

// Show selects the given values, and marks as locked what is not offered. A player who is looking at a locked choice
// stays on it, unless their value has changed.
func (rows SeatRows) Show(values map[string]string, offered func(option, value string) bool) {
	for _, row := range rows {
		option, looking := row.Option, row.showsLocked()
		row.Choice.Options, row.locked = row.kit.ChoiceTitles(option.Choices), make([]bool, len(option.Choices))
		for i, choice := range option.Choices {
			if !offered(option.Name, choice.Value) {
				row.locked[i] = true
				row.Choice.Options[i] = row.kit.Format("%s (locked)", row.Choice.Options[i])
			}
		}
		value := cmp.Or(values[option.Name], option.Default, option.Choices[0].Value)
		if !looking || !row.showsLocked() || value != row.value {
			row.value, row.Choice.Selected = value, max(row.indexOf(value), 0)
		}
		row.showHint()
	}
}

// Locked returns the first row that shows a locked choice, or nil.
func (rows SeatRows) Locked() *SeatRow {
	if i := slices.IndexFunc(rows, (*SeatRow).showsLocked); i >= 0 {
		return rows[i]
	}
	return nil
}

// Revert takes each row that shows a locked choice back to the player's value.
func (rows SeatRows) Revert() {
	for _, row := range rows {
		row.Choice.Selected = max(row.indexOf(row.value), 0)
		row.showHint()
	}
}

func (row *SeatRow) indexOf(value string) int {
	return slices.IndexFunc(row.Option.Choices, func(c engine.Choice) bool { return c.Value == value })
}

func (row *SeatRow) showsLocked() bool { return row.locked != nil && row.locked[row.Choice.Selected] }

// showHint keeps its line for as long as anything is locked, so that the rows stay under the mouse.
func (row *SeatRow) showHint() {
	locks := 0
	for _, locked := range row.locked {
		if locked {
			locks++
		}
	}
	row.hint.Hidden, row.hint.Tone, row.hint.Text = locks == 0, ui.Muted, row.kit.Counted("%d more to unlock", locks)
	if row.showsLocked() {
		row.hint.Tone, row.hint.Text = ui.Accent, row.kit.Format("Locked. %s", row.kit.Text(row.Option.Choices[row.Choice.Selected].Hint))
	}
}
