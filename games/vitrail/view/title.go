package view

import (
	"runtime"
	"strconv"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/games/vitrail"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/view/internal/field"
	"github.com/mullion/mullion/games/vitrail/view/internal/kit"
)

// title is the first screen. Two bots play the first stage behind it.
type title struct {
	*shared
	session *engine.Local
	field   *field.Field
	round   uint64
}

func (s *shared) newTitle(first *engine.Local) *ui.Screen {
	t := &title{shared: s}
	t.show(first)
	c, say := s.client, s.say
	play := ui.Width(s.kit.Sized(420, 560), &ui.Button{Primary: true, OnClick: func() {
		saved := &s.progress.Value
		c.Report(c.PlayLocal(newMatch(strconv.Itoa(saved.nextStage()), s.difficulty.Value), 1))
	}})
	quit := &ui.Button{Text: say.Text("Quit"), OnClick: c.App.Quit}
	quit.Hidden = runtime.GOOS == "js" || s.kit.OnPhone
	menu := ui.Row(play, &ui.Button{Text: say.Text("Stages and co-op"), OnClick: s.openStages},
		&ui.Button{Text: say.Text("Play online"), OnClick: c.OpenOnline}, &ui.Button{Text: say.Text("Settings"), OnClick: c.OpenSettings}, quit)
	menu.Gap = 24
	screen := c.UI.Screen(ui.Column(ui.Height(380, &ui.Custom{Paint: t.drawLogo}), ui.Spacer(), ui.Pad(50, 56, menu)))
	screen.OnEvent = func(e input.Event) bool { return turnSideways(screen, e) }
	screen.Backdrop = t.drawMatch
	screen.OnUpdate = func(elapsed time.Duration) {
		next := s.progress.Value.nextStage()
		play.Text, play.Detail = say.Text("Play"), s.stageAndDifficulty(next-1)
		if next > 1 {
			play.Text = say.Text("Continue")
		}
		t.update(elapsed)
		s.kit.Ready(themeOf(next - 1))
		s.kit.Ready(state.Rose) // which is behind the other menus
	}
	return screen
}

// turnSideways lets the up and down arrows move along a menu that lies in a row.
func turnSideways(screen *ui.Screen, e input.Event) bool {
	key, _ := e.(input.KeyEvent)
	key.Key = map[input.Key]input.Key{input.KeyArrowUp: input.KeyArrowLeft, input.KeyArrowDown: input.KeyArrowRight}[key.Key]
	if key.Key != input.NoKey {
		screen.Handle(key)
	}
	return key.Key != input.NoKey
}

func newMatch(stage, difficulty string) engine.Match {
	return engine.Match{Options: map[string]string{engine.OptionStage: stage, engine.OptionDifficulty: difficulty}}
}

func (t *title) update(elapsed time.Duration) {
	if t.session.Feed().Runner().Outcome().Over {
		t.show(newTitleMatch(t.round + 1))
	}
	t.session.Update(elapsed, nil)
	t.field.Update(elapsed)
}

// show follows a match from its first tick, since running it ahead would hold a frame up.
func (t *title) show(session *engine.Local) {
	t.round++
	t.session, t.field = session, field.NewBackdrop(t.kit, session.Feed())
}

func newTitleMatch(seed uint64) *engine.Local {
	m := newMatch("1", "normal")
	m.Players, m.Seed = 2, seed
	session, err := engine.NewLocal(vitrail.Game{}, m, 0)
	if err != nil {
		panic("view: the first stage does not load: " + err.Error())
	}
	return session
}

func (t *title) drawMatch(c *gfx.Canvas) {
	t.field.Draw(c)
	t.kit.Glow.Draw(c, gfx.Placement{X: gfx.Width / 2, Y: 190, ScaleX: 13, ScaleY: 4.5}, kit.Shadow(0.8))
	t.kit.ShadeEdges(c)
}

func (t *title) drawLogo(c *gfx.Canvas, area gfx.Rect) {
	x, y := area.Center()
	t.kit.DrawLogo(c, x, y-14, float32(t.session.Feed().Tick())/engine.TickRate)
}
