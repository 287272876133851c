// Package view is what a player of Vitrail sees: the title, the menus and the match, all in leaded glass.
package view

import (
	"embed"
	"slices"
	"strconv"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/language"
	"github.com/mullion/mullion/engine/scene"
	"github.com/mullion/mullion/engine/settings"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/games/vitrail"
	"github.com/mullion/mullion/games/vitrail/view/internal/kit"
	"github.com/mullion/mullion/games/vitrail/view/internal/sound"
	"github.com/mullion/mullion/net/screens"
)

// The versions of the stored files.
const (
	optionsVersion  = 1
	progressVersion = 1
)

//go:embed languages
var languages embed.FS

// Config returns the whole client, for [screens.Main], drawn by the first of the back ends unless the player
// chooses another. Each result serves one client.
//
// Its back ends show dusk while the sprites are baked, and then start the client. [screens.Start] runs no back end,
// so it waits for the sprites.
func Config(backends ...gfx.Backend) screens.Config { return new(shared).config(backends) }

func (s *shared) config(backends []gfx.Backend) screens.Config {
	s.opening.bake = kit.Bake
	return screens.Config{
		Game: vitrail.Game{}, Controls: controls(), Backends: s.opening.precede(backends), Icon: icon(),
		Title: s.start, NewView: s.newView, Settings: s.settingsPages,
		Languages: language.Config{Files: languages}, AdjustMatch: s.adjustMatch, OnLocalEnd: s.showEnd,
	}
}

// shared is what all the screens of a running client share.
type shared struct {
	opening  opening
	client   *screens.Client
	say      *language.Catalog
	stages   []engine.Choice
	kit      *kit.Kit
	sound    *sound.Sound
	options  *settings.File[kit.Options]
	progress *settings.File[progress]
	// difficulty is the one chosen in this window. Another window may save its own choice in the progress.
	difficulty engine.Choice
	// arrival is how the latest match stood when the player took a seat in it.
	arrival arrival
	// rank is the place of the latest match among the high scores, from 1, or 0.
	rank int
	// uncounted says why the latest match was not recorded, if it was not.
	uncounted string
}

func (s *shared) start(c *screens.Client) scene.Scene {
	s.client, s.say, s.sound, s.stages = c, c.Language, sound.New(c.Mixer), choices(engine.OptionStage)
	s.options = screens.Store(c, "options", optionsVersion, kit.DefaultOptions)
	s.progress = screens.Store(c, "progress", progressVersion, newProgress)
	s.difficulty = difficultyNamed(s.progress.Value.Difficulty)
	first := s.opening.handOver(c.App)
	s.kit = kit.New(first.cast, &s.options.Value, s.say, c.App.Canvas)
	c.UI.Theme = s.kit.Theme()
	c.App.OnPoll(func(elapsed time.Duration) {
		s.kit.Update(c.App.Canvas, elapsed)
		if c.Playing() == nil {
			s.bakeAhead()
			s.sound.Menu()
		}
	})
	app.Subscribe(c.App, s.record)
	app.Subscribe(c.App, func(cue ui.Cue) {
		[...]func(){ui.CueMove: s.sound.Move, ui.CueAccept: s.sound.Accept, ui.CueBack: s.sound.Back}[cue]()
	})
	return s.newTitle(first.titleMatch)
}

// bakeAhead asks for the background of the stage that the player's room has chosen.
func (s *shared) bakeAhead() {
	if connection := s.client.Connection(); connection != nil {
		room, _ := connection.Room()
		if i := slices.IndexFunc(s.stages, func(c engine.Choice) bool { return c.Value == room.Options[engine.OptionStage] }); i >= 0 {
			s.kit.Ready(themeOf(i))
		}
	}
}

func (s *shared) adjustMatch(m *engine.Match) {
	m.Options[engine.OptionSpeed] = strconv.Itoa(speeds()[s.speedChoice()])
}
