package online

import (
	"errors"
	"slices"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/net/internal/invitation"
	"github.com/mullion/mullion/net/lobby"
)

// pushMenu pushes the menu of a logged-in player. Going back from it calls disconnect.
func pushMenu(c *connection, disconnect func()) *page {
	entry := func(text, detail string, onClick func()) *ui.Button {
		return ui.Height(116, &ui.Button{Text: text, Detail: detail, OnClick: onClick})
	}
	var offered lobby.Invitation
	invitation := entry("", "", func() { c.accept(offered) })
	quick := entry("Quick play", "Join whoever is waiting, or open a room", c.quickPlay)
	if c.info.Rated && c.Player().Guest {
		quick.Detail = "Wait for others to play against"
	} else if c.info.Rated {
		quick.Detail = "A rated match against players of your strength"
	}
	invitation.Primary, quick.Primary = true, true
	friends := entry("Friends", "Needs an account", func() { pushFriends(c) })
	friends.Disabled = c.Player().Guest
	account := entry("Account", "Your record, password and login", func() { pushAccount(c) })
	if c.Player().Guest {
		account = entry("Log in or register", "Keep your scores and add friends", func() { logOut(c) })
	}
	boards := entry("Leaderboard", "The best matches, with their replays", func() { pushLeaderboard(c) })
	if len(c.info.Boards) > 0 {
		boards.Detail = "The best players"
	}
	columns := ui.Row(
		ui.Panel(
			quick,
			entry("Browse rooms", "See who is playing, and join or watch", func() { pushRooms(c) }),
			entry("Create a room", "Public, or private with a code", func() { pushCreateRoom(c) }),
			entry("Enter a code", "Join the room of a friend", func() { pushJoinByCode(c) }),
		),
		ui.Panel(
			friends,
			boards,
			account,
			entry("Settings", "Display, sound and controls", c.shell.OpenSettings),
		),
	)
	columns.Gap = menus.PanelGap
	body := ui.Column(invitation, columns)
	body.Gap = menus.PanelGap
	p := c.pushPage("Online", ui.Center(1440, body))
	p.Focus(quick)
	p.Back.Text, p.OnBack = "Disconnect", disconnect
	if c.hosted {
		p.OnBack = func() {
			c.UI.Confirm("Stop hosting?", "Everyone who is playing on this computer’s server will be disconnected.", "Stop hosting", disconnect)
		}
	}
	p.everyFrame(func() {
		if !friends.Disabled {
			friends.Detail = c.contacts.summary()
		}
		all := c.contacts.invitations
		// A newer invitation does not take the place of the one that the player is about to accept.
		if len(all) > 0 && (!slices.Contains(all, offered) || p.Focused() != invitation) {
			offered = all[len(all)-1]
		}
		invitation.Hidden = len(all) == 0
		invitation.Text, invitation.Detail = "Join "+offered.From.Name, "You are invited to “"+offered.Room+"”"
	})
	return p
}

func defaultRoomName(host lobby.Player) string { return host.Name + "’s room" }

func pushCreateRoom(c *connection) {
	info := c.info
	name := &ui.TextInput{Text: defaultRoomName(c.Player())}
	private := &ui.Toggle{Label: "Private: only the code lets others in"}
	fewest := max(info.MinPlayers, 1)
	seats := menus.NewCount("Seats", fewest, info.MaxPlayers, info.MaxPlayers)
	bots := &ui.Toggle{Label: "Bots fill the empty seats"}
	_, hasBots := c.config.Game.(engine.BotMaker)
	bots.Hidden = !hasBots
	fields := []ui.Widget{menus.Labelled("Name", name), private, seats.Group, bots}
	pushForm(c.Kit, "Create a room", "Create", fields, func(f *form, _ *ui.Screen) {
		room := lobby.RoomSettings{Name: name.Text, Private: private.On, MaxPlayers: seats.Value(), Bots: bots.On}
		submit(c, f, "Creating the room…", c.CreateRoom(c.ctx, room), nil)
	})
}

func pushJoinByCode(c *connection) {
	code := &ui.TextInput{Kind: gfx.CodeField, Placeholder: "The code or the link of your friend’s room"}
	watch := &ui.Toggle{Label: "Only watch"}
	pushForm(c.Kit, "Enter a code", "Join", []ui.Widget{code, watch}, func(f *form, _ *ui.Screen) {
		room := invitation.RoomCode(code.Text)
		if room == "" {
			f.fail(errors.New("enter a room’s code, or paste its link"))
			return
		}
		join := c.Join
		if watch.On {
			join = c.Spectate
		}
		submit(c, f, "Joining…", join(c.ctx, room), nil)
	})
}
