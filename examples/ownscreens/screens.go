package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/net/lobby"
	"github.com/mullion/mullion/net/screens"
)

func loginScreen(c *screens.Client, login *screens.Login) *ui.Screen {
	name := &ui.TextInput{Text: login.Name(), Placeholder: "Your name", OnSubmit: login.Guest}
	password := &ui.TextInput{Placeholder: "Password", Masked: true}
	credentials := func() lobby.Credentials { return lobby.Credentials{Name: name.Text, Password: password.Text} }
	account := ui.Column(password, ui.Row(
		&ui.Button{Text: "Log in", OnClick: func() { login.LogIn(credentials()) }},
		&ui.Button{Text: "Register", OnClick: func() { login.Register(credentials()) }},
	))
	account.Hidden = !login.Passwords()
	form := ui.Column(name, &ui.Button{Text: "Just play", Primary: true, OnClick: func() { login.Guest(name.Text) }}, account)
	problem := &ui.Label{Tone: ui.Bad, Size: 26, Align: gfx.Center}

	s := c.UI.Screen(ui.Center(720, ui.Panel(heading("Step into the ring"), form, problem)))
	s.OnUpdate = func(time.Duration) {
		form.Disabled, problem.Text, problem.Hidden = login.Busy(), login.Problem(), login.Problem() == ""
	}
	return s
}

func roomScreen(c *screens.Client, room *screens.Room) *ui.Screen {
	hosting := func() bool { return room.State().Host == room.Me().ID }
	act := &ui.Button{Primary: true, OnClick: func() {
		if hosting() {
			room.Start()
		} else {
			room.SetReady(!room.Me().Ready)
		}
	}}
	log, say, status := ui.Height(330, &ui.Log{}), &ui.TextInput{Placeholder: "Say something"}, &ui.Label{Align: gfx.Center}
	say.OnSubmit = func(text string) {
		room.Say(text)
		say.Text = ""
	}
	ring := ui.Height(760, &ui.Custom{Paint: func(canvas *gfx.Canvas, area gfx.Rect) { drawRing(canvas, c.UI.Theme, area, room.State()) }})
	buttons := ui.Row(act, &ui.Button{Text: "Players", OnClick: room.ShowPlayers}, &ui.Button{Text: "Leave", OnClick: room.Leave})

	s := c.UI.Screen(ui.Center(1660, ui.Row(ring, ui.Panel(heading("The ring"), ui.Note("Friends join at "+room.Invitation()), log, say, status, buttons))))
	s.Focus(act)
	s.OnUpdate = func(time.Duration) {
		log.Lines, status.Text = room.Chat(), room.Status()
		switch {
		case hosting():
			act.Text = "Start"
		case room.Me().Ready:
			act.Text = "Not ready"
		default:
			act.Text = "Ready"
		}
	}
	return s
}

// drawRing seats the members round the floor, and lights those who are ready.
func drawRing(canvas *gfx.Canvas, theme *ui.Theme, area gfx.Rect, room lobby.Room) {
	canvas.Save()
	defer canvas.Restore()
	canvas.Translate(area.Center())
	canvas.Glow(0, 0, 480, theme.Accent.Fade(0.3).Light())
	canvas.Circle(0, 0, 340, gfx.RGB(0x232c52))
	canvas.Ring(0, 0, 340, 6, theme.Accent)
	for i, member := range room.Members {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(room.Members)))
		x, y, color := -200*float32(cos), -200*float32(sin), theme.Seat(member.Seat)
		if !member.Ready && member.ID != room.Host {
			color = color.Shade(0.45)
		}
		drawDisc(canvas, theme, x, y, color, member.Name)
	}
}

func pauseScreen(c *screens.Client, pause *screens.Pause) *ui.Screen {
	resume := &ui.Button{Text: "Back to it", Primary: true}
	s := c.UI.Screen(ui.Center(900, ui.Panel(ui.Row(
		resume, &ui.Button{Text: "Settings", OnClick: c.OpenSettings}, &ui.Button{Text: "Give up", OnClick: pause.Leave},
	))))
	s.Overlay, resume.OnClick = true, s.Close
	return s
}

func resultsScreen(c *screens.Client, results *screens.Results) *ui.Screen {
	ranked := slices.SortedStableFunc(slices.Values(results.Standings), func(a, b engine.Standing) int { return cmp.Compare(b.Score, a.Score) })
	podium := ui.Height(480, &ui.Custom{Paint: func(canvas *gfx.Canvas, area gfx.Rect) { drawPodium(canvas, c.UI.Theme, area, ranked) }})
	again, status := &ui.Button{Text: "Rematch", Primary: true, OnClick: results.Again}, &ui.Label{Tone: ui.Muted, Size: 26, Align: gfx.Center}
	again.Hidden = results.Again == nil

	s := c.UI.Screen(ui.Center(1200, ui.Panel(heading("The podium"), podium, status, ui.Row(again, &ui.Button{Text: "Done", OnClick: results.Leave}))))
	s.Overlay = true
	s.OnUpdate = func(time.Duration) { status.Text = results.Status }
	return s
}

func drawPodium(canvas *gfx.Canvas, theme *ui.Theme, area gfx.Rect, ranked []engine.Standing) {
	width := min(area.W/float32(len(ranked)), 260)
	for i, standing := range ranked {
		x, color := area.X+area.W/2+width*(float32(i)-float32(len(ranked)-1)/2), theme.Seat(standing.Seat)
		height := 70 + 220*float32(max(standing.Score, 0))/float32(max(ranked[0].Score, 1))
		top := area.Y + area.H - height
		canvas.RoundRect(gfx.Rect{X: x - width/2 + 8, Y: top, W: width - 16, H: height}, 12, color.Shade(0.55), color.Shade(0.25))
		canvas.Text(fmt.Sprint(standing.Score), x, top+36, gfx.TextStyle{Font: gfx.Bold, Size: 42, Color: theme.Text, Align: gfx.Center})
		drawDisc(canvas, theme, x, top-60, color, standing.Name)
	}
}

func drawDisc(canvas *gfx.Canvas, theme *ui.Theme, x, y float32, color gfx.Color, name string) {
	canvas.Circle(x, y+7, 46, color.Shade(0.3))
	canvas.Circle(x, y, 46, color.Shade(0.7))
	canvas.Circle(x, y-2, 38, color)
	canvas.Text(name, x, y-76, gfx.TextStyle{Size: 28, Color: theme.Text, Align: gfx.Center, MaxWidth: 200})
}

func heading(text string) ui.Widget { return &ui.Heading{Text: text, Align: gfx.Center} }
