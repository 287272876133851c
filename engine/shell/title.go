package shell

import (
	"runtime"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/addon"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/internal/wording"
)

func (c *Client) titleMenu() *ui.Screen {
	_, bots := c.config.Game.(engine.BotMaker)
	local, quit := menus.Primary("Play", c.OpenLocal), menus.Button("Quit", c.App.Quit)
	local.Hidden, quit.Hidden = c.info.MinPlayers > 2 && !bots, runtime.GOOS == "js"
	online := menus.Button("Play online", func() { addon.Of(c).Open() })
	online.Hidden = addon.Of(c) == nil
	return c.UI.Screen(ui.Center(1500, ui.Column(
		ui.Height(230, &ui.Heading{Text: wording.GameTitle(c.info), Align: gfx.Center}),
		ui.Pad(0, 30, ui.Center(560, ui.Panel(
			local, online, menus.Button("Settings", c.OpenSettings), quit,
		))),
	)))
}

// OpenLocal asks for the options, players and bots of a match on this machine, and then plays it.
func (c *Client) OpenLocal() {
	_, hasBots := c.config.Game.(engine.BotMaker)
	options := map[string]string{}
	humans := &ui.Choice{Label: "Players", Options: wording.Counting(1, c.info.MaxPlayers)}
	bots := &ui.Choice{Label: "Bots"}
	humans.Hidden, bots.Hidden = c.info.MaxPlayers < 2, !hasBots || c.info.MaxPlayers < 2
	fewestBots := func() int { return max(c.info.MinPlayers-humans.Selected-1, 0) }
	devices, problem := ui.Note(""), &ui.Label{Tone: ui.Bad, Size: 26}
	start, cancel := menus.Primary("Start", nil), menus.Button("Cancel", nil)

	rows := ui.Column(append(menus.NewOptionRows(c.info, options, func(name, value string) { options[name] = value }).Widgets(), humans, bots)...)
	dialog := c.UI.Dialog("Play", &ui.Scroll{Child: rows, MaxHeight: 620}, devices, problem, ui.Row(cancel, start))
	dialog.Focus(start)
	dialog.OnUpdate = func(time.Duration) {
		bots.Options = wording.Counting(fewestBots(), c.info.MaxPlayers-humans.Selected-1)
		bots.Selected = min(bots.Selected, len(bots.Options)-1)
		devices.Text = c.devicesNote(humans.Selected + 1)
		devices.Hidden, problem.Hidden = devices.Text == "", problem.Text == ""
	}
	cancel.OnClick = dialog.Close
	start.OnClick = func() {
		match := engine.Match{Options: options, Players: humans.Selected + 1}
		if hasBots {
			match.Players += fewestBots() + bots.Selected
		}
		if err := c.PlayLocal(match, humans.Selected+1); err != nil {
			problem.Text = wording.Sentence(err)
		}
	}
}
