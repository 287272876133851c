package shell

import (
	"slices"
	"time"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/internal/devices"
	"github.com/mullion/mullion/engine/internal/onscreen"
	"github.com/mullion/mullion/internal/addon"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/internal/touchlayer"
)

// fingers shares a match's touches between the controls on the screen and the view.
type fingers struct {
	play     *Play
	controls *onscreen.Controls
	talking  bool
}

// reset makes the controls each time that the match comes to the top, since a menu may have turned voice on.
func (f *fingers) reset() {
	p := f.play
	online, isOnline := p.mode.(addon.OnlineMode)
	actions := slices.Clone(p.c.config.Controls) // What the player has bound to keys has no bearing here.
	for i := range actions {
		if actions[i].Name == menus.TalkAction {
			actions[i].NoTouch = !isOnline || !online.PushesToTalk()
		} else if len(p.hands.seats) == 0 {
			actions[i].NoTouch = true
		}
	}
	f.release()
	f.controls = onscreen.New(actions, devices.Of(p.hands.players))
	f.controls.Spread = p.viewInput.view == nil && p.viewInput.toucher == nil
}

func (f *fingers) release() {
	if f.controls != nil {
		f.controls.Release()
	}
}

// handle takes a touch that the mode has not used.
func (f *fingers) handle(e input.TouchEvent) {
	p := f.play
	if f.controls.Handle(touchlayer.Of(p.c.App.Canvas), e) {
		return
	}
	p.viewInput.touch(e)
	if free := p.viewInput.touches; len(free) > 0 {
		p.hands.finger = gfx.Point{X: free[0].X, Y: free[0].Y}
	}
}

func (f *fingers) update(elapsed time.Duration, away bool) {
	if f.controls == nil {
		return
	}
	c := f.play.c
	if away || !c.UI.UsingTouch() {
		f.controls.Release()
	}
	f.controls.Update(elapsed)
	if talking := f.controls.Holds(menus.TalkAction); talking != f.talking {
		f.setTalking(talking)
	}
}

func (f *fingers) setTalking(on bool) {
	f.talking = on
	f.play.c.App.Publish(addon.Talking(on))
}

func (f *fingers) close() {
	if f.talking {
		f.setTalking(false)
	}
}

func (f *fingers) draw(canvas *gfx.Canvas) {
	if c := f.play.c; c.UI.UsingTouch() && c.App.Scenes.Top() == &f.play.scene {
		f.controls.Draw(canvas, c.UI)
	}
}

// touchLabel names the control on the screen that does an action, or returns "" if there is none.
func (c *Client) touchLabel(action input.Action) string {
	switch {
	case action.NoTouch:
		return ""
	case action.Channels == 0 && (action.X != 0 || action.Y != 0):
		return c.Language.Text("Left stick")
	}
	return c.Language.Text(action.Name)
}
