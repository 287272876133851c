package social_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/refusal"
	"github.com/mullion/mullion/net/internal/service/hub/social"
	st "github.com/mullion/mullion/net/internal/testkit/servicetest"
)

type town struct {
	*st.Fixture
	*social.Service
	ada, bob account.Player
}

func newTown(t *testing.T) town {
	f := st.New(t)
	return town{f, social.New(f.Store, f.Now), f.Register(t, "Ada").Player, f.Register(t, "Bob").Player}
}

func (s town) makeFriends(t *testing.T) {
	st.Got(s.Request(t.Context(), s.ada, "Bob")).Value(t)
	st.Got(s.Accept(t.Context(), s.bob, "Ada")).Value(t)
}

// lists checks both players' contacts.
func (s town) lists(t *testing.T, want string) {
	t.Helper()
	var lists []string
	for _, me := range []account.Player{s.ada, s.bob} {
		list := ""
		for _, c := range st.Got(s.Contacts(t.Context(), me)).Value(t) {
			list += fmt.Sprint(c.Name, " ", c.Relation, strings.Repeat("*", c.Unread))
		}
		lists = append(lists, list)
	}
	st.Equal(t, strings.Join(lists, "|"), want)
}

func TestFriendship(t *testing.T) {
	s, ctx := newTown(t), t.Context()
	st.Got(s.Accept(ctx, s.bob, "Ada")).Refused(t, refusal.NotFound, "no request from Ada")
	for range 2 {
		st.Equal(t, st.Got(s.Request(ctx, s.ada, "bob")).Value(t), social.Contact{Player: s.bob, Relation: social.Outgoing})
	}
	s.lists(t, "Bob outgoing|Ada incoming")
	st.Got(s.Accept(ctx, s.ada, "Bob")).Refused(t, refusal.NotFound, "")
	st.Got(s.Friend(ctx, s.ada, "Bob")).Refused(t, refusal.Forbidden, "friends first")
	st.Got(s.Decline(ctx, s.bob, "Ada")).Value(t)
	s.lists(t, "|")

	s.makeFriends(t)
	s.lists(t, "Bob friend|Ada friend")
	st.Got(s.Decline(ctx, s.bob, "Ada")).Refused(t, refusal.NotFound, "")
	st.Got(s.Remove(ctx, s.bob, "Ada")).Value(t)
	s.lists(t, "|")

	st.Got(s.Request(ctx, s.ada, "Bob")).Value(t)
	st.Equal(t, st.Got(s.Request(ctx, s.bob, "Ada")).Value(t).Relation, social.Friend)

	st.Got(s.Request(ctx, s.ada, "ADA")).Refused(t, refusal.Invalid, "your own name")
	st.Got(s.Request(ctx, s.ada, "Nobody")).Refused(t, refusal.NotFound, "called Nobody")
	st.Got(s.Request(ctx, account.Player{ID: 9, Guest: true}, "Ada")).Refused(t, refusal.Forbidden, "Register")
}

func TestBlockedPlayerReachesNoOneAndCannotUndoIt(t *testing.T) {
	s, ctx := newTown(t), t.Context()
	s.makeFriends(t)
	st.Got(s.Block(ctx, s.ada, "Bob")).Value(t)
	s.lists(t, "Bob blocked|")
	st.Got(s.Send(ctx, s.bob, "Ada", "hey")).Refused(t, refusal.Forbidden, "")
	st.Got(s.Friend(ctx, s.bob, "Ada")).Refused(t, refusal.Forbidden, "")
	st.Got(s.Request(ctx, s.bob, "Ada")).Refused(t, refusal.Forbidden, "not taking requests")
	st.Got(s.Request(ctx, s.ada, "Bob")).Refused(t, refusal.Forbidden, "Unblock")
	st.Got(s.Accept(ctx, s.bob, "Ada")).Refused(t, refusal.NotFound, "")
	st.Got(s.Decline(ctx, s.bob, "Ada")).Refused(t, refusal.NotFound, "")
	st.Got(s.Remove(ctx, s.bob, "Ada")).Refused(t, refusal.NotFound, "")
	st.Got(s.Unblock(ctx, s.bob, "Ada")).Refused(t, refusal.NotFound, "")
	st.Got(s.Block(ctx, s.bob, "Ada")).Value(t)
	s.lists(t, "Bob blocked|Ada blocked")
	st.Got(s.Unblock(ctx, s.bob, "Ada")).Value(t)
	s.lists(t, "Bob blocked|")
	st.Got(s.Unblock(ctx, s.ada, "Bob")).Value(t)
	s.lists(t, "|")
}

func TestMessagesWaitArePagedAndStayPrivate(t *testing.T) {
	s, ctx := newTown(t), t.Context()
	s.makeFriends(t)
	st.Got(s.Send(ctx, s.ada, "Bob", " ")).Refused(t, refusal.Invalid, "empty")
	st.Got(s.Send(ctx, s.ada, "Bob", strings.Repeat("é", 513))).Refused(t, refusal.Invalid, "512")
	for i := range social.MaxUnread {
		st.Got(s.Send(ctx, s.ada, "Bob", fmt.Sprint(i+1, "\x1b"))).Value(t)
	}
	st.Got(s.Send(ctx, s.ada, "Bob", "more")).Refused(t, refusal.Full, "200 unread")

	var all []social.Message
	for before := int64(0); ; {
		page := st.Got(s.History(ctx, s.bob, "Ada", before)).Value(t)
		st.Equal(t, len(page.Messages), social.MessagesPerPage)
		all = append(page.Messages, all...)
		before = page.Earlier
		if before == 0 {
			break
		}
	}
	st.Equal(t, len(all), social.MaxUnread)
	for i, m := range all {
		st.Equal(t, m, social.Message{Number: int64(i + 1), From: s.ada.ID, To: s.bob.ID, Text: fmt.Sprint(i+1, "�"), Sent: s.Time})
	}

	eve := s.Register(t, "Eve").Player
	st.Equal(t, st.Got(s.History(ctx, eve, "Ada", 0)).Value(t).Messages, nil)
	st.OK(t, s.MarkRead(ctx, eve, "Ada", social.MaxUnread))
	st.OK(t, s.MarkRead(ctx, s.ada, "Bob", social.MaxUnread))
	st.OK(t, s.MarkRead(ctx, s.bob, "Ada", social.MaxUnread-2))
	s.lists(t, "Bob friend|Ada friend**")
}

func TestListsHaveLimits(t *testing.T) {
	s, ctx := newTown(t), t.Context()
	var crowd []account.Player
	for i := range max(social.MaxFriends, social.MaxBlocks) {
		crowd = append(crowd, s.Register(t, fmt.Sprint("p", 100+i)).Player)
	}
	for _, p := range crowd[:social.MaxIncomingRequests] {
		st.Got(s.Request(ctx, p, "Ada")).Value(t)
	}
	st.Got(s.Request(ctx, s.bob, "Ada")).Refused(t, refusal.Full, "50 requests")
	for _, p := range crowd[:social.MaxFriends] {
		st.Got(s.Request(ctx, s.ada, p.Name)).Value(t)
	}
	st.Got(s.Request(ctx, s.ada, "Bob")).Refused(t, refusal.Full, "150 friends")
	for _, p := range crowd[:social.MaxBlocks] {
		st.Got(s.Block(ctx, s.bob, p.Name)).Value(t)
	}
	st.Got(s.Block(ctx, s.bob, "Ada")).Refused(t, refusal.Full, "150 players")
}
