package social

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/refusal"
)

// Limits on one player's contacts. Together they fit in one lobby frame.
const (
	MaxFriends          = 150 // requests sent count too
	MaxIncomingRequests = 50
	MaxBlocks           = 150
)

// Relation is how a contact stands to a player.
type Relation string

// The relations.
const (
	Stranger Relation = ""
	Friend   Relation = "friend"
	Incoming Relation = "incoming" // the contact has asked
	Outgoing Relation = "outgoing" // the player has asked
	Blocked  Relation = "blocked"  // by the player; being blocked is not shown
)

// Contact is a row of a player's friends list.
type Contact struct {
	account.Player
	Relation Relation
	Unread   int
}

func (l Link) relation() Relation {
	switch {
	case l.Mine == Blocks:
		return Blocked
	case l.Mine == Wants && l.Theirs == Wants:
		return Friend
	case l.Mine == Wants:
		return Outgoing
	case l.Theirs == Wants:
		return Incoming
	}
	return Stranger
}

// Contacts returns friends, requests and blocked players, in order of name.
// A guest has none.
func (s *Service) Contacts(ctx context.Context, me account.Player) ([]Contact, error) {
	if me.Guest {
		return nil, nil
	}
	links, err := s.repository.Links(ctx, me.ID)
	if err != nil {
		return nil, fmt.Errorf("read links: %w", err)
	}
	relations := make(map[account.ID]Relation, len(links))
	var ids []account.ID
	for _, l := range links {
		if r := l.relation(); r != Stranger {
			relations[l.Other] = r
			ids = append(ids, l.Other)
		}
	}
	if len(ids) == 0 {
		return nil, nil
	}
	accounts, err := s.repository.Accounts(ctx, ids)
	if err != nil {
		return nil, fmt.Errorf("read contacts: %w", err)
	}
	unread, err := s.repository.Unread(ctx, me.ID)
	if err != nil {
		return nil, fmt.Errorf("count unread messages: %w", err)
	}
	contacts := make([]Contact, len(accounts))
	for i, a := range accounts {
		contacts[i] = Contact{Player: a.Player(), Relation: relations[a.ID]}
		if contacts[i].Relation == Friend {
			contacts[i].Unread = unread[a.ID]
		}
	}
	slices.SortFunc(contacts, func(a, b Contact) int { return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	return contacts, nil
}

// Request asks the named player to be friends. If they had asked already, the
// two become friends. Like the methods below, it returns the other player with
// the new relation.
func (s *Service) Request(ctx context.Context, me account.Player, name string) (Contact, error) {
	other, err := s.find(ctx, me, name)
	if err != nil {
		return Contact{}, err
	}
	waiting, err := s.count(ctx, other.ID, Incoming)
	if err != nil {
		return Contact{}, err
	}
	return s.befriend(ctx, me, other, func(l Link) error {
		switch {
		case l.Mine == Blocks:
			return refusal.New(refusal.Forbidden, "You have blocked %s. Unblock them first.", other.Name)
		case l.Theirs == Blocks:
			return refusal.New(refusal.Forbidden, "%s is not taking requests from you.", other.Name)
		case l.relation() == Stranger && waiting >= MaxIncomingRequests:
			return refusal.New(refusal.Full, "%s already has %d requests waiting.", other.Name, MaxIncomingRequests)
		}
		return nil
	})
}

// Accept answers the named player's request with yes.
func (s *Service) Accept(ctx context.Context, me account.Player, name string) (Contact, error) {
	other, err := s.find(ctx, me, name)
	if err != nil {
		return Contact{}, err
	}
	return s.befriend(ctx, me, other, func(l Link) error {
		if l.Theirs != Wants {
			return noRequest(other)
		}
		return nil
	})
}

// Decline answers the named player's request with no.
func (s *Service) Decline(ctx context.Context, me account.Player, name string) (Contact, error) {
	other, err := s.find(ctx, me, name)
	if err != nil {
		return Contact{}, err
	}
	return s.update(ctx, me, other, func(l *Link) error {
		if l.relation() != Incoming {
			return noRequest(other)
		}
		l.Theirs = Neutral
		return nil
	})
}

// Remove ends a friendship, or takes back a request.
func (s *Service) Remove(ctx context.Context, me account.Player, name string) (Contact, error) {
	other, err := s.find(ctx, me, name)
	if err != nil {
		return Contact{}, err
	}
	return s.update(ctx, me, other, func(l *Link) error {
		if l.Mine != Wants {
			return refusal.New(refusal.NotFound, "%s is not on your friends list.", other.Name)
		}
		l.Mine, l.Theirs = Neutral, Neutral
		return nil
	})
}

// Block ends any friendship or request with the named player, and stops new ones.
func (s *Service) Block(ctx context.Context, me account.Player, name string) (Contact, error) {
	other, err := s.find(ctx, me, name)
	if err != nil {
		return Contact{}, err
	}
	blocked, err := s.count(ctx, me.ID, Blocked)
	if err != nil {
		return Contact{}, err
	}
	return s.update(ctx, me, other, func(l *Link) error {
		if l.Mine != Blocks && blocked >= MaxBlocks {
			return refusal.New(refusal.Full, "You can block at most %d players. Unblock one first.", MaxBlocks)
		}
		l.Mine = Blocks
		if l.Theirs == Wants {
			l.Theirs = Neutral
		}
		return nil
	})
}

// Unblock lifts the player's own block. It does not bring a friendship back.
func (s *Service) Unblock(ctx context.Context, me account.Player, name string) (Contact, error) {
	other, err := s.find(ctx, me, name)
	if err != nil {
		return Contact{}, err
	}
	return s.update(ctx, me, other, func(l *Link) error {
		if l.Mine != Blocks {
			return refusal.New(refusal.NotFound, "You have not blocked %s.", other.Name)
		}
		l.Mine = Neutral
		return nil
	})
}

// Friend returns the named player if they are a friend, and refuses otherwise.
// Whatever is for friends only, such as an invitation, asks here first.
func (s *Service) Friend(ctx context.Context, me account.Player, name string) (account.Player, error) {
	other, err := s.find(ctx, me, name)
	if err != nil {
		return account.Player{}, err
	}
	l, err := s.repository.Link(ctx, me.ID, other.ID)
	if err != nil {
		return account.Player{}, fmt.Errorf("read link: %w", err)
	}
	if l.relation() != Friend {
		return account.Player{}, refusal.New(refusal.Forbidden, "You and %s need to be friends first.", other.Name)
	}
	return other, nil
}

func (s *Service) befriend(ctx context.Context, me, other account.Player, allowed func(Link) error) (Contact, error) {
	friends, err := s.count(ctx, me.ID, Friend, Outgoing)
	if err != nil {
		return Contact{}, err
	}
	return s.update(ctx, me, other, func(l *Link) error {
		if err := allowed(*l); err != nil {
			return err
		}
		if l.Mine != Wants && friends >= MaxFriends {
			return refusal.New(refusal.Full, "You can have at most %d friends and open requests. Remove one first.", MaxFriends)
		}
		l.Mine = Wants
		return nil
	})
}

func (s *Service) update(ctx context.Context, me, other account.Player, change func(*Link) error) (Contact, error) {
	contact := Contact{Player: other}
	err := s.repository.UpdateLink(ctx, me.ID, other.ID, func(l *Link) error {
		err := change(l)
		contact.Relation = l.relation()
		return err
	})
	if err != nil {
		return Contact{}, err
	}
	return contact, nil
}

func (s *Service) find(ctx context.Context, me account.Player, name string) (account.Player, error) {
	if me.Guest {
		return account.Player{}, refusal.New(refusal.Forbidden, "Friends and messages need an account. Register to use them.")
	}
	other, err := account.Find(ctx, s.repository, name)
	if err == nil && other.ID == me.ID {
		err = refusal.New(refusal.Invalid, "That is your own name.")
	}
	return other, err
}

func (s *Service) count(ctx context.Context, player account.ID, relations ...Relation) (int, error) {
	links, err := s.repository.Links(ctx, player)
	if err != nil {
		return 0, fmt.Errorf("read links: %w", err)
	}
	return len(slices.DeleteFunc(links, func(l Link) bool { return !slices.Contains(relations, l.relation()) })), nil
}

func noRequest(other account.Player) error {
	return refusal.New(refusal.NotFound, "There is no request from %s.", other.Name)
}
