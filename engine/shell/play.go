package shell

import (
	"slices"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/inspect"
	"github.com/mullion/mullion/engine/internal/devices"
	"github.com/mullion/mullion/engine/internal/projection"
	"github.com/mullion/mullion/internal/addon"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/internal/stamp"
)

// Finished is published on the app when a match that this machine played in is over. A local match that
// is left once it is decided counts too: see [engine.Decider].
type Finished struct {
	Match engine.Match
	// Outcome has, for the seat of an online player, only what that player earned in it.
	Outcome engine.Outcome
	// Standings has each player's place, verdict and statistics: by seat in a local match, and online in the
	// server's order, with a line for everyone who played. Own is the index there of the player at this machine, or -1
	// if there are several.
	Standings []engine.Standing
	Own       int
	// Seats are those that were played here.
	Seats  []int
	Online bool
	// Tampered says that the inspector changed the match, so its score means nothing.
	Tampered bool
}

// Play is a match on the screen.
type Play struct {
	c         *Client
	scene     playScene
	session   engine.Session
	view      View
	camera    projection.Projection
	viewInput viewInput
	mode      addon.Mode
	hands     hands
	fingers   fingers
	inspector *inspect.Inspector
	// inspectable says that F1 opens the inspector.
	inspectable bool
	graphs      graphs
	devices     deviceWarning
	// chooser is nil unless a game with views is only watched.
	chooser *viewChooser
}

// pushPlay replaces the match on the screen, if there is one.
func (c *Client) pushPlay(session engine.Session, mode addon.Mode) *Play {
	if c.play != nil {
		c.play.Quit()
	}
	seats := session.Feed().Seats()
	p := &Play{c: c, session: session, mode: mode, inspector: inspect.New(session), hands: newHands(c, seats)}
	_, online := mode.(addon.OnlineMode)
	p.inspectable = c.config.Inspector || !online && !stamp.Packed()
	p.scene.Play, p.fingers.play, c.play = p, p, p
	p.chooser = newViewChooser(p)
	c.App.Scenes.Push(&p.scene)
	if online && c.flags.Record != "" {
		c.UI.Toast(c.Language.Text("Only local matches are recorded here. An online match's replay comes from the server, once it is over."))
	}
	if len(seats) > 0 {
		c.warnOfUnboundActions()
	}
	return p
}

// Playing returns the match on the screen, or nil.
func (c *Client) Playing() *Play { return c.play }

// Feed returns the match's feed.
func (p *Play) Feed() *engine.Feed { return p.session.Feed() }

// Quit takes the match, and whatever lies over it, off the screen.
func (p *Play) Quit() { p.c.App.Scenes.Remove(&p.scene) }

func (p *Play) finished(outcome engine.Outcome, results addon.Results) Finished {
	_, online := p.mode.(addon.OnlineMode)
	finished := Finished{
		Match: p.Feed().Match(), Outcome: outcome, Seats: p.Feed().Seats(), Own: -1,
		Online: online, Tampered: p.inspector.Tampered(),
	}
	for i, line := range results.Lines {
		finished.Standings = append(finished.Standings, line.Standing)
		if line.Own {
			finished.Own = i
		}
	}
	return finished
}

func (p *Play) publish(finished Finished) {
	if len(finished.Seats) > 0 {
		tellPage(p.Feed().Runner())
		p.c.App.Publish(finished)
	}
}

// playScene keeps the methods of a scene out of Play's API.
type playScene struct{ *Play }

func (s *playScene) Enter() {
	s.makeView()
	s.hands.players.Ticked()
	s.hands.mute(s.c.press.event)
	s.fingers.reset()
}

// makeView must wait until the view of the match before has been closed.
func (s *playScene) makeView() {
	if s.view != nil {
		return
	}
	s.view = s.c.config.NewView(s.c, s.Feed())
	if s.view == nil {
		s.abandon()
	}
	s.viewInput.view, _ = s.view.(inputHandler)
	s.viewInput.toucher, _ = s.view.(touchHandler)
	s.viewInput.camera = &s.camera
}

// abandon leaves a match that the game cannot show.
func (s *playScene) abandon() {
	s.view = ViewFunc(func(*gfx.Canvas) {})
	s.Quit()
	if online, is := s.mode.(addon.OnlineMode); is {
		online.LeaveRoom()
	}
}

func (s *playScene) Leave() {
	s.mode.Close() // It may run ticks, whose events the view hears.
	if closer, ok := s.view.(interface{ Close() }); ok {
		closer.Close()
	}
	s.captureKeys(false)
	s.fingers.close()
	if s.c.play == s.Play {
		s.c.play = nil
	}
}

func (s *playScene) Handle(e input.Event) {
	if s.inspectable && s.inspector.Handle(e) {
		s.hands.mute(e)
		return
	}
	if key, _ := menus.PressOf(e); key == input.KeyF3 {
		s.graphs.shown = !s.graphs.shown
	}
	if s.chooser.handle(e) {
		return
	}
	s.hands.players.Handle(e)
	s.mode.Handle(e)
	if s.shellTook(e) {
		return
	}
	s.viewInput.setAway(s.away(false))
	if touch, ok := e.(input.TouchEvent); ok {
		s.fingers.handle(touch)
	} else {
		s.viewInput.handle(e)
	}
}

// shellTook reports whether an event, which the mode has seen, was the client's own.
func (s *playScene) shellTook(e input.Event) bool {
	key, _ := menus.PressOf(e)
	_, replay := s.mode.(*watching)
	return replay || s.c.App.Scenes.Changing() || slices.Contains(reservedKeys[:], key)
}

// away reports whether the player's hands are on something other than the match.
func (s *playScene) away(covered bool) bool {
	return covered || s.inspector.Typing() || !s.c.App.Focused()
}

func (s *playScene) Update(elapsed time.Duration) { s.advance(elapsed, false) }

func (s *playScene) UpdateCovered(elapsed time.Duration) {
	s.makeView()
	s.hands.players.Ticked()
	s.advance(elapsed, true)
}

func (s *playScene) advance(elapsed time.Duration, covered bool) {
	s.captureKeys(!covered)
	away := s.away(covered)
	s.viewInput.setAway(away)
	s.fingers.update(elapsed, away)
	if at, seen := s.c.pointer(); s.c.UI.UsingTouch() {
		s.viewInput.followFinger()
	} else if seen {
		s.viewInput.point(at.X, at.Y)
	}
	session, view := s.mode.Update(elapsed, covered)
	if session && !s.inspector.Paused() {
		before := s.Feed().Tick()
		s.session.Update(elapsed, s.readInputs(elapsed, away))
		if s.Feed().Tick() != before {
			s.hands.players.Ticked()
		}
	} else {
		s.hands.players.Ticked()
	}
	s.inspector.Update()
	if humans := len(s.hands.seats); humans > 1 && s.c.playsByControls() {
		s.devices.update(s.c.Language, devices.Of(s.hands.players), humans)
	}
	if chosen := s.chooser.update(elapsed); view || chosen {
		s.view.Update(elapsed)
	}
	s.graphs.sample(elapsed, s.Play)
}

// captureKeys keeps a slip of the hand from reloading the page, while no menu lies over the match.
func (s *playScene) captureKeys(on bool) {
	if window, ok := s.c.App.Window.(gfx.KeyCapturer); ok {
		window.CaptureKeys(on)
	}
}

func (s *playScene) readInputs(elapsed time.Duration, away bool) []engine.Input {
	if away {
		return s.hands.rest()
	}
	return s.hands.read(elapsed, s.view, &s.camera)
}

func (s *playScene) Draw(canvas *gfx.Canvas) {
	canvas.Save()
	canvas.Fit(s.c.config.Resolution)
	if replay, is := s.mode.(*watching); is {
		replay.makeRoom(canvas)
	}
	s.camera.Frame(canvas)
	s.view.Draw(canvas)
	s.camera.Follow(canvas)
	s.inspector.Follow(canvas)
	canvas.Restore()
	s.fingers.draw(canvas)
	s.chooser.draw(canvas)
	s.mode.Draw(canvas)
	if s.devices.text != "" {
		s.c.kit().DrawBanner(canvas, s.devices.text, s.c.UI.Theme.Bad)
	}
	s.graphs.draw(canvas, s.c.UI)
	s.inspector.Draw(canvas)
}
