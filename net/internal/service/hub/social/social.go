// Package social holds the use cases between registered players: friendship,
// blocking and private messages. Presence and delivery are the hub's job.
//
// Each method of [Service] acts for the player it is given, and reaches only
// that player's data. All are safe for concurrent use and may block on the
// repository. An error is either a refusal or a fault of the repository.
package social

import (
	"context"
	"time"

	"github.com/mullion/mullion/net/internal/service/hub/account"
)

// Stance is what one player has said about another. Its values are stored.
type Stance int

// The stances. Two players who both want to be friends are friends.
const (
	Neutral Stance = iota
	Wants
	Blocks
)

// Link is what stands between two players, seen from one side. It is one
// record, so that a block and a request cannot pass each other.
type Link struct {
	Me, Other    account.ID
	Mine, Theirs Stance
}

// Reversed returns the link as the other player sees it.
func (l Link) Reversed() Link { return Link{Me: l.Other, Other: l.Me, Mine: l.Theirs, Theirs: l.Mine} }

// Message is a private message.
type Message struct {
	Number   int64 // its place in the conversation, from 1
	From, To account.ID
	Text     string
	Sent     time.Time
	Read     bool
}

// Repository stores links and messages. A write that returns nil is durable.
type Repository interface {
	account.Directory
	// Link returns the link from me to other; a neutral one if none is stored.
	Link(ctx context.Context, me, other account.ID) (Link, error)
	// Links returns my links in which either side is not neutral, in no order.
	Links(ctx context.Context, me account.ID) ([]Link, error)
	// UpdateLink applies change to the stances of the link atomically. It may
	// call change more than once. If change fails, nothing is written and its
	// error is returned.
	UpdateLink(ctx context.Context, me, other account.ID, change func(*Link) error) error

	// AppendMessage stores m under the conversation's next number, and returns that.
	AppendMessage(ctx context.Context, m Message) (int64, error)
	// Messages returns the newest limit messages between the two whose number is
	// below before, newest first.
	Messages(ctx context.Context, a, b account.ID, before int64, limit int) ([]Message, error)
	// MarkRead marks the messages from sender to reader numbered up to through.
	MarkRead(ctx context.Context, reader, sender account.ID, through int64) error
	// Unread counts the reader's unread messages by sender.
	Unread(ctx context.Context, reader account.ID) (map[account.ID]int, error)
}

// Service carries out the social use cases.
type Service struct {
	repository Repository
	now        func() time.Time
}

// New returns a service. It starts no goroutine.
func New(repository Repository, now func() time.Time) *Service {
	return &Service{repository: repository, now: now}
}
