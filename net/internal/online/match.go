package online

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/addon"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/lobby"
)

const (
	// endPatience is how long the last ticks, or the result, may trail the news that the match is over.
	endPatience   = 4 * time.Second
	silenceNotice = time.Second
	chatLife      = 8 * time.Second
	chatFade      = 500 * time.Millisecond
)

// onlineMatch is the mode of a match on a server, which runs on under a menu.
type onlineMatch struct {
	o       *online
	room    *roomScreen
	play    addon.Play
	session client.Session
	cancels []func()

	result  *lobby.Result
	saved   *ui.Label
	overFor time.Duration
	ended   bool

	// recent shows the last lines of chat over the match for a while.
	recent    *ui.Screen
	recentLog *ui.Log
	said      int
	quietFor  time.Duration
	field     *ui.TextInput
	typing    *ui.Screen
}

func (o *online) pushMatch(session client.Session) {
	m := &onlineMatch{o: o, room: o.room, session: session, said: o.room.said, quietFor: chatLife, saved: menus.Centered("Saving the result…", ui.Muted)}
	m.recentLog = &ui.Log{Bare: true}
	m.recent = m.chatScreen(m.recentLog, ui.Height(68, &ui.Custom{}))
	m.field = o.room.chatField(func() { m.typing.Close() })
	m.cancels = []func(){
		app.Subscribe(o.c.App, func(e client.MatchEnded) { m.result = &e.Result }),
		app.Subscribe(o.c.App, m.noteSaved),
	}
	m.play = o.c.shell.Play(session, m)
}

func (m *onlineMatch) Close() {
	for _, cancel := range m.cancels {
		cancel()
	}
}

func (m *onlineMatch) chatScreen(log *ui.Log, below ui.Widget) *ui.Screen {
	column := ui.Width(820, ui.Column(ui.Spacer(), ui.Height(270, log), below))
	s := m.o.c.UI.Screen(ui.Pad(30, 110, ui.Row(column)))
	s.Overlay, s.Backdrop = true, func(*gfx.Canvas) {}
	s.Update(time.Second) // past its entrance
	return s
}

func (m *onlineMatch) Handle(e input.Event) {
	key, _ := menus.PressOf(e)
	bound := slices.ContainsFunc(m.o.c.shell.Controls(), func(a input.Action) bool { return slices.Contains(a.Keys[:], key) })
	if menus.OpensMenu(e) {
		m.pushMenu()
	} else if key == input.KeyEnter && !bound {
		m.pushChat()
	}
}

func (m *onlineMatch) pushChat() {
	log := &ui.Log{Bare: true}
	m.typing = m.chatScreen(log, m.field)
	m.typing.OnBack = m.typing.Close
	m.typing.OnUpdate = func(time.Duration) { log.Lines = m.room.chat.Lines }
	m.o.c.App.Scenes.Push(m.typing)
}

func (m *onlineMatch) pushMenu() {
	o := m.o
	vote := &ui.Toggle{OnChange: func(on bool) { send(o, o.VotePause(o.ctx, on)) }}
	vote.Hidden = m.session.Seat() == lobby.Spectator
	note, players := menus.Centered("", ui.Muted), menus.Button("Players", m.room.pushMembers)
	var menu *ui.Screen
	menu = o.c.PushPause("Menu", vote, note,
		menus.Button("Chat", func() {
			menu.Close()
			m.pushChat()
		}),
		players, menus.Button("Settings", o.c.shell.OpenSettings),
		menus.Button("Leave the room", func() {
			o.c.UI.Confirm("Leave the room?", "You give up your seat in this match.", "Leave", m.room.leave)
		}),
	)
	menu.OnUpdate = func(time.Duration) {
		vote.On, players.Hidden = m.room.me().WantsPause, len(m.room.members) < 2
		vote.Label = fmt.Sprintf("Vote to pause (%d of %d)", m.votes(), m.room.room.Players)
		note.Text = "The match goes on until most vote to pause."
		if m.room.room.Paused {
			note.Text = "The match is paused."
		}
	}
	// Whoever goes back to the match wants it to run.
	menu.OnLeave = func() {
		if m.room.me().WantsPause && m.room.room.Paused {
			o.VotePause(o.ctx, false)
		}
	}
}

func (m *onlineMatch) votes() (count int) {
	for _, member := range m.room.members {
		if member.WantsPause {
			count++
		}
	}
	return count
}

func (m *onlineMatch) Update(elapsed time.Duration, _ bool) (session, view bool) {
	m.quietFor += elapsed
	if m.said != m.room.said {
		fresh := m.room.said - m.said
		if m.quietFor < chatLife {
			fresh += len(m.recentLog.Lines)
		}
		lines := m.room.chat.Lines
		m.recentLog.Lines, m.said, m.quietFor = lines[max(len(lines)-fresh, 0):], m.room.said, 0
	}
	if m.result != nil || m.room.room.State == lobby.Waiting {
		m.overFor += elapsed
	} else {
		m.overFor = 0
	}
	switch late := m.overFor > endPatience; {
	case m.ended:
	case m.result != nil && (late || m.session.Over() && m.overFor >= addon.ResultsDelay):
		m.ended = true
		m.showResults()
	case late:
		m.ended = true
		m.play.Quit()
		m.o.c.UI.Toast("The match is over.")
	}
	return true, !m.session.Paused()
}

func (m *onlineMatch) showResults() {
	c := m.o.c
	r := addon.Results{Cleared: m.result.Cleared, Score: m.result.Score}
	var earned []ui.Widget
	for _, s := range m.result.Shares {
		seat := lobby.Spectator
		if member, inside := m.room.room.Member(s.ID); inside {
			seat = member.Seat
		}
		r.Shares = append(r.Shares, addon.Share{Name: s.Name, Color: c.UI.Theme.Seat(seat), Score: s.Score, Kills: s.Kills, Hits: s.Hits})
		if titles := c.achievementTitles(s.Achievements); s.ID == m.o.Player().ID && titles != "" {
			earned = append(earned, menus.Centered("You earned: "+titles, ui.Good))
		}
	}
	buttons := ui.Row(menus.Primary("Back to the room", m.play.Quit), menus.Button("Leaderboard", func() {
		m.play.Quit()
		m.o.pushLeaderboard()
	}))
	m.play.Finish(r, append(earned, m.saved, buttons)...)
}

func (m *onlineMatch) noteSaved(e client.MatchSaved) {
	switch {
	case e.Problem != "":
		m.saved.Text, m.saved.Tone = e.Problem, ui.Bad
	case m.result != nil && m.result.Ranked:
		m.saved.Text = "The result is on the leaderboard."
	default:
		m.saved.Text = "This match is not ranked."
	}
}

func (m *onlineMatch) Draw(canvas *gfx.Canvas) {
	c := m.o.c
	if m.quietFor < chatLife && c.App.Scenes.Top() == m.play.Scene() {
		canvas.Save()
		canvas.Fade(min(float32(chatLife-m.quietFor)/float32(chatFade), 1))
		m.recent.Draw(canvas)
		canvas.Restore()
	}
	switch theme := c.UI.Theme; {
	case m.ended:
	case m.play.GraphsShown() && m.o.Stats().Desync != "":
		c.DrawBanner(canvas, m.o.Stats().Desync, theme.Bad)
	case m.o.Status() == client.Reconnecting || m.o.Stats().Silence > silenceNotice:
		c.DrawBanner(canvas, "Connection lost. Reconnecting…", theme.Bad)
	case m.session.Paused():
		c.DrawBanner(canvas, "Paused by vote", theme.Accent)
	case m.votes() > 0 && !m.room.me().WantsPause && m.session.Seat() != lobby.Spectator:
		c.DrawBanner(canvas, "Someone asks for a pause. Open the menu to vote.", theme.Text)
	case m.session.Seat() == lobby.Spectator:
		hints := menus.Hints{
			Keyboard: []menus.Hint{{Press: "Enter", Does: "Chat"}, {Press: "Esc", Does: "Menu"}},
			Gamepad:  []menus.Hint{{Press: "Start", Does: "Menu"}},
		}
		area := gfx.Rect{X: gfx.Width - 570, Y: gfx.Height - 170, W: 540, H: 60}
		canvas.RoundRect(area, 14, gfx.Color{A: 0.6}, gfx.Color{A: 0.6})
		canvas.Text("Watching", area.X+22, area.Y+area.H/2, gfx.TextStyle{Font: theme.StrongFont, Size: 26, Color: theme.Accent})
		c.DrawHints(canvas, area.Inset(22, 0), gfx.Right, hints)
	}
}

func (m *onlineMatch) SeatName(seat int) string {
	for _, member := range m.room.members {
		if member.Seat == seat {
			return member.Name
		}
	}
	if m.room.room.Bots {
		return "Bot " + strconv.Itoa(seat+1)
	}
	return ""
}

func (m *onlineMatch) Link() addon.Link {
	s := m.o.Stats()
	return addon.Link{
		RoundTrip: s.RTT, Jitter: s.Jitter, Loss: s.Loss, RollbackTicks: float64(s.RollbackTicks),
		DownBytesPerSecond: s.DownBytesPerSecond, UpBytesPerSecond: s.UpBytesPerSecond,
	}
}
