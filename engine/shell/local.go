package shell

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"strconv"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/replay"
	"github.com/mullion/mullion/internal/addon"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/internal/wording"
)

// localMatch is the mode of a match on this machine, which stands still under a menu.
type localMatch struct {
	match  engine.Match // as asked for, before it was prepared
	humans int
	watch  *fileWatch

	play    *Play
	overFor time.Duration
	ended   bool

	recorder *replay.Recorder
	file     *os.File
}

// PlayLocal starts a match on this machine, in place of any on the screen. The first seats go to the humans, and
// the rest of match.Players to bots. A zero seed becomes a random one, anew for each retry.
func (c *Client) PlayLocal(match engine.Match, humans int) error {
	return c.startLocal(&localMatch{match: match, humans: humans})
}

func (c *Client) startLocal(l *localMatch) error {
	match := l.match
	if match.Seed == 0 {
		match.Seed = rand.Uint64()
	}
	if c.config.AdjustMatch != nil {
		match.Options = map[string]string{}
		maps.Copy(match.Options, l.match.Options)
		c.config.AdjustMatch(&match)
	}
	session, err := engine.NewLocal(c.config.Game, match, l.humans)
	if err != nil {
		return err
	}
	if c.play != nil {
		c.play.mode.Close() // its recording may be in the same file
	}
	if c.flags.Record != "" {
		if err := l.record(session, c.flags.Record); err != nil {
			return fmt.Errorf("record the match: %w", err)
		}
	}
	l.play = c.pushPlay(session, l)
	return nil
}

func (l *localMatch) record(session *engine.Local, path string) (err error) {
	l.file, err = os.Create(path)
	if err != nil {
		return err
	}
	l.recorder, err = replay.NewRecorder(l.file, session.Feed().Runner())
	if err != nil {
		return errors.Join(err, l.file.Close())
	}
	session.AfterStep = func(inputs engine.Inputs) {
		if l.recorder != nil && !l.play.inspector.Tampered() {
			l.recorder.Record(inputs)
		}
	}
	return nil
}

func (l *localMatch) Close() {
	if l.recorder == nil {
		return
	}
	// Closing would seal a changed world into the replay. Left open, it plays up to the change.
	if !l.play.inspector.Tampered() {
		l.play.c.Report(l.recorder.Close())
	}
	l.play.c.Report(l.file.Close())
	l.recorder = nil
}

// Retry starts a local match again. It does nothing to any other kind.
func (p *Play) Retry() {
	if l, ok := p.mode.(*localMatch); ok {
		p.c.Report(p.c.startLocal(&localMatch{match: l.match, humans: l.humans, watch: l.watch}))
	}
}

func (l *localMatch) Handle(e input.Event) {
	focus, isFocus := e.(input.FocusEvent)
	plug, isPlug := e.(input.PlugEvent)
	if menus.OpensMenu(e) || isFocus && !focus.Focused || isPlug && !plug.Connected {
		c := l.play.c
		pause := c.kit().PushPause("Paused",
			menus.Button("Retry (R)", l.play.Retry), menus.Button("Settings", c.OpenSettings), menus.Button("Quit to the menu", l.play.Quit))
		pause.Shortcuts = map[rune]func(){'r': l.play.Retry}
	}
}

func (l *localMatch) Update(elapsed time.Duration, covered bool) (session, view bool) {
	if l.watch != nil && l.watch.changed(elapsed) {
		l.reload()
	}
	if !l.play.Feed().Runner().Outcome().Over {
		return !covered, !covered
	}
	if l.overFor == 0 && elapsed > 0 {
		l.Close()
		l.play.publishFinished(false)
	}
	l.overFor += elapsed
	if l.overFor >= addon.ResultsDelay && !covered && !l.ended {
		l.ended = true
		if custom := l.play.c.config.OnLocalEnd; custom != nil {
			custom(l.play)
		} else {
			l.play.ShowResults()
		}
	}
	return false, true
}

func (l *localMatch) reload() {
	c, next := l.play.c, &localMatch{match: l.match, humans: l.humans, watch: l.watch}
	err := c.info.Choose(&next.match, engine.OptionStage, l.watch.path)
	if err == nil {
		err = c.startLocal(next)
	}
	if err != nil {
		c.App.Scenes.PopTo(&l.play.scene)
		c.UI.Alert("Cannot reload the stage", wording.Sentence(err))
		return
	}
	c.UI.Toast("Reloaded " + next.match.Options[engine.OptionStage] + ".")
}

func (*localMatch) Draw(*gfx.Canvas) {}

func (l *localMatch) SeatName(seat int) string {
	if seat >= l.humans {
		return "Bot " + strconv.Itoa(seat+1)
	}
	return ""
}
