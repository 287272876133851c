// Package shell makes an offline client from a game's rules, controls and view: the title, local play, pause,
// results, replays, settings and rebinding. It links no network code. Package screens adds online play to it.
//
//	func main() {
//		shell.Main(shell.Config{
//			Game:     mygame.Game{},
//			Controls: input.Movement(input.Button("Dash", mygame.Dash, input.KeySpace, input.KeyShiftRight, input.PadSouth)),
//			Backends: []gfx.Backend{ebiten.Backend()},
//			NewView:  mygame.NewView,
//		})
//	}
//
// # Local play
//
// Play seats up to eight players, and any number of bots. A game with bots has one player at a screen if it has
// views, or if its Controls have no key and no gamepad button. In that last case its title offers "Play against a
// bot". Each local player has their own saved data, which a match changes unless the inspector has touched it. A
// local match pauses when the window loses the focus or a gamepad is unplugged.
//
// Gamepads can be plugged in at any time, and one with no standard layout is ignored. A banner names any player who
// has no device. Binding a key that another action has swaps the two, and an action left with no key is named when a
// match starts. A press that closes a menu holds no button in the match until it is let go. A press and a release
// between two ticks count for one tick.
//
// # Touch
//
// Sticks and buttons appear at the first touch, and go at a key, a click or a gamepad button. They belong to the
// first player, and take the theme's colours and font.
//
//   - [input.Movement] is a stick under the left thumb.
//   - [input.Aim] is a stick under the right thumb. Pushed far, it also holds any button that is bound to the left
//     mouse button. With NoTouch, the aim follows a finger as it does the mouse.
//   - [input.Axis] is a stick that goes sideways.
//   - [input.Button] is a round button with its name. The first is nearest to the right thumb.
//
// If the view takes no input, each stick serves its whole half of the screen. A tap counts for one tick, however
// short. Everything is let go under a menu, and when the window loses the focus.
//
// # Files
//
//	settings.json       display, volumes, changed bindings, and the last server, name and choices
//	local-players.json  each local player's saved data
//
// If the second is damaged or newer, it is reported and left as it is, and local play saves nothing. If the chosen
// back end fails to start, the player is told once, and the setting returns to the default.
package shell

import (
	"image"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/language"
	"github.com/mullion/mullion/engine/scene"
	"github.com/mullion/mullion/engine/settings"
	"github.com/mullion/mullion/engine/ui"
)

// View draws one match from its feed. It may also have these methods:
//
//	AimOrigin(seat int) (x, y float32, ok bool)
//	HandleInput(e input.Event)
//	HandleTouch(e input.TouchEvent)
//	AdjustInput(seat int, in engine.Input) engine.Input
//	AvoidsReplayBar() bool
//	Close()
//
// AimOrigin returns where the last Draw put a seat's player, in the view's own coordinates. The mouse aims an angle
// or a stick from there. Without the method, or if ok is false, it aims from the middle of the canvas.
//
// HandleInput gets the events that the client, its menus and the inspector have not used, from the first Draw on. An
// [input.MouseEvent] is in the view's own coordinates, and one also comes when the camera moves under a still pointer.
// An [input.FocusEvent] also says that a menu has opened or closed; what was held then has no release. A spectator's
// view gets events too, though its feed has no seats. A replay's gets only the pointer's moves and the focus.
//
// A finger that is on none of the sticks and buttons reaches HandleInput as the mouse and its left button. A view with
// HandleTouch gets every such finger there instead, in its own coordinates. A menu that opens cancels them.
//
// AdjustInput changes the input of one of the seats that are played here, after [Config.AdjustInput], as a view that
// steers by a drag does. It is called once a frame for each, and not under a menu.
//
// If AvoidsReplayBar is true, a replay's picture shrinks to the room above the bar while that shows, so that the bar
// hides none of it. That suits a view that draws only through the canvas's transform.
//
// Close is called when the match leaves the screen.
type View interface {
	// Update is called once a frame, after the feed has advanced, except while the match is paused.
	Update(elapsed time.Duration)
	// Draw may leave a transform on the canvas: the camera, which defines the view's own coordinates. The mouse points
	// through it, the inspector draws hit boxes through it, and then it is undone.
	Draw(c *gfx.Canvas)
}

// ViewFunc is a [View] that only draws.
type ViewFunc func(c *gfx.Canvas)

// Update does nothing.
func (ViewFunc) Update(time.Duration) {}

// Draw calls f.
func (f ViewFunc) Draw(c *gfx.Canvas) { f(c) }

// Config describes a game's client. Game, Backends and NewView are required.
type Config struct {
	Game engine.Game
	// Controls are the actions with their default bindings. A game whose view takes the clicks needs none.
	Controls input.Controls
	// Backends are those that the player can choose from. The first is the default.
	Backends []gfx.Backend
	// NewView is called for each match: played or replayed. If it cannot make the view, as when a
	// picture is damaged, it calls [Client.Report] and returns nil. The player then leaves the match.
	NewView func(c *Client, feed *engine.Feed) View

	// Version is what --version prints. The default is the version of the main module.
	Version string
	// Icon is the window's, or the browser tab's. A square of 256 pixels suits every desktop.
	Icon image.Image
	// Inspector lets F1 open the inspector in a program that `mullion pack` built. It shows the whole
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
	// OnLocalEnd, if set, is called in place of [Play.ShowResults] when a local match is over.
	OnLocalEnd func(p *Play)

	// Results, Pause and SettingsScreen, if set, return a screen in place of the built-in one, or nil to keep
	// that. The client pushes it. Unless it has an OnBack, Esc and B leave it. It may push further screens over itself.
	//
	// Results follows each match. Closing it calls Leave.
	Results func(c *Client, results *Results) *ui.Screen
	// Pause is the menu that Esc and Start open over a match.
	Pause func(c *Client, pause *Pause) *ui.Screen
	// SettingsScreen lays out every page of the settings. Their rows work, and the client saves them.
	SettingsScreen func(c *Client, pages []SettingsPage) *ui.Screen

	addonSlot
}

// Flags are a client's command line. To add flags of your own, embed it in a struct for kong and call [Run].
type Flags struct {
	Stage   string `help:"Play this stage at once: its name, or a file, which is reloaded when saved." placeholder:"STAGE" xor:"start"`
	Replay  string `help:"Watch this replay." placeholder:"FILE" xor:"start"`
	Record  string `help:"Record the latest local match to this file." placeholder:"FILE"`
	Backend string `help:"Draw with this back end, whatever the settings say." placeholder:"NAME"`
}
