package social

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/refusal"
	"github.com/mullion/mullion/net/internal/service/hub/text"
)

// Limits on private messages.
const (
	MaxMessageCharacters = 512
	// MessagesPerPage keeps a page of the longest messages inside one lobby frame.
	MessagesPerPage = 20
	// MaxUnread is how many messages from one sender may wait to be read.
	MaxUnread = 200
)

// Page is a stretch of one conversation.
type Page struct {
	With     account.Player
	Messages []Message // oldest first
	// Earlier is the value of before that gives the previous page; zero if none.
	Earlier int64
}

// Send stores a message to the named friend, present or not, and returns it as stored.
func (s *Service) Send(ctx context.Context, me account.Player, name, typed string) (Message, error) {
	line, err := text.Line("A message", typed, 1, MaxMessageCharacters)
	if err != nil {
		return Message{}, err
	}
	friend, err := s.Friend(ctx, me, name)
	if err != nil {
		return Message{}, err
	}
	unread, err := s.repository.Unread(ctx, friend.ID)
	if err != nil {
		return Message{}, fmt.Errorf("count unread messages: %w", err)
	}
	if unread[me.ID] >= MaxUnread {
		return Message{}, refusal.New(refusal.Full, "%s has %d unread messages from you. Wait until they are read.", friend.Name, MaxUnread)
	}
	m := Message{From: me.ID, To: friend.ID, Text: line, Sent: s.now()}
	m.Number, err = s.repository.AppendMessage(ctx, m)
	if err != nil {
		return Message{}, fmt.Errorf("store message: %w", err)
	}
	return m, nil
}

// History returns the messages exchanged with the named player that are numbered
// below before. Zero asks for the newest. It marks nothing as read.
func (s *Service) History(ctx context.Context, me account.Player, name string, before int64) (Page, error) {
	other, err := s.find(ctx, me, name)
	if err != nil {
		return Page{}, err
	}
	if before <= 0 {
		before = math.MaxInt64
	}
	messages, err := s.repository.Messages(ctx, me.ID, other.ID, before, MessagesPerPage)
	if err != nil {
		return Page{}, fmt.Errorf("read messages: %w", err)
	}
	slices.Reverse(messages)
	page := Page{With: other, Messages: messages}
	if len(messages) > 0 && messages[0].Number > 1 {
		page.Earlier = messages[0].Number
	}
	return page, nil
}

// MarkRead marks the named player's messages as read, up to and including the
// number through. One that arrived since the player looked stays unread.
func (s *Service) MarkRead(ctx context.Context, me account.Player, name string, through int64) error {
	other, err := s.find(ctx, me, name)
	if err != nil {
		return err
	}
	return s.repository.MarkRead(ctx, me.ID, other.ID, through)
}
