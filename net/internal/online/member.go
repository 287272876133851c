package online

import (
	"github.com/mullion/mullion/engine/ui"
	"github.com/mullion/mullion/internal/menus"
	"github.com/mullion/mullion/net/lobby"
)

// openMember offers what can be done about the member in a row of the list.
func (r *roomScreen) openMember(row int) {
	if row < len(r.members) && r.members[row].ID != r.o.Player().ID {
		r.pushMember(r.members[row])
	}
}

func (r *roomScreen) pushMember(member lobby.Member) {
	o := r.o
	var menu *ui.Screen
	action := func(text string, offered bool, do func()) ui.Widget {
		b := menus.Button(text, func() {
			menu.Close()
			do()
		})
		b.Hidden = !offered
		return b
	}
	mute := &ui.Toggle{Label: "Mute voice and chat", On: r.muted[member.ID]}
	mute.OnChange = func(on bool) {
		await(o, o.SetMuted(o.ctx, member.ID, on), func(_ struct{}, err error) {
			o.c.ToastError(err)
			if err == nil {
				r.muted[member.ID] = on
			}
			mute.On = r.muted[member.ID]
			r.show(r.room)
		})
	}
	accounts, relation := !member.Guest && !o.Player().Guest, o.contact(member.ID).Relation
	menu = o.c.PushMenu(member.Name,
		o.c.voice.volumeSlider(member), mute,
		action("See their record", !member.Guest, func() { o.pushProfile(member.Name) }),
		action("Add as a friend", accounts && relation == lobby.Stranger, func() { o.befriend(lobby.RequestFriend, member.Name) }),
		action("Accept as a friend", relation == lobby.Incoming, func() { o.befriend(lobby.AcceptFriend, member.Name) }),
		action("Block", accounts && relation != lobby.Blocked, func() { o.confirmBlock(member.Name) }),
		action("Make them the host", r.hosting(), func() { send(o, o.HandOver(o.ctx, member.ID)) }),
		action("Kick out", r.hosting(), func() {
			o.c.UI.Confirm("Kick "+member.Name+" out?", "They cannot come back to this room.", "Kick out", func() { send(o, o.Kick(o.ctx, member.ID)) })
		}),
		action("Close", true, func() {}),
	)
}

// pushMembers lists the other members, for use during a match.
func (r *roomScreen) pushMembers() {
	var buttons []ui.Widget
	for _, member := range r.members {
		if member.ID != r.o.Player().ID {
			buttons = append(buttons, menus.Button(member.Name, func() { r.pushMember(member) }))
		}
	}
	list := &ui.Scroll{Child: ui.Column(buttons...), MaxHeight: 520}
	done := menus.Button("Close", nil)
	done.OnClick = r.o.c.PushMenu("Players", list, done).Close
}
