// Package screens makes a whole client from a game's rules, controls and view: the title, local play, replays,
// settings, and every online screen from login to leaderboard. It is package [shell] with online play added.
// The build tag nohost leaves "Host a game" out, and with it the server and its database.
//
//	func main() {
//		screens.Main(screens.Config{
//			Game:     mygame.Game{},
//			Controls: input.Movement(input.Button("Dash", mygame.Dash, input.KeySpace, input.KeyShiftRight, input.PadSouth)),
//			Backends: []gfx.Backend{ebiten.Backend()},
//			NewView:  mygame.NewView,
//		})
//	}
//
// # Joining and hosting
//
// The address field, --join and "Enter a code" each take an invitation or a room's link, in any letter case, and with
// spaces, quotes or a slash around it. A hosted game keeps its accounts, scores and certificate in mullion/hosted
// under [os.UserConfigDir]. Its page for phones is on TCP port 4280, or a free one, and needs a folder named web
// beside the program or in the working folder. The router's port closes on request, or when hosting ends. A match
// that is running then is recorded as it stands.
//
// After a lost connection, every open list is fetched again. Room chat and invitations that were sent meanwhile are
// lost. The microphone is open only in a room or in the settings.
//
// # Coming back after a reload or a crash
//
// While a player is in a room, each window or tab keeps its place: the server, the room and the login's token. On a
// desktop that is running/N/place.json, and needs a Storage that is a [settings.Dir]. The place is deleted when the
// player leaves or quits, and is not used once the program has been gone for two minutes.
//
//   - The held seat wins over a link or a --join that names another room.
//   - If --join names another server, or --name another player, the place is left alone.
//   - If the seat is no longer held, a guest or a remembered account asks to join the room afresh. Any other account
//     is asked for its password.
//   - A duplicated tab takes the seat over, and the first goes back to the login.
//
// logins.json holds the token of "Remember me" for each server, and never a password. Any login replaces the account
// that it had stored for that server.
package screens

import (
	"image"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/language"
	"github.com/mullion/mullion/engine/scene"
	"github.com/mullion/mullion/engine/settings"
	"github.com/mullion/mullion/engine/shell"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/net/client"
)

type (
	// View draws one match from its feed.
	View = shell.View
	// ViewFunc is a [View] that only draws.
	ViewFunc = shell.ViewFunc
	// Play is a match on the screen.
	Play = shell.Play
	// Finished is published on the app when a match that this machine played in is over.
	Finished = shell.Finished
	// Results is what a results screen shows, and what it can do.
	Results = shell.Results
	// Pause is what the menu over a match can do.
	Pause = shell.Pause
	// SettingsPage is a tab of the settings.
	SettingsPage = shell.SettingsPage
)

// Config describes a game's client. Game, Backends and NewView are required.
type Config struct {
	Game engine.Game
	// Controls are the actions with their default bindings. A game whose view takes the clicks needs none.
	Controls input.Controls
	// Backends are those that the player can choose from. The first is the default.
	Backends []gfx.Backend
	// NewView is called for each match: local, online or replayed. If it cannot make the view, as when a
	// picture is damaged, it calls [Client.Report] and returns nil. The player then leaves the match, and its room.
	NewView func(c *Client, feed *engine.Feed) View

	// Version is what --version prints. The default is the version of the main module.
	Version string
	// Icon is the window's, or the browser tab's. A square of 256 pixels suits every desktop.
	Icon image.Image
	// Inspector lets F1 open the inspector in online matches, and in a program that `mullion pack` built. It shows the whole
	// world, whatever the view hides.
	Inspector bool
	// Resolution is the size of screen that a view draws on, such as 320 by 180 for pixel art. The default is the
	// canvas's. Menus keep the canvas's units, and are drawn as finely as the window allows.
	Resolution gfx.Resolution
	// Theme is [ui.DefaultTheme] if nil.
	Theme *ui.Theme
	// Languages adds languages and the game's own strings, or limits which are on offer.
	Languages language.Config
	// Storage holds settings. The default is a folder named after the game under [os.UserConfigDir].
	Storage settings.Storage
	// Server, if set, is where Play online goes at once: "host:port", or the address of the server's page, such as
	// "https://play.example.com". The player can still go back and choose another. A page that a server hands out
	// always plays there, and a page on a static host needs the second form.
	Server string
	// Network, if set, replaces TLS and UDP as the way to reach servers.
	Network client.Network

	// OnStart, if set, is called once the window is open, before any other function here. It is the place to load
	// fonts and give them to c.UI.Theme. An error ends the program.
	OnStart func(c *Client) error
	// Title, if set, returns the first scene in place of the plain title menu. It is called once, at the
	// start, so it is also the place to load progress and subscribe to events.
	Title func(c *Client) scene.Scene
	// Settings, if set, returns the game's own pages each time the settings open.
	Settings func(c *Client) []SettingsPage
	// AdjustMatch, if set, changes each local match before it starts, as a setting for the game's speed does.
	// The match's Options are its own to write to.
	AdjustMatch func(*engine.Match)
	// AdjustInput, if set, changes each local player's input before the match gets it, as autofire does.
	AdjustInput func(engine.Input) engine.Input
	// OnLocalEnd, if set, is called in place of [shell.Play.ShowResults] when a local match is over.
	OnLocalEnd func(p *Play)

	// The functions below, if set, return a screen in place of the built-in one, or nil to keep
	// that. The client pushes it. Unless it has an OnBack, Esc and B leave it. It may push further screens over itself.
	//
	// Results follows each match, local or online. Closing it calls Leave.
	Results func(c *Client, results *Results) *ui.Screen
	// Pause is the menu that Esc and Start open over a match.
	Pause func(c *Client, pause *Pause) *ui.Screen
	// SettingsScreen lays out every page of the settings. Their rows work, and the client saves them.
	SettingsScreen func(c *Client, pages []SettingsPage) *ui.Screen
	// Login is called on connecting to a server, and anew when the player has logged out. Closing it disconnects.
	Login func(c *Client, login *Login) *ui.Screen
	// Room is called on entering a room, and its screen stays under the room's matches. Closing it leaves the room.
	Room func(c *Client, room *Room) *ui.Screen
}

// Flags are a client's command line. To add flags of your own, embed it in a struct for kong and call [Run].
type Flags struct {
	Join    string `help:"Connect to this server, and to a room on it if its code follows." placeholder:"HOST:PORT[/CODE]" xor:"start"`
	Host    bool   `help:"Host a game on this computer." xor:"start"`
	Stage   string `help:"Play this stage at once: its name, or a file, which is reloaded when saved." placeholder:"STAGE" xor:"start"`
	Replay  string `help:"Watch this replay." placeholder:"FILE" xor:"start"`
	Name    string `help:"With --join or --host, play as a guest of this name." placeholder:"NAME"`
	Listen  string `help:"Where a hosted game listens. The default is port 4242, or a free one if that is taken." placeholder:"HOST:PORT"`
	Record  string `help:"Record the latest local match to this file." placeholder:"FILE"`
	Backend string `help:"Draw with this back end, whatever the settings say." placeholder:"NAME"`
	Link    string `help:"Simulate a poor connection, such as 150ms,15ms,5%." placeholder:"RTT,JITTER,LOSS"`
	// InputDelay is nil for the game's own.
	InputDelay *int `help:"Online, use each input so many ticks later, from 0 to 15, for fewer corrections." placeholder:"TICKS"`
}
