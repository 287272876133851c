package online

import (
	"slices"
	"strings"

	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/net/lobby"
)

// pushMember offers what can be done about another member. The offer follows the room, and closes if they leave.
func (r *Room) pushMember(line rosterLine) {
	c, member := r.conn, line.Member
	if member.ID == c.Player().ID {
		return
	}
	var menu *ui.Screen
	action := func(text string, do func()) *ui.Button {
		return menus.Button(text, func() {
			menu.Close()
			do()
		})
	}
	mute := &ui.Toggle{Label: c.Text("Mute chat"), On: slices.Contains(c.muted, member.ID)}
	if hasVoice() {
		mute.Label = c.Text("Mute voice and chat")
	}
	mute.OnChange = func(on bool) {
		await(c, c.SetMuted(c.ctx, member.ID, on), func(_ struct{}, err error) {
			c.ToastError(err)
			if err == nil {
				c.noteMuted(member.ID, on)
			}
			mute.On = slices.Contains(c.muted, member.ID)
		})
	}
	record := action(c.Text("See their record"), func() { pushProfile(c, member.Name) })
	ask := action(c.Text("Add as a friend"), func() { c.befriend(lobby.RequestFriend, member.Name) })
	accept := action(c.Text("Accept as a friend"), func() { c.befriend(lobby.AcceptFriend, member.Name) })
	block := action(c.Text("Block"), func() { c.confirmBlock(member.Name) })
	handOver := action(c.Text("Make them the host"), func() { send(c, c.HandOver(c.ctx, member.ID)) })
	kick := action(c.Text("Kick out"), func() { r.confirmKick(member) })
	// The list has room for only the first of several choices.
	chosen := menus.Centered(strings.Join(line.choices, ", "), ui.Muted)
	chosen.Hidden = len(line.choices) < 2
	menu = c.PushMenu(member.Name, chosen, c.voice.volumeSlider(member), mute, record, ask, accept, block, handOver, kick, action(c.Text("Close"), func() {}))
	watchWhileOpen(c.App, menu).everyFrame(func() {
		if _, inside := r.room.Member(member.ID); !inside {
			menu.Close()
		}
		accounts, relation := !member.Guest && !c.Player().Guest, c.contacts.find(member.ID).Relation
		record.Hidden, block.Hidden = member.Guest, !accounts || relation == lobby.Blocked
		ask.Hidden, accept.Hidden = !accounts || relation != lobby.Stranger, relation != lobby.Incoming
		handOver.Hidden, kick.Hidden = !r.hosting(), !r.hosting()
	})
}

func (c *connection) noteMuted(id lobby.PlayerID, muted bool) {
	c.muted = slices.DeleteFunc(c.muted, func(other lobby.PlayerID) bool { return other == id })
	if muted {
		c.muted = append(c.muted, id)
	}
	c.notePlace()
}

func (r *Room) confirmKick(member lobby.Member) {
	c, effect := r.conn, r.conn.Text("Their account cannot come back to this room.")
	if member.Guest {
		effect = c.Text("They cannot come back under this name. A guest can take another name, though, and join again with the room’s code.")
	}
	c.UI.Confirm(c.Format("Kick %s out?", member.Name), effect, c.Text("Kick out"), func() { send(c, c.Kick(c.ctx, member.ID)) })
}

// ShowPlayers lists the members, for use during a match.
func (r *Room) ShowPlayers() {
	const rowsShown, rowHeight, padding, titleHeight = 8, 60, 20, 48
	c, list, done := r.conn, r.roster.newList(r.pushMember), menus.Button(r.conn.Text("Close"), nil)
	list.Selected = r.roster.indexOf(func(id lobby.PlayerID) bool { return id != c.Player().ID })
	width, frame := float32(menus.MenuWidth), float32(padding)
	if r.isWide() {
		width = wideMembers
	}
	if r.roster.detailed() {
		frame += titleHeight
	}
	menu := c.PushWideMenu(c.Text("Players"), width, list.List, done)
	done.OnClick = menu.Close
	watchWhileOpen(c.App, menu).everyFrame(func() {
		list.show(r.roster.lines)
		list.Height = float32(min(len(list.Rows), rowsShown))*rowHeight + frame
	})
}
