package shell_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/shell"
	"github.com/mullion/mullion/internal/addon"
	"github.com/mullion/mullion/internal/menus"
)

// Pixels of a phone of 844 by 390, whose canvas runs from 75 to 768.
const (
	leftThumbX, rightThumbX, stickY = 81, 763, 302
	firstButtonX, firstButtonY      = 782, 321
	fullPush                        = 40
)

func touch(finger int, phase input.TouchPhase, x, y float32) input.Event {
	return input.TouchEvent{Finger: finger, Phase: phase, X: x, Y: y}
}

func playOnPhone(t *testing.T, config shell.Config) *desk {
	t.Helper()
	d := openDesk(t, config)
	d.Width, d.Height = 844, 390
	d.play(1)
	return d
}

func shooterConfig() shell.Config {
	return shell.Config{
		Game: idle{}, Controls: input.Movement(input.Button("Fire", fire, input.KeySpace, input.NoKey, input.PadSouth)),
		NewView: func(*shell.Client, *engine.Feed) shell.View { return shell.ViewFunc(func(*gfx.Canvas) {}) },
	}
}

func (d *desk) expectInput(when string, x, y int8, buttons engine.Buttons) {
	d.t.Helper()
	if in := d.seen(0); in.X != x || in.Y != y || in.Buttons != buttons {
		d.t.Errorf("%s: the stick is at %d, %d with buttons %b, want %d, %d with %b", when, in.X, in.Y, in.Buttons, x, y, buttons)
	}
}

func TestThumbsMoveAndFireAtOnce(t *testing.T) {
	d := playOnPhone(t, shooterConfig())
	d.do(touch(7, input.TouchBegan, 20, 150), touch(9, input.TouchBegan, firstButtonX, firstButtonY))
	d.expectInput("with a thumb on each black bar", 0, 0, fire)
	d.do(touch(7, input.TouchMoved, 320, 150))
	d.expectInput("far to the right", 127, 0, fire)
	d.do(touch(7, input.TouchMoved, 220, 150), touch(9, input.TouchMoved, 600, 100))
	d.expectInput("a little way back, and off the button", -127, 0, fire)
	d.do(touch(9, input.TouchCanceled, 600, 100))
	d.expectInput("with one touch canceled", -127, 0, 0)
	if got := d.Label("Fire") + ", " + d.Label("Up"); got != "Fire, Left stick" {
		t.Errorf("the labels are %s", got)
	}
}

func TestATapBetweenTicksCountsOnce(t *testing.T) {
	d := playOnPhone(t, shooterConfig())
	d.Touch(firstButtonX, firstButtonY)
	d.App.Frame(0)
	d.App.Frame(0)
	d.frames(1)
	d.expectInput("in the next tick", 0, 0, fire)
	d.frames(1)
	d.expectInput("in the one after", 0, 0, 0)
}

func TestFingersLetGo(t *testing.T) {
	for name, interrupt := range map[string]func(*desk){
		"the menu": func(d *desk) {
			d.Touch(33, 32)
			d.frames(2)
			d.screen().Close()
		},
		"a lost focus": func(d *desk) {
			d.do(input.FocusEvent{})
			d.do(input.FocusEvent{Focused: true})
			d.screen().Close()
		},
		"a key":          func(d *desk) { d.keys(input.KeyZ) },
		"a turned phone": func(d *desk) { d.Width, d.Height = d.Height, d.Width },
	} {
		d := playOnPhone(t, shooterConfig())
		d.do(touch(1, input.TouchBegan, leftThumbX, stickY-fullPush), touch(2, input.TouchBegan, firstButtonX, firstButtonY))
		d.expectInput("before "+name, 0, -127, fire)
		interrupt(d)
		d.frames(3)
		d.do(touch(1, input.TouchMoved, leftThumbX, stickY+fullPush))
		d.expectInput("after "+name, 0, 0, 0)
	}
}

func TestControlsShowForFingersAlone(t *testing.T) {
	d := playOnPhone(t, shooterConfig())
	shown := func() bool { return d.App.Canvas.Stats().Triangles > 0 }
	before := shown()
	d.Touch(400, 100)
	d.frames(1)
	touched := shown()
	d.keys(input.KeyW)
	if before || !touched || shown() {
		t.Errorf("shown at first: %t, after a touch: %t, after a key: %t", before, touched, shown())
	}
}

func TestTheSecondStickAimsAndFires(t *testing.T) {
	config, view := gunneryConfig()
	d := playOnPhone(t, config)
	d.do(touch(0, input.TouchBegan, rightThumbX, stickY+fullPush/2))
	d.expectAngle("half way down", 90)
	d.expectInput("half way down", 0, 0, 0)
	d.do(touch(0, input.TouchMoved, rightThumbX, stickY-fullPush))
	d.expectInput("all the way up", 0, 0, fire)
	d.do(touch(0, input.TouchEnded, rightThumbX, stickY-fullPush))
	d.frames(10)
	d.expectAngle("let go", -90)
	d.expectInput("let go", 0, 0, 0)
	view.expect(t, "with a finger on a stick")
}

func TestAnAxisIsAStickThatGoesSideways(t *testing.T) {
	config, _ := gunneryConfig()
	config.Controls = input.Axis("Throttle", throttle)
	d := playOnPhone(t, config)
	d.do(touch(0, input.TouchBegan, 774, 313), touch(0, input.TouchMoved, 774-fullPush, 200))
	if got := d.seen(0).Axis(throttle); got != -127 {
		t.Errorf("the axis is at %d", got)
	}
}

func TestAPointingViewGetsTheFirstFingerAsTheMouse(t *testing.T) {
	d, view := openTable(t, nil)
	d.play(1)
	press := func(x float32, down bool) input.Event {
		return input.MouseEvent{X: x, Y: 300, Button: input.MouseLeft, Down: down}
	}
	d.do(touch(0, input.TouchBegan, 480, 370), touch(1, input.TouchBegan, 300, 300))
	d.do(touch(0, input.TouchMoved, 500, 370), touch(1, input.TouchEnded, 300, 300))
	d.do(touch(0, input.TouchEnded, 500, 370))
	view.expect(t, "in a drag", input.MouseEvent{X: 500, Y: 300}, press(500, true), input.MouseEvent{X: 520, Y: 300}, press(520, false))
	d.do(touch(0, input.TouchBegan, 500, 370), touch(0, input.TouchCanceled, 500, 370))
	view.expect(t, "in a canceled touch", press(520, true), input.FocusEvent{}, input.FocusEvent{Focused: true})
}

// fingerTable reads touches itself.
type fingerTable struct{ table }

func (v *fingerTable) HandleTouch(e input.TouchEvent) {
	e.X, e.Y = float32(math.Round(float64(e.X))), float32(math.Round(float64(e.Y)))
	v.heard = append(v.heard, e)
}

func TestAGameTurnsTheStickOffAndReadsFingersItself(t *testing.T) {
	config, view := shooterConfig(), &fingerTable{}
	config.NewView = func(*shell.Client, *engine.Feed) shell.View { return view }
	for i := range 4 {
		config.Controls[i].NoTouch = true
	}
	d := openDesk(t, config)
	d.play(1)
	d.do(touch(3, input.TouchBegan, 130, 620), touch(4, input.TouchBegan, 480, 370), touch(5, input.TouchBegan, 880, 650))
	d.expectInput("where the stick was, and on the button", 0, 0, fire)
	d.keys(input.KeyEscape)
	d.frames(1)
	view.expect(t, "up to the menu", touch(3, input.TouchBegan, -350, 250), touch(4, input.TouchBegan, 0, 0),
		touch(3, input.TouchCanceled, -350, 250), touch(4, input.TouchCanceled, 0, 0), input.FocusEvent{})
}

func TestAnAimWithoutItsStickFollowsAFinger(t *testing.T) {
	config, _ := gunneryConfig()
	config.Controls[4].NoTouch = true
	d := openDesk(t, config)
	d.play(1)
	d.Touch(540, 415)
	d.frames(2)
	d.expectAim("after a tap", aiming{51, 38, 37, 560, 345})
}

func TestAFrameUnderTwoThumbsAllocatesNothing(t *testing.T) {
	d := playOnPhone(t, shooterConfig())
	d.do(touch(1, input.TouchBegan, leftThumbX, stickY-fullPush), touch(2, input.TouchBegan, firstButtonX, firstButtonY))
	d.frames(30)
	if allocs := testing.AllocsPerRun(10, func() { d.frames(10) }); allocs != 0 {
		t.Errorf("%v allocations in ten frames", allocs)
	}
}

// talker is the online screens and their match, as far as talking needs them.
type talker struct {
	addon.Addon
	addon.OnlineMode
	shell addon.Shell
	voice bool
}

func (a *talker) Start(s addon.Shell)                           { a.shell = s }
func (*talker) Launch()                                         {}
func (*talker) Handle(input.Event)                              {}
func (*talker) Update(time.Duration, bool) (session, view bool) { return true, true }
func (*talker) Draw(*gfx.Canvas)                                {}
func (*talker) Close()                                          {}
func (*talker) LeaveRoom()                                      {}
func (*talker) Link() addon.Link                                { return addon.Link{} }
func (a *talker) PushesToTalk() bool                            { return a.voice }

func TestTheButtonThatTalksIsThereWhileVoiceIsOn(t *testing.T) {
	for voice, want := range map[bool][]addon.Talking{false: nil, true: {true, false}} {
		config, online := shooterConfig(), &talker{voice: voice}
		config.Controls = input.Controls{{Name: menus.TalkAction}}
		addon.Set(&config, online)
		d := openDesk(t, config)
		d.Width, d.Height = 844, 390
		var heard []addon.Talking
		app.Subscribe(d.App, func(on addon.Talking) { heard = append(heard, on) })
		session, err := engine.NewLocal(idle{}, engine.Match{Players: 1}, 1)
		if err != nil {
			t.Fatal(err)
		}
		match := online.shell.Play(session, online)
		d.do(touch(0, input.TouchBegan, firstButtonX, firstButtonY))
		match.Quit()
		d.frames(1)
		if !slices.Equal(heard, want) {
			t.Errorf("with voice %t, a finger that outlasted the match gave %v", voice, heard)
		}
	}
}
