package shell

import (
	"slices"

	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/addon"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/internal/wording"
)

// SettingsPage is a tab of the settings. One titled "Display", "Sound" or "Controls" adds its rows to that tab.
type SettingsPage struct {
	Title string
	Rows  []ui.Widget
	// Save, if set, is called when the settings close. Its error is shown to the player.
	Save func() error
}

// OpenSettings pushes the settings. Changes take effect at once, and are saved when it closes.
func (c *Client) OpenSettings() {
	pages := []SettingsPage{c.displaySettings(), c.soundSettings()}
	if online := addon.Of(c); online != nil {
		for _, page := range online.Settings() {
			pages = append(pages, SettingsPage(page))
		}
	}
	pages = append(pages, c.controlSettings())
	if c.config.Settings != nil {
		pages = append(pages, c.config.Settings(c)...)
	}
	tabs := ui.Grow(&ui.Tabs{})
	var columns []*ui.Group
	for _, p := range pages {
		i := slices.Index(tabs.Titles, p.Title)
		if i < 0 {
			i, columns = len(columns), append(columns, ui.Column())
			columns[i].Gap = 12
			tabs.Titles, tabs.Pages = append(tabs.Titles, p.Title), append(tabs.Pages, &ui.Scroll{Child: columns[i]})
		}
		columns[i].Children = append(columns[i].Children, p.Rows...)
	}
	screen := c.kit().PushPage("Settings", ui.Pad(170, 0, ui.Panel(tabs)))
	screen.Hints.Keyboard = []menus.Hint{{Press: "← →", Does: "Change"}}
	screen.Hints.Gamepad = []menus.Hint{{Press: "LB RB", Does: "Page"}}
	screen.OnLeave = func() {
		c.savePreferences()
		for _, p := range pages {
			if p.Save != nil {
				c.kit().ToastError(p.Save())
			}
		}
	}
}

func (c *Client) displaySettings() SettingsPage {
	prefs := &c.prefs.Value
	backend := &ui.Choice{Label: "Back end (after a restart)"}
	for _, b := range c.config.Backends {
		backend.Options = append(backend.Options, b.Name)
	}
	backend.Selected, backend.Hidden = max(slices.Index(backend.Options, prefs.Backend), 0), len(backend.Options) < 2
	backend.OnChange = func(i int) { prefs.Backend = backend.Options[i] }
	return SettingsPage{Title: "Display", Rows: []ui.Widget{
		&ui.Toggle{Label: "Full screen (F11)", On: prefs.Fullscreen, OnChange: c.setFullscreen}, backend,
	}}
}

func (c *Client) soundSettings() SettingsPage {
	slider := func(label string, level *float32) ui.Widget {
		return &ui.Slider{Label: label, Value: *level, OnChange: func(value float32) {
			*level = value
			c.applyVolumes()
		}}
	}
	v := &c.prefs.Value.Volume
	rows := []ui.Widget{slider("Volume", &v.Master), slider("Music", &v.Music), slider("Effects", &v.Effects)}
	if online := addon.Of(c); online != nil && online.HasVoice() {
		rows = append(rows, slider("Voices", &v.Voice))
	}
	if c.speakers != nil && c.speakers.Err() != nil {
		rows = append(rows, ui.Note(wording.Sentence(c.speakers.Err())))
	}
	return SettingsPage{Title: "Sound", Rows: rows}
}
