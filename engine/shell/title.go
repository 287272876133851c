package shell

import (
	"runtime"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/addon"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/internal/wording"
)

func (c *Client) titleMenu() *ui.Screen {
	local, quit := menus.Primary(c.Language.Text("Play"), c.OpenLocal), menus.Button(c.Language.Text("Quit"), c.App.Quit)
	local.Hidden = c.info.MinPlayers > keyboardPlayers && !c.hasBots()
	quit.Hidden = runtime.GOOS == "js"
	switch alone := c.mostHumans() == 1 && c.info.Places != engine.NoPlaces && c.hasBots(); {
	case alone && c.info.MaxPlayers == 2:
		local.Text = c.Language.Text("Play against a bot")
	case alone && c.info.MaxPlayers > 2:
		local.Text = c.Language.Text("Play against bots")
	}
	online := menus.Button(c.Language.Text("Play online"), func() { addon.Of(c).Open() })
	online.Hidden, online.Primary = addon.Of(c) == nil, local.Hidden
	return c.UI.Screen(ui.Center(1500, ui.Column(
		ui.Height(230, &ui.Heading{Text: c.Language.Text(wording.GameTitle(c.info)), Align: gfx.Center}),
		ui.Pad(0, 30, ui.Center(560, ui.Panel(
			local, online, menus.Button(c.Language.Text("Settings"), c.OpenSettings), quit,
		))),
	)))
}
