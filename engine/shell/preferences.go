package shell

import (
	"maps"

	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/internal/addon"
)

const preferencesVersion = 1

// preferences is settings.json.
type preferences struct {
	Backend    string  `json:"backend"`
	Fullscreen bool    `json:"fullscreen"`
	Volume     volumes `json:"volume"`
	// Language is a tag, or empty to follow the system.
	Language string `json:"language,omitempty"`
	// Bindings holds, by name, the actions that the player has changed.
	Bindings map[string]input.Binding `json:"bindings"`
	// Mouse holds, by name, the controls for which the player has turned the mouse on or off.
	Mouse map[string]bool `json:"mouse,omitempty"`
	addon.Recent
}

type volumes struct {
	Master  float32 `json:"master"`
	Music   float32 `json:"music"`
	Effects float32 `json:"effects"`
	Voice   float32 `json:"voice"`
}

func (c *Client) loadPreferences() {
	c.prefs = Store(c, "settings", preferencesVersion, func() preferences {
		return preferences{Volume: volumes{Master: 1, Music: 0.85, Effects: 1, Voice: 1}}
	})
	for i, action := range c.Controls {
		if binding, changed := c.prefs.Value.Bindings[action.Name]; changed && !headsChannels(action) {
			c.Controls[i].Binding = binding
		}
		if on, changed := c.prefs.Value.Mouse[action.Name]; changed && headsChannels(action) {
			c.Controls[i].Mouse = on
		}
	}
	c.applyVolumes()
}

func (c *Client) applyVolumes() {
	v := c.prefs.Value.Volume
	for bus, level := range map[audio.Bus]float32{audio.Master: v.Master, audio.Music: v.Music, audio.Effects: v.Effects, audio.Voice: v.Voice} {
		c.Mixer.SetVolume(bus, float64(min(max(level, 0), 1)))
	}
}

func (c *Client) savePreferences() error {
	bindings, mouse := map[string]input.Binding{}, map[string]bool{}
	maps.Copy(bindings, c.prefs.Value.Bindings) // a build without voice keeps the push-to-talk key
	maps.Copy(mouse, c.prefs.Value.Mouse)
	for i, action := range c.Controls {
		if given := c.config.Controls[i]; headsChannels(action) {
			keepChange(mouse, action.Name, action.Mouse, given.Mouse)
		} else {
			keepChange(bindings, action.Name, action.Binding, given.Binding)
		}
	}
	c.prefs.Value.Bindings, c.prefs.Value.Mouse = bindings, mouse
	return c.prefs.Save()
}

// keepChange stores a value only if it is not the game's default, so that a later default reaches the player.
func keepChange[T comparable](changes map[string]T, name string, value, given T) {
	delete(changes, name)
	if value != given {
		changes[name] = value
	}
}

func (c *Client) setFullscreen(on bool) {
	c.App.Window.SetFullscreen(on)
	c.rememberFullscreen(on)
}

func (c *Client) rememberFullscreen(on bool) {
	if on != c.prefs.Value.Fullscreen {
		c.prefs.Value.Fullscreen = on
		c.kit().ToastError(c.savePreferences())
	}
}
