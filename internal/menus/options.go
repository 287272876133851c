package menus

import (
	"cmp"
	"slices"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/ui"
)

// OptionRows are a choice for each of the game's options that menus show.
type OptionRows []OptionRow

// OptionRow is one option, and the widget that chooses its value.
type OptionRow struct {
	kit    Kit
	option engine.Option
	Choice *ui.Choice
}

// NewOptionRows returns rows that show values, and call onChange with what the player picks.
func (kit Kit) NewOptionRows(info engine.Info, values map[string]string, onChange func(name, value string)) (rows OptionRows) {
	for _, option := range info.Options {
		option.Choices = ShownChoices(option)
		if option.Hidden || len(option.Choices) == 0 {
			continue
		}
		rows = append(rows, OptionRow{kit, option, &ui.Choice{
			Label: kit.Title(option.Title, option.Name),
			OnChange: func(i int) {
				if i < len(option.Choices) {
					onChange(option.Name, option.Choices[i].Value)
				}
			},
		}})
	}
	rows.Show(values)
	return rows
}

// Widgets returns the choices, for a column.
func (rows OptionRows) Widgets() (widgets []ui.Widget) {
	for _, row := range rows {
		widgets = append(widgets, row.Choice)
	}
	return widgets
}

// Show selects the given values. One that is not on offer, such as a player's own file, is added at the end.
func (rows OptionRows) Show(values map[string]string) {
	for _, row := range rows {
		value := cmp.Or(values[row.option.Name], row.option.Default, row.option.Choices[0].Value)
		row.Choice.Options = row.kit.ChoiceTitles(row.option.Choices)
		row.Choice.Selected = slices.IndexFunc(row.option.Choices, func(c engine.Choice) bool { return c.Value == value })
		if row.Choice.Selected < 0 {
			row.Choice.Selected, row.Choice.Options = len(row.Choice.Options), append(row.Choice.Options, value)
		}
	}
}

// ShownChoices returns the choices that are not hidden.
func ShownChoices(option engine.Option) []engine.Choice {
	return slices.DeleteFunc(slices.Clone(option.Choices), func(c engine.Choice) bool { return c.Hidden })
}

// ChoiceTitles returns what players call each choice.
func (kit Kit) ChoiceTitles(choices []engine.Choice) (titles []string) {
	for _, choice := range choices {
		titles = append(titles, kit.Title(choice.Title, choice.Value))
	}
	return titles
}

// Option returns the game's option of a name, or one with no choices.
func Option(info engine.Info, name string) engine.Option {
	for _, option := range info.Options {
		if option.Name == name {
			return option
		}
	}
	return engine.Option{}
}

// ChoiceTitle returns what players call an option's value.
func (kit Kit) ChoiceTitle(info engine.Info, option, value string) string {
	for _, choice := range Option(info, option).Choices {
		if choice.Value == value {
			return kit.Title(choice.Title, value)
		}
	}
	return value
}
