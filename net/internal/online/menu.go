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
	quick := entry(c.Text("Quick play"), c.Text("Join whoever is waiting, or open a room"), c.quickPlay)
	if c.info.Rated && c.Player().Guest {
		quick.Detail = c.Text("Wait for others to play against")
	} else if c.info.Rated {
		quick.Detail = c.Text("A rated match against players of your strength")
	}
	invitation.Primary, quick.Primary = true, true
	friends := entry(c.Text("Friends"), c.Text("Needs an account"), func() { pushFriends(c) })
	friends.Disabled = c.Player().Guest
	account := entry(c.Text("Account"), c.Text("Your record, password and login"), func() { pushAccount(c) })
	if c.Player().Guest {
		account = entry(c.Text("Log in or register"), c.Text("Keep your scores and add friends"), func() { logOut(c) })
	}
	boards := entry(c.Text("Leaderboard"), c.Text("The best matches, with their replays"), func() { pushLeaderboard(c) })
	if len(c.info.Boards) > 0 {
		boards.Detail = c.Text("The best players")
	}
	columns := ui.Row(
		ui.Panel(
			quick,
			entry(c.Text("Browse rooms"), c.Text("See who is playing, and join or watch"), func() { pushRooms(c) }),
			entry(c.Text("Create a room"), c.Text("Public, or private with a code"), func() { pushCreateRoom(c) }),
			entry(c.Text("Enter a code"), c.Text("Join the room of a friend"), func() { pushJoinByCode(c) }),
		),
		ui.Panel(
			friends,
			boards,
			account,
			entry(c.Text("Settings"), c.Text("Display, sound and controls"), c.shell.OpenSettings),
		),
	)
	columns.Gap = menus.PanelGap
	body := ui.Column(invitation, columns)
	body.Gap = menus.PanelGap
	p := c.pushPage(c.Text("Online"), ui.Center(1440, body))
	p.Focus(quick)
	p.Back.Text, p.OnBack = c.Text("Disconnect"), disconnect
	if c.hosted {
		p.OnBack = func() {
			c.UI.Confirm(c.Text("Stop hosting?"), c.Text("Everyone who is playing on this computer’s server will be disconnected."), c.Text("Stop hosting"), disconnect)
		}
	}
	p.everyFrame(func() {
		if !friends.Disabled {
			friends.Detail = c.contacts.summary(c.Kit)
		}
		all := c.contacts.invitations
		// A newer invitation does not take the place of the one that the player is about to accept.
		if len(all) > 0 && (!slices.Contains(all, offered) || p.Focused() != invitation) {
			offered = all[len(all)-1]
		}
		invitation.Hidden = len(all) == 0
		invitation.Text, invitation.Detail = c.Format("Join %s", offered.From.Name), c.Format("You are invited to “%s”", c.roomTitle(offered.Room))
	})
	return p
}

func pushCreateRoom(c *connection) {
	info := c.info
	suggested := suggestedRoomName(c)
	name := &ui.TextInput{Text: suggested}
	private := &ui.Toggle{Label: c.Text("Private: only the code lets others in")}
	fewest := max(info.MinPlayers, 1)
	seats := menus.NewCount(c.Text("Seats"), fewest, info.MaxPlayers, info.MaxPlayers)
	bots := &ui.Toggle{Label: c.Text("Bots fill the empty seats")}
	_, hasBots := c.config.Game.(engine.BotMaker)
	bots.Hidden = !hasBots
	fields := []ui.Widget{menus.Labelled(c.Text("Name"), name), private, seats.Group, bots}
	pushForm(c.Kit, c.Text("Create a room"), c.Text("Create"), fields, func(f *form, _ *ui.Screen) {
		room := lobby.RoomSettings{Name: name.Text, Private: private.On, MaxPlayers: seats.Value(), Bots: bots.On}
		if room.Name == suggested {
			room.Name = defaultRoomName(c)
		}
		submit(c, f, c.Text("Creating the room…"), c.CreateRoom(c.ctx, room), nil)
	})
}

func pushJoinByCode(c *connection) {
	code := &ui.TextInput{Kind: gfx.CodeField, Placeholder: c.Text("The code or the link of your friend’s room")}
	watch := &ui.Toggle{Label: c.Text("Only watch")}
	pushForm(c.Kit, c.Text("Enter a code"), c.Text("Join"), []ui.Widget{code, watch}, func(f *form, _ *ui.Screen) {
		room := invitation.RoomCode(code.Text)
		if room == "" {
			f.fail(errors.New("enter a room’s code, or paste its link"))
			return
		}
		join := c.Join
		if watch.On {
			join = c.Spectate
		}
		submit(c, f, c.Text("Joining…"), join(c.ctx, room), nil)
	})
}
