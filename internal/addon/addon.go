// Package addon is the whole boundary between the offline client, engine/shell, and the online screens that
// net/screens adds to it. Neither side imports the other. Everything here belongs to the loop's goroutine.
package addon

import (
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/replay"
	"github.com/mullion/mullion/engine/settings"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/menus"
)

// Addon is the online screens, as the shell sees them.
type Addon interface {
	// Start is called once, when the window is open and before the title is made.
	Start(Shell)
	// Launch obeys the command line once the title is up, unless that asks for a local match or a replay.
	Launch()
	// Open pushes the first online screen.
	Open()
	// Settings returns the pages that go between Sound and Controls, each time the settings open.
	Settings() []SettingsPage
	// HasVoice reports whether other players can be heard.
	HasVoice() bool
	// Wait returns when every connection and hosted server has ended. It is called after the window has closed.
	Wait()
}

// Shell is the offline client, as the online screens see it.
type Shell interface {
	// Client returns the *shell.Client, for a game's own screens.
	Client() Holder
	Kit() menus.Kit
	Mixer() *audio.Mixer
	// Controls returns the actions as the player has bound them.
	Controls() input.Controls
	// MouseOnly reports whether the game is played with nothing but the mouse.
	MouseOnly() bool
	Storage() settings.Storage
	Recent() Recent
	// SetRecent saves at once.
	SetRecent(Recent)
	// Report shows an error in a dialog, on the next frame. It ignores nil.
	Report(error)
	OpenSettings()
	// OpenSettingsPage shows one page by itself.
	OpenSettingsPage(SettingsPage)
	Watch(*replay.Replay) error
	// Play puts a session on the screen, in place of any match there.
	Play(engine.Session, OnlineMode) Play
}

// SettingsPage is a shell.SettingsPage that can be told when its screen closes.
type SettingsPage struct {
	Title string
	Rows  []ui.Widget
	Save  func() error
	Close func()
}

// Recent is the part of settings.json that fills in the online screens' fields.
type Recent struct {
	// Server and Name are what the player last went online with.
	Server string `json:"server"`
	Name   string `json:"name"`
	// AccountAt is the server where Name is an account, if it is one.
	AccountAt string `json:"account_at"`
	// StageFile is the path of the stage that the player last brought to a room.
	StageFile string `json:"stage_file"`
	// Choices are the player's latest values for the game's seat options, locally or online.
	Choices map[string]string `json:"choices,omitempty"`
}

// Slot holds an [Addon], or none. It adds no exported field or method to a struct that embeds it, so only this
// module can reach the addon, through [Set] and [Of].
type Slot struct{ addon Addon }

func (s *Slot) slot() *Slot { return s }

// Holder is a pointer to a struct that embeds a [Slot].
type Holder interface{ slot() *Slot }

// Set puts an addon in a holder's slot.
func Set(h Holder, a Addon) { h.slot().addon = a }

// Of returns a holder's addon, or nil.
func Of(h Holder) Addon { return h.slot().addon }
