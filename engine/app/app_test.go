package app_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/engine/input"
)

type told func(what any)

func (t *told) Handle(e input.Event) { (*t)(e) }
func (t *told) Update(time.Duration) { (*t)("update") }
func (t *told) Draw(*gfx.Canvas)     { (*t)("draw") }
func (t *told) Leave()               { (*t)("leave") }

func TestFrameRunsEventsNetworkUpdateDraw(t *testing.T) {
	window := headless.New(1000, 540) // 20 pixels of bar on each side
	a := app.New(window)
	var got []any
	note := told(func(what any) { got = append(got, what) })
	a.Scenes.Push(&note)
	a.OnPoll(func(time.Duration) { note("network") })
	a.OnDraw(func(*gfx.Canvas) { note("overlay") })
	app.Subscribe(a, func(input.MouseEvent) { note("subscriber") })
	window.Send(input.MouseEvent{X: 500, Y: 270}, input.FocusEvent{})
	a.Frame(0)
	want := []any{"subscriber", input.MouseEvent{X: 960, Y: 540}, input.FocusEvent{}, "network", "update", "draw", "overlay"}
	if !slices.Equal(got, want) || a.Focused() {
		t.Errorf("got %v, focused %t; want %v, not focused", got, a.Focused(), want)
	}
}

func TestSceneThatAsksToGoGetsNoMoreInput(t *testing.T) {
	window := headless.New(1, 1)
	a := app.New(window)
	presses := 0
	note := told(func(what any) {
		if _, ok := what.(input.KeyEvent); ok {
			presses++
			a.Scenes.Pop()
		}
	})
	a.Scenes.Push(&note)
	window.Tap(input.KeyEscape, input.KeyEscape)
	if running := a.Frame(0); running || presses != 1 {
		t.Errorf("running %t after %d presses, want false after 1", running, presses)
	}
}

func TestRunLetsScenesLeaveWhenTheWindowCloses(t *testing.T) {
	oneFrame := gfx.Backend{Run: func(_ gfx.WindowConfig, frame func(gfx.Window) bool) error {
		frame(headless.New(1, 1))
		return nil
	}}
	var got []any
	note := told(func(what any) { got = append(got, what) })
	err := app.Run(oneFrame, gfx.WindowConfig{}, func(a *app.App) error {
		a.Scenes.Push(&note)
		return nil
	})
	if err != nil || !slices.Equal(got, []any{"update", "draw", "leave"}) {
		t.Errorf("got %v, %v", got, err)
	}
	failure := errors.New("no stage")
	if err := app.Run(oneFrame, gfx.WindowConfig{}, func(*app.App) error { return failure }); !errors.Is(err, failure) {
		t.Errorf("a failed start gave %v", err)
	}
}

func TestCancelledSubscriberHearsNoMoreEvenOfTheSameEvent(t *testing.T) {
	a := app.New(headless.New(1, 1))
	var heard []string
	var cancelSecond func()
	app.Subscribe(a, func(int) { heard = append(heard, "first"); cancelSecond() })
	cancelSecond = app.Subscribe(a, func(int) { heard = append(heard, "second") })
	app.Subscribe(a, func(int) { heard = append(heard, "third") })
	a.Publish(1)
	if !slices.Equal(heard, []string{"first", "third"}) {
		t.Errorf("heard %v", heard)
	}
}

func ExampleSubscribe() {
	type bossDown struct{ Name string }
	a := app.New(headless.New(1280, 720))
	cancel := app.Subscribe(a, func(e bossDown) { fmt.Println(e.Name, "is down") })
	a.Publish(bossDown{"The kettle"})
	a.Publish("some other event")
	cancel()
	a.Publish(bossDown{"The teapot"})
	// Output: The kettle is down
}
