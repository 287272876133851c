package online

import (
	"slices"
	"time"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/addon"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/internal/private"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/internal/play/netcode"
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
	conn    *connection
	room    *Room
	play    addon.Play
	session client.Session
	watcher watcher
	// rated says that the queue made the match. Its room stops saying so when it ends.
	rated bool

	result  *lobby.Result
	ratings map[lobby.PlayerID]lobby.RatingChange
	saved   *ui.Label
	overFor time.Duration
	ended   bool
	// answered says that the server has told whether it saved the result.
	answered bool
	// updateResults is set once the results are on the screen.
	updateResults func(addon.Results)

	// recent shows the last lines of chat over the match for a while.
	recent    *ui.Screen
	recentLog *ui.Log
	said      int
	quietFor  time.Duration
	field     *ui.TextInput
	typing    *ui.Screen
}

func pushMatch(room *Room, session client.Session) {
	c := room.conn
	m := &onlineMatch{
		conn: c, room: room, session: session, watcher: watcher{app: c.App}, rated: room.room.Rated,
		said: room.chat.said, quietFor: chatLife, saved: menus.Centered(c.Text("Saving the result…"), ui.Muted),
	}
	m.recentLog = &ui.Log{Bare: true}
	m.recent = m.chatScreen(m.recentLog, ui.Height(68, &ui.Custom{}))
	m.field = room.chat.field(func() { m.typing.Close() })
	on(&m.watcher, func(e client.MatchEnded) { m.result = &e.Result })
	on(&m.watcher, m.noteRatings)
	on(&m.watcher, m.noteSaved)
	on(&m.watcher, func(reconnected) {
		if m.result != nil && !m.answered {
			m.saved.Text = c.Text("The connection was lost before the server said whether it saved the result.")
			m.refreshResults()
		}
	})
	room.matches++
	m.watcher.atEnd(func() { room.matches-- })
	m.play = c.shell.Play(session, m)
	c.voice.match, c.voice.toAll = m, false
	m.watcher.atEnd(func() {
		if c.voice.match == m {
			c.voice.match = nil
		}
	})
}

func (m *onlineMatch) Close() { m.watcher.end() }

func (m *onlineMatch) chatScreen(log *ui.Log, below ui.Widget) *ui.Screen {
	column := ui.Width(820, ui.Column(ui.Spacer(), ui.Height(270, log), below))
	s := m.conn.UI.Screen(ui.Pad(30, 110, ui.Row(column)))
	s.Overlay, s.Backdrop = true, func(*gfx.Canvas) {}
	s.Update(time.Second) // past its entrance
	return s
}

func (m *onlineMatch) Handle(e input.Event) {
	key, _ := menus.PressOf(e)
	bound := slices.ContainsFunc(m.conn.shell.Controls(), func(a input.Action) bool { return slices.Contains(a.Keys[:], key) })
	if menus.OpensMenu(e) || m.conn.PressesMenuButton(e, m.conn.shell.MouseOnly()) {
		m.pushMenu()
	} else if key == input.KeyEnter && !bound {
		m.pushChat()
	} else if key == input.KeyTab && !bound && menus.HasStandings(m.conn.info) {
		m.play.ShowStandings()
	}
}

func (m *onlineMatch) pushChat() {
	log := &ui.Log{Bare: true}
	c, chat, audience := m.conn, m.room.chat, ui.Width(250, &ui.Button{})
	choose := func(toTeam bool) {
		chat.toTeam, audience.Text, m.field.Placeholder = toTeam, c.KeyHinted(c.Text("Everyone (Tab)"), c.Text("Everyone")), c.Text("Say something")
		if toTeam {
			audience.Text, m.field.Placeholder = c.KeyHinted(c.Text("Team (Tab)"), c.Text("Team")), c.Text("Say something to your team")
		} else if m.keptApart() {
			m.field.Placeholder = c.Text("Only spectators read this")
		}
		m.typing.Focus(m.field)
	}
	audience.Hidden, audience.OnClick = !m.hasSide(), func() { choose(!chat.toTeam) }
	m.typing = m.chatScreen(log, ui.Row(m.field, audience))
	choose(m.hasSide())
	m.typing.OnEvent = func(e input.Event) bool {
		key, _ := menus.PressOf(e)
		if key == input.KeyTab && !audience.Hidden {
			audience.OnClick()
		}
		return key == input.KeyTab
	}
	m.typing.OnBack, m.typing.OnLeave = m.typing.Close, func() { chat.toTeam = false }
	m.typing.OnUpdate = func(time.Duration) { log.Lines = m.room.chat.log.Lines }
	m.conn.App.Scenes.Push(m.typing)
}

func (m *onlineMatch) pushMenu() {
	var menu *ui.Screen
	pause := addon.Pause{Online: true, Leave: m.confirmLeaving, Players: m.room.ShowPlayers, Chat: func() {
		menu.Close()
		m.pushChat()
	}}
	menu = m.play.Pause(pause, func() *ui.Screen { return m.builtInMenu(pause) })
	// Whoever goes back to the match wants it to run.
	addon.Tie(menu, nil, func() {
		if m.room.Me().WantsPause && m.room.room.Paused {
			m.conn.VotePause(m.conn.ctx, false)
		}
	})
}

func (m *onlineMatch) builtInMenu(pause addon.Pause) *ui.Screen {
	c := m.conn
	vote := &ui.Toggle{OnChange: func(on bool) { send(c, c.VotePause(c.ctx, on)) }}
	vote.Hidden = m.session.Seat() == lobby.Spectator || m.rated
	note, players := menus.Centered("", ui.Muted), menus.Button(c.Text("Players"), pause.Players)
	standings := menus.Button(c.Text("Standings"), m.play.ShowStandings)
	standings.Hidden = !menus.HasStandings(c.info)
	lists := ui.Row(players, standings)
	menu := c.PushPause(c.Text("Menu"), vote, note, c.voice.audienceToggle(m), menus.Button(c.Text("Chat"), pause.Chat), lists,
		menus.Button(c.Text("Settings"), c.shell.OpenSettings), menus.Button(c.Text("Leave the room"), pause.Leave))
	menu.OnUpdate = func(time.Duration) {
		vote.On, players.Hidden = m.room.Me().WantsPause, len(m.room.room.Members) < 2
		lists.Hidden = players.Hidden && standings.Hidden
		vote.Label = c.Format("Vote to pause (%d of %d)", m.votes(), m.room.room.Players)
		note.Text = c.Text("The match goes on until most vote to pause.")
		if m.room.room.Paused {
			note.Text = c.Text("The match is paused.")
		} else if m.rated {
			note.Text = c.Text("A match from the queue cannot be paused.")
		}
	}
	return menu
}

func (m *onlineMatch) confirmLeaving() {
	if m.room.inRatedMatch() && m.session.Seat() != lobby.Spectator && !m.placed() {
		m.room.Leave()
		return
	}
	effect := m.conn.Text("You give up your seat in this match.")
	if m.session.Seat() == lobby.Spectator {
		effect = m.conn.Text("You stop watching this match.")
	}
	m.conn.UI.Confirm(m.conn.Text("Leave the room?"), effect, m.conn.Text("Leave"), m.room.leave)
}

// LeaveRoom leaves by closing the room's screen. If that waited for the server, it would take a later dialog along.
func (m *onlineMatch) LeaveRoom() { m.room.screen.Close() }

// placed reports whether the rules have given the seated player a place, after which leaving costs nothing.
func (m *onlineMatch) placed() bool {
	return private.Standing(m.session.Feed().Runner(), m.session.Seat()).Place > 0
}

func (m *onlineMatch) votes() (count int) {
	for _, member := range m.room.room.Members {
		if member.WantsPause {
			count++
		}
	}
	return count
}

func (m *onlineMatch) Update(elapsed time.Duration, _ bool) (session, view bool) {
	m.quietFor += elapsed
	if m.said != m.room.chat.said {
		fresh := m.room.chat.said - m.said
		if m.quietFor < chatLife {
			fresh += len(m.recentLog.Lines)
		}
		lines := m.room.chat.log.Lines
		m.recentLog.Lines, m.said, m.quietFor = lines[max(len(lines)-fresh, 0):], m.room.chat.said, 0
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
		m.conn.UI.Toast(m.conn.Text("The match is over."))
	}
	return true, !m.session.Paused()
}

func (m *onlineMatch) Draw(canvas *gfx.Canvas) {
	c := m.conn
	if m.quietFor < chatLife && c.App.Scenes.Top() == m.play.Scene() {
		canvas.Save()
		canvas.Fade(min(float32(chatLife-m.quietFor)/float32(chatFade), 1))
		m.recent.Draw(canvas)
		canvas.Restore()
	}
	c.DrawMenuButton(canvas, m.play.Scene(), c.shell.MouseOnly())
	progress, loading := c.Loading()
	switch theme := c.UI.Theme; {
	case m.ended:
	case m.play.ShowsDifferences() && m.conn.Stats().Desync != "":
		c.DrawBanner(canvas, m.conn.Stats().Desync, theme.Bad)
	case m.conn.Status() == client.Reconnecting || m.conn.Stats().Silence > silenceNotice:
		c.DrawBanner(canvas, c.Text("Connection lost. Reconnecting…"), theme.Bad)
	case loading:
		c.DrawBanner(canvas, loadingText(c.Kit, progress), theme.Accent)
		drawProgress(canvas, theme, gfx.Rect{X: gfx.Width/2 - 220, Y: 222, W: 440, H: 20}, progress.Share)
	case m.session.Paused():
		c.DrawBanner(canvas, c.Text("Paused by vote"), theme.Accent)
	case m.votes() > 0 && !m.room.Me().WantsPause && m.session.Seat() != lobby.Spectator:
		c.DrawBanner(canvas, c.Text("Someone asks for a pause. Open the menu to vote."), theme.Text)
	case m.session.Seat() == lobby.Spectator:
		hints := menus.Hints{
			Keyboard: []menus.Hint{{Press: "Enter", Does: "Chat"}, {Press: "Esc", Does: "Menu"}},
			Gamepad:  []menus.Hint{{Press: "Start", Does: "Menu"}},
		}
		style := gfx.TextStyle{Font: theme.StrongFont, Size: theme.Scaled(26), Color: theme.Accent}
		width := min(max(4*canvas.TextWidth(c.Text("Watching"), style), 540), gfx.Width/2)
		area := gfx.Rect{X: gfx.Width - 30 - width, Y: gfx.Height - 170, W: width, H: 60}
		wordWidth := (area.W - 44) / 3
		if c.UI.UsingTouch() { // No hints follow the word.
			area.X, area.W = area.X+area.W-wordWidth-44, wordWidth+44
		}
		canvas.RoundRect(area, 14, gfx.Color{A: 0.6}, gfx.Color{A: 0.6})
		area = area.Inset(22, 0)
		word := gfx.Rect{X: area.X, Y: area.Y, W: wordWidth, H: area.H}
		taken := 16 + canvas.TextIn(c.Text("Watching"), word, style)
		area.X, area.W = area.X+taken, area.W-taken
		c.DrawHints(canvas, area, gfx.Right, hints)
	}
}

func (m *onlineMatch) SeatName(seat int) string {
	for _, member := range m.room.room.Members {
		if member.Seat == seat {
			return member.Name
		}
	}
	if m.room.room.Bots {
		return m.conn.Format(addon.BotName, seat+1)
	}
	return ""
}

func (m *onlineMatch) PushesToTalk() bool { return m.conn.voice.pushesToTalk() }

func (m *onlineMatch) Link() addon.Link {
	s := m.conn.Stats()
	link := addon.Link{
		RoundTrip: s.RTT, Jitter: s.Jitter, Loss: s.Loss, RollbackTicks: float64(s.RollbackTicks),
		DownBytesPerSecond: s.DownBytesPerSecond, UpBytesPerSecond: s.UpBytesPerSecond, Carrier: s.Carrier,
		ByViews: s.ByViews, InterpolationDelay: s.InterpolationDelay, Corrections: s.Corrections,
	}
	for i, part := range netcode.PartsOf(s) {
		link.Parts[i] = addon.PartTraffic(part)
	}
	return link
}
