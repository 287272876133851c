package online

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/internal/wording"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/lobby"
)

// showMenu pushes the menu of a logged-in player, unless it is on the stack.
func (o *online) showMenu() {
	if o.menu != nil {
		return
	}
	entry := func(text, detail string, onClick func()) *ui.Button {
		return ui.Height(116, &ui.Button{Text: text, Detail: detail, OnClick: onClick})
	}
	invitation := entry("", "", func() { o.accept(o.invitations[len(o.invitations)-1]) })
	quick := entry("Quick play", "Join whoever is waiting, or open a room", func() { o.enter(o.QuickJoin(o.ctx)) })
	invitation.Primary, quick.Primary = true, true
	friends := entry("Friends", "", o.pushFriends)
	friends.Disabled = o.Player().Guest
	account := entry("Account", "Your record, password and login", o.pushAccount)
	if o.Player().Guest {
		account = entry("Log in or register", "Keep your scores and add friends", o.logOut)
	}
	columns := ui.Row(
		ui.Panel(
			quick,
			entry("Browse rooms", "See who is playing, and join or watch", o.pushBrowser),
			entry("Create a room", "Public, or private with a code", o.pushCreateRoom),
			entry("Enter a code", "Join the room of a friend", o.pushJoinByCode),
		),
		ui.Panel(
			friends,
			entry("Leaderboard", "The best matches, with their replays", o.pushLeaderboard),
			account,
			entry("Settings", "Display, sound and controls", o.c.shell.OpenSettings),
		),
	)
	columns.Gap = menus.PanelGap
	body := ui.Column(invitation, columns)
	body.Gap = menus.PanelGap
	o.menu = o.pushPage("Online", ui.Center(1440, body))
	o.menu.Focus(quick)
	o.menu.Back.Text = "Disconnect"
	o.menu.OnBack = func() {
		if o.hosted == nil {
			o.login.Close()
			return
		}
		o.c.UI.Confirm("Stop hosting?", "Everyone who is playing on this computer’s server will be disconnected.", "Stop hosting", o.login.Close)
	}
	o.menu.Refresh = func() {
		friends.Detail = o.friendsSummary()
		invitation.Hidden = len(o.invitations) == 0
		if !invitation.Hidden {
			latest := o.invitations[len(o.invitations)-1]
			invitation.Text, invitation.Detail = "Join "+latest.From.Name, "You are invited to “"+latest.Room+"”"
		}
	}
}

// enter holds the screen while a way into a room is tried. The room's own event then shows it.
func (o *online) enter(request *client.Pending[lobby.Room]) {
	busy := o.c.PushBusy()
	await(o, request, func(_ lobby.Room, err error) {
		busy.Close()
		if err != nil {
			o.c.UI.Alert("Cannot join", wording.Sentence(err))
		}
	})
}

func (o *online) accept(invitation lobby.Invitation) {
	o.forgetInvitation(invitation.From.ID)
	o.enter(o.Join(o.ctx, invitation.Code))
}

func (o *online) forgetInvitation(from lobby.PlayerID) {
	o.invitations = slices.DeleteFunc(o.invitations, func(i lobby.Invitation) bool { return i.From.ID == from })
}

func (o *online) logOut() {
	if !o.Player().Guest {
		o.login.remember("")
	}
	send(o, o.Logout(o.ctx))
}

func (o *online) defaultRoomName() string { return o.Player().Name + "’s room" }

func (o *online) pushCreateRoom() {
	info := o.c.info
	name := &ui.TextInput{Text: o.defaultRoomName()}
	private := &ui.Toggle{Label: "Private: only the code lets others in"}
	fewest := max(info.MinPlayers, 1)
	seats := &ui.Choice{Label: "Seats", Options: wording.Counting(fewest, info.MaxPlayers), Selected: info.MaxPlayers - fewest}
	bots := &ui.Toggle{Label: "Bots fill the empty seats"}
	_, hasBots := o.c.config.Game.(engine.BotMaker)
	bots.Hidden = !hasBots
	fields := []ui.Widget{menus.Labelled("Name", name), private, seats, bots}
	o.c.pushForm("Create a room", "Create", fields, func(f *form, _ *ui.Screen) {
		room := lobby.RoomSettings{Name: name.Text, Private: private.On, MaxPlayers: fewest + seats.Selected, Bots: bots.On}
		submit(o, f, "Creating the room…", o.CreateRoom(o.ctx, room), nil)
	})
}

func (o *online) pushJoinByCode() {
	code := &ui.TextInput{Placeholder: "The code in your friend’s room"}
	watch := &ui.Toggle{Label: "Only watch"}
	o.c.pushForm("Enter a code", "Join", []ui.Widget{code, watch}, func(f *form, _ *ui.Screen) {
		// A whole invitation may have been pasted.
		text := strings.TrimSpace(code.Text[strings.LastIndex(code.Text, "/")+1:])
		join := o.Join
		if watch.On {
			join = o.Spectate
		}
		submit(o, f, "Joining…", join(o.ctx, text), nil)
	})
}

func (o *online) friendsSummary() string {
	if o.Player().Guest {
		return "Needs an account"
	}
	var present, asking, unread int
	for _, contact := range o.contacts {
		unread += contact.Unread
		if contact.Relation == lobby.Incoming {
			asking++
		} else if contact.Presence != lobby.Offline {
			present++
		}
	}
	summary := fmt.Sprintf("%d online", present)
	if asking > 0 {
		summary += fmt.Sprintf("  ·  %d asking to be friends", asking)
	}
	if unread > 0 {
		summary += fmt.Sprintf("  ·  %d unread", unread)
	}
	return summary
}
