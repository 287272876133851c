package screens

import (
	"cmp"
	"runtime"
	"slices"
	"strconv"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/ui"
)

func (c *Client) titleMenu() *ui.Screen {
	_, bots := c.config.Game.(engine.BotMaker)
	local, quit := primary("Play", c.OpenLocal), button("Quit", c.App.Quit)
	local.Hidden, quit.Hidden = c.info.MinPlayers > 2 && !bots, runtime.GOOS == "js"
	return c.UI.Screen(ui.Center(1500, ui.Column(
		ui.Height(230, &ui.Heading{Text: titleOf(c.info), Align: gfx.Center}),
		ui.Pad(0, 30, ui.Center(560, ui.Panel(
			local, button("Play online", c.OpenOnline), button("Settings", c.OpenSettings), quit,
		))),
	)))
}

// OpenLocal asks for the options, players and bots of a match on this machine, and then plays it.
func (c *Client) OpenLocal() {
	_, hasBots := c.config.Game.(engine.BotMaker)
	options := map[string]string{}
	humans := &ui.Choice{Label: "Players", Options: counting(1, c.info.MaxPlayers)}
	bots := &ui.Choice{Label: "Bots"}
	humans.Hidden, bots.Hidden = c.info.MaxPlayers < 2, !hasBots || c.info.MaxPlayers < 2
	fewestBots := func() int { return max(c.info.MinPlayers-humans.Selected-1, 0) }
	devices, problem := ui.Note(""), &ui.Label{Tone: ui.Bad, Size: 26}
	start, cancel := primary("Start", nil), button("Cancel", nil)

	rows := ui.Column(append(c.newOptionRows(options, func(name, value string) { options[name] = value }).widgets(), humans, bots)...)
	dialog := c.UI.Dialog("Play", &ui.Scroll{Child: rows, MaxHeight: 620}, devices, problem, ui.Row(cancel, start))
	dialog.Focus(start)
	dialog.OnUpdate = func(time.Duration) {
		bots.Options = counting(fewestBots(), c.info.MaxPlayers-humans.Selected-1)
		bots.Selected = min(bots.Selected, len(bots.Options)-1)
		devices.Text = devicesNote(humans.Selected+1, c.App.Input.PadCount())
		devices.Hidden, problem.Hidden = devices.Text == "", problem.Text == ""
	}
	cancel.OnClick = dialog.Close
	start.OnClick = func() {
		match := engine.Match{Options: options, Players: humans.Selected + 1}
		if hasBots {
			match.Players += fewestBots() + bots.Selected
		}
		if err := c.PlayLocal(match, humans.Selected+1); err != nil {
			problem.Text = sentence(err)
		}
	}
}

func devicesNote(humans, pads int) string {
	switch missing := humans - pads - 2; {
	case humans == 1 || missing < 0:
		return ""
	case missing == 0:
		return "Two players share the keyboard: one has each action's first key, the other its second."
	default:
		return "The keyboard serves two players. Gamepads still to plug in: " + strconv.Itoa(missing) + "."
	}
}

func counting(from, to int) (numbers []string) {
	for n := from; n <= to; n++ {
		numbers = append(numbers, strconv.Itoa(n))
	}
	return numbers
}

// optionRows are a choice for each of the game's options that menus show.
type optionRows []optionRow

type optionRow struct {
	option engine.Option
	choice *ui.Choice
}

func (c *Client) newOptionRows(values map[string]string, onChange func(name, value string)) (rows optionRows) {
	for _, option := range c.info.Options {
		option.Choices = shownChoices(option)
		if option.Hidden || len(option.Choices) == 0 {
			continue
		}
		rows = append(rows, optionRow{option, &ui.Choice{
			Label: cmp.Or(option.Title, capitalize(option.Name)),
			OnChange: func(i int) {
				if i < len(option.Choices) {
					onChange(option.Name, option.Choices[i].Value)
				}
			},
		}})
	}
	rows.show(values)
	return rows
}

func (rows optionRows) widgets() (widgets []ui.Widget) {
	for _, row := range rows {
		widgets = append(widgets, row.choice)
	}
	return widgets
}

// show selects the given values. One that is not on offer, such as a player's own file, is added at the end.
func (rows optionRows) show(values map[string]string) {
	for _, row := range rows {
		value := cmp.Or(values[row.option.Name], row.option.Default, row.option.Choices[0].Value)
		row.choice.Options = choiceTitles(row.option.Choices)
		row.choice.Selected = slices.IndexFunc(row.option.Choices, func(c engine.Choice) bool { return c.Value == value })
		if row.choice.Selected < 0 {
			row.choice.Selected, row.choice.Options = len(row.choice.Options), append(row.choice.Options, value)
		}
	}
}

func shownChoices(option engine.Option) []engine.Choice {
	return slices.DeleteFunc(slices.Clone(option.Choices), func(c engine.Choice) bool { return c.Hidden })
}

func choiceTitles(choices []engine.Choice) (titles []string) {
	for _, choice := range choices {
		titles = append(titles, cmp.Or(choice.Title, capitalize(choice.Value)))
	}
	return titles
}

// option returns the game's option of a name, or one with no choices.
func (c *Client) option(name string) engine.Option {
	for _, option := range c.info.Options {
		if option.Name == name {
			return option
		}
	}
	return engine.Option{}
}

// choiceTitle returns what players call an option's value.
func (c *Client) choiceTitle(option, value string) string {
	for _, choice := range c.option(option).Choices {
		if choice.Value == value {
			return cmp.Or(choice.Title, capitalize(value))
		}
	}
	return value
}
