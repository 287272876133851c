package hub

import (
	"context"
	"strings"

	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/social"
	"github.com/mullion/mullion/net/lobby"
)

func (s *session) befriend(ctx context.Context, b protocol.Befriending) (lobby.Contact, error) {
	h, service := s.hub, s.hub.config.Social
	change := map[lobby.FriendAction]func(context.Context, account.Player, string) (social.Contact, error){
		lobby.RequestFriend: service.Request, lobby.AcceptFriend: service.Accept, lobby.DeclineFriend: service.Decline,
		lobby.RemoveFriend: service.Remove, lobby.Block: service.Block, lobby.Unblock: service.Unblock,
	}[b.Action]
	if change == nil {
		return lobby.Contact{}, lobby.Errorf(lobby.Invalid, "%.40q is not something to do to a contact.", b.Action)
	}
	if contact, done := s.blockInRoom(b); done {
		return contact, nil
	}
	if b.Action == lobby.RequestFriend {
		if err := s.chargeChat(); err != nil {
			return lobby.Contact{}, err
		}
	}
	contact, err := change(ctx, s.player, b.Name)
	if err != nil {
		return lobby.Contact{}, err
	}
	h.lock.Lock()
	defer h.lock.Unlock()
	if !s.gone {
		s.setContact(contact)
		s.applyBlocks()
	}
	h.deliver(contact.ID, parcel{ContactsChanged: true})
	return h.shownContact(contact), nil
}

// blockInRoom deals with a block of or by a guest, which no account can hold.
// A guest reaches others only in a room, so there it is a mute.
func (s *session) blockInRoom(b protocol.Befriending) (contact lobby.Contact, done bool) {
	s.hub.lock.Lock()
	defer s.hub.lock.Unlock()
	m := s.member()
	if m == nil || b.Action != lobby.Block && b.Action != lobby.Unblock {
		return contact, false
	}
	for _, other := range m.room.members {
		if other != m && (s.player.Guest || other.player.Guest) && strings.EqualFold(other.player.Name, strings.TrimSpace(b.Name)) {
			contact.Player = shown(other.player)
			m.muted[other.player.ID] = b.Action == lobby.Block
			if b.Action == lobby.Block {
				contact.Relation = lobby.Blocked
			}
			m.room.tuneVoices(m)
			return contact, true
		}
	}
	return contact, false
}

func (s *session) invite(ctx context.Context, n protocol.Named) (none protocol.None, err error) {
	if err := s.chargeChat(); err != nil {
		return none, err
	}
	h := s.hub
	friend, err := h.config.Social.Friend(ctx, s.player, n.Name)
	if err != nil {
		return none, err
	}
	return none, s.withMember(func(m *member) error {
		if h.presenceOf(friend.ID) == lobby.Offline {
			return lobby.Errorf(lobby.NotFound, "%s is not online.", friend.Name)
		}
		frame := notice(protocol.Invited, lobby.Invitation{From: shown(s.player), Room: m.room.name, Code: m.room.code})
		h.deliver(friend.ID, parcel{From: s.player.ID, Game: s.game.info.Name, Frame: frame.Append(nil, 0)})
		return nil
	})
}

func (s *session) sendMessage(ctx context.Context, l protocol.Letter) (lobby.Message, error) {
	if err := s.chargeChat(); err != nil {
		return lobby.Message{}, err
	}
	h := s.hub
	stored, err := h.config.Social.Send(ctx, s.player, l.Name, l.Text)
	if err != nil {
		return lobby.Message{}, err
	}
	message := shownMessage(stored, s.player)
	h.lock.Lock()
	defer h.lock.Unlock()
	h.deliver(stored.To, parcel{Frame: notice(protocol.MessageReceived, message).Append(nil, 0)})
	return message, nil
}

func shownMessage(m social.Message, from account.Player) lobby.Message {
	return lobby.Message{Number: m.Number, From: shown(from), Text: m.Text, Sent: m.Sent.UTC(), Read: m.Read}
}

func (s *session) history(ctx context.Context, b protocol.Bookmark) (lobby.Conversation, error) {
	page, err := s.hub.config.Social.History(ctx, s.player, b.Name, b.Number)
	conversation := lobby.Conversation{With: shown(page.With), Messages: []lobby.Message{}, Earlier: page.Earlier}
	for _, m := range page.Messages {
		from := page.With
		if m.From == s.player.ID {
			from = s.player
		}
		conversation.Messages = append(conversation.Messages, shownMessage(m, from))
	}
	return conversation, err
}

func (s *session) markRead(ctx context.Context, b protocol.Bookmark) (protocol.None, error) {
	return protocol.None{}, s.hub.config.Social.MarkRead(ctx, s.player, b.Name, b.Number)
}
