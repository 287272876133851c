package main

import (
	"fmt"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/games/vitrail/view"
	"github.com/mullion/mullion/net/screens"
)

// desk is all of Vitrail's client in a window without a display. It keeps its
// files where the real one does.
type desk struct {
	server
	client *screens.Client
}

// remembered is what the client shows of its files.
type remembered struct {
	// Settings has the value of each control of the settings, by its label.
	Settings map[string]string
	Keys     [2]string // of the first action
	// NextStage is named on the title's first button.
	NextStage string
	Player    string
}

func (s server) openDesk(flags screens.Flags) desk {
	d := desk{s, must(screens.Start(app.New(headless.New(640, 360)), view.Config(), flags))}
	d.frame()
	return d
}

func (d desk) frame() {
	check(d.ctx.Err())
	d.client.App.Frame(time.Second / 60)
	time.Sleep(10 * time.Millisecond)
}

func (d desk) quit() {
	d.client.App.Quit()
	d.client.App.Scenes.Apply()
}

// shown returns the top screen's widgets of one type.
func shown[W ui.Widget](d desk) (found []W) {
	if screen, ok := d.client.App.Scenes.Top().(*ui.Screen); ok {
		for _, widget := range screen.Widgets() {
			if widget, ok := widget.(W); ok {
				found = append(found, widget)
			}
		}
	}
	return found
}

// visitSettings opens the settings, visits each widget of each tab, and closes them.
func (d desk) visitSettings(visit func(ui.Widget)) {
	d.client.OpenSettings()
	d.frame()
	tabs := shown[*ui.Tabs](d)[0]
	for tabs.Selected = range len(tabs.Titles) {
		d.frame()
		for _, widget := range shown[ui.Widget](d) {
			visit(widget)
		}
	}
	d.client.App.Scenes.Top().(*ui.Screen).Close()
	d.frame()
	d.frame()
}

func (d desk) clearStage(stage string, score int64) {
	d.client.App.Publish(screens.Finished{
		Match:   engine.Match{Players: 1, Options: map[string]string{engine.OptionStage: stage, engine.OptionDifficulty: "hard"}},
		Outcome: engine.Outcome{Over: true, Cleared: true, Score: score},
	})
	d.frame()
}

// customize works the release's screens, and need not fit today's.
func (s server) customize(name string) remembered {
	d := s.openDesk(screens.Flags{})
	d.client.Controls[0].Keys[0] = input.KeyJ
	level := float32(0)
	d.visitSettings(func(widget ui.Widget) {
		switch widget := widget.(type) {
		case *ui.Slider:
			level += 0.125
			widget.OnChange(level)
		case *ui.Toggle:
			widget.OnChange(!widget.On)
		case *ui.Choice:
			widget.OnChange(len(widget.Options) - 1)
		}
	})
	d.clearStage("1", 48150)
	d.quit()

	d = s.openDesk(screens.Flags{Join: s.address})
	for len(shown[*ui.Tabs](d)) == 0 {
		d.frame()
	}
	const logInTab = 1
	tabs := shown[*ui.Tabs](d)[0]
	tabs.Selected = logInTab
	tabs.OnChange(logInTab)
	d.frame()
	fields := shown[*ui.TextInput](d)
	fields[0].Text, fields[1].Text, shown[*ui.Toggle](d)[0].On = name, password, true
	fields[1].OnSubmit(password)
	for len(shown[*ui.Tabs](d)) > 0 {
		d.frame()
	}
	d.quit()
	return s.reopen()
}

// reopen also has the client save its settings and progress again, in its own way.
func (s server) reopen() remembered {
	d := s.openDesk(screens.Flags{})
	d.frame()
	keys := d.client.Controls[0].Keys
	r := remembered{Settings: map[string]string{}, Keys: [2]string{keys[0].String(), keys[1].String()}, NextStage: shown[*ui.Button](d)[0].Detail}
	d.visitSettings(func(widget ui.Widget) {
		switch widget := widget.(type) {
		case *ui.Slider:
			r.Settings[widget.Label] = fmt.Sprint(widget.Value)
			widget.OnChange(widget.Value)
		case *ui.Toggle:
			r.Settings[widget.Label] = fmt.Sprint(widget.On)
		case *ui.Choice:
			r.Settings[widget.Label] = widget.Options[widget.Selected]
		}
	})
	d.clearStage("4", 100)
	d.quit()

	d = s.openDesk(screens.Flags{Join: s.address})
	defer d.quit()
	for r.Player == "" {
		if s.ctx.Err() != nil {
			fail("the client did not log in by itself")
		}
		d.frame()
		if connection := d.client.Connection(); connection != nil {
			r.Player = connection.Player().Name
		}
	}
	return r
}
