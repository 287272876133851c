// Package view is what a player of Vitrail sees: the title, the menus and the match, all in leaded glass.
package view

import (
	"strconv"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/scene"
	"github.com/mullion/mullion/engine/settings"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/games/vitrail"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/view/internal/field"
	"github.com/mullion/mullion/games/vitrail/view/internal/kit"
	"github.com/mullion/mullion/games/vitrail/view/internal/sound"
	"github.com/mullion/mullion/net/screens"
)

// The versions of the stored files.
const (
	optionsVersion  = 1
	progressVersion = 1
)

// Config returns the whole client, for [screens.Main], drawn by the first of the back ends unless the player
// chooses another. Each result serves one client.
func Config(backends ...gfx.Backend) screens.Config { return new(shared).config(backends) }

func (s *shared) config(backends []gfx.Backend) screens.Config {
	return screens.Config{
		Game: vitrail.Game{}, Controls: controls(), Backends: backends, Icon: icon(),
		Title: s.start, NewView: s.newView, Settings: s.settingsPages,
		AdjustInput: s.adjustInput, AdjustMatch: s.adjustMatch, OnLocalEnd: s.showEnd,
	}
}

// shared is what all the screens of a running client share.
type shared struct {
	client   *screens.Client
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
}

func (s *shared) start(c *screens.Client) scene.Scene {
	s.client, s.sound = c, sound.New(c.Mixer)
	s.options = screens.Store(c, "options", optionsVersion, kit.DefaultOptions)
	s.progress = screens.Store(c, "progress", progressVersion, newProgress)
	s.difficulty = difficultyNamed(s.progress.Value.Difficulty)
	s.kit = kit.New(&s.options.Value, c.App.Canvas)
	c.UI.Theme = s.kit.Theme()
	c.App.OnPoll(func(time.Duration) {
		s.kit.Fit(c.App.Canvas)
		if c.Playing() == nil {
			s.sound.Menu()
		}
	})
	app.Subscribe(c.App, s.record)
	app.Subscribe(c.App, func(cue ui.Cue) {
		[...]func(){ui.CueMove: s.sound.Move, ui.CueAccept: s.sound.Accept, ui.CueBack: s.sound.Back}[cue]()
	})
	return s.newTitle()
}

// matchView is a match as it is seen and heard.
type matchView struct {
	*field.Field
	sound *sound.Soundtrack
}

func (s *shared) newView(_ *screens.Client, feed *engine.Feed) screens.View {
	s.arrival = arrivalIn(feed)
	return &matchView{field.New(s.kit, feed, s.wordHint), s.sound.Follow(feed)}
}

func (v *matchView) Update(elapsed time.Duration) {
	v.Field.Update(elapsed)
	v.sound.Update()
}

// adjustInput gives autofire: the fire button then holds fire back.
func (s *shared) adjustInput(in engine.Input) engine.Input {
	if s.options.Value.Autofire {
		in.Buttons ^= state.ButtonFire
	}
	return in
}

func (s *shared) adjustMatch(m *engine.Match) {
	m.Options[engine.OptionSpeed] = strconv.Itoa(speeds()[s.speedChoice()])
}
