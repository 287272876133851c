package shell

import (
	"slices"
	"strings"

	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/ui"
)

// useLanguage speaks what the player has chosen, or else what their system does.
func (c *Client) useLanguage() {
	c.Language.Use(append([]string{c.prefs.Value.Language}, c.systemLanguages...)...)
	translatePage(c.Language)
}

// languageChoice is the row of the settings. Each language stands under its own name, so that its speakers find it.
func (c *Client) languageChoice() *ui.Choice {
	choice, tags := &ui.Choice{Label: c.Language.Text("Language"), Options: []string{c.Language.Text("Automatic")}}, []string{""}
	for _, offered := range c.Language.Languages() {
		choice.Options, tags = append(choice.Options, offered.Name), append(tags, offered.Tag)
	}
	choice.Selected = max(slices.IndexFunc(tags, func(tag string) bool { return strings.EqualFold(tag, c.prefs.Value.Language) }), 0)
	choice.Hidden = len(c.Language.Languages()) < 2
	choice.OnChange = func(i int) {
		c.prefs.Value.Language = tags[i]
		c.useLanguage()
	}
	return choice
}

// directionNames are how [input.Aim] and [input.Axis] name their parts.
var directionNames = [...]string{"%s up", "%s down", "%s left", "%s right", "%s less", "%s more"}

// actionTitle translates an action's name. A game need not translate each direction of an aim.
func (c *Client) actionTitle(action input.Action) string {
	title := c.Language.Text(action.Name)
	if title != action.Name || action.Channels == 0 || headsChannels(action) {
		return title
	}
	for _, format := range directionNames {
		if head, found := strings.CutSuffix(action.Name, strings.TrimPrefix(format, "%s")); found {
			return c.Language.Format(format, c.Language.Text(head))
		}
	}
	return title
}
