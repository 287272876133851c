package mongodb

import (
	"context"
	"errors"
	"math"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/social"
	"github.com/mullion/mullion/net/internal/service/store"
)

// Link implements [social.Repository].
func (s *Store) Link(ctx context.Context, me, other account.ID) (social.Link, error) {
	l, err := s.links.one(ctx, between(me, other))
	if errors.Is(err, account.ErrNotFound) {
		return social.Link{Me: me, Other: other}, nil
	}
	return store.SeenBy(me, l), err
}

// Links implements [social.Repository].
func (s *Store) Links(ctx context.Context, me account.ID) ([]social.Link, error) {
	found, err := s.links.all(ctx, involving(me))
	for i, l := range found {
		found[i] = store.SeenBy(me, l)
	}
	return found, err
}

// UpdateLink implements [social.Repository]. It goes round again only when
// another writer has succeeded.
func (s *Store) UpdateLink(ctx context.Context, me, other account.ID, change func(*social.Link) error) error {
	for {
		l, err := s.Link(ctx, me, other)
		if err != nil {
			return err
		}
		before := fromLink(l)
		if err := change(&l); err != nil {
			return err
		}
		if swapped, err := s.swapLink(ctx, before, fromLink(l)); swapped || err != nil {
			return err
		}
	}
}

// swapLink writes after, provided that before is what is stored. A neutral link
// is stored as no document.
func (s *Store) swapLink(ctx context.Context, before, after linkDocument) (bool, error) {
	switch {
	case before.neutral() && after.neutral():
		return true, nil
	case before.neutral():
		return s.links.insert(ctx, after)
	case after.neutral():
		result, err := s.links.DeleteOne(ctx, before)
		return err == nil && result.DeletedCount == 1, err
	}
	result, err := s.links.ReplaceOne(ctx, before, after)
	return err == nil && result.MatchedCount == 1, err
}

// AppendMessage implements [social.Repository]. The unique index settles who
// gets a number, and the loser takes the next.
func (s *Store) AppendMessage(ctx context.Context, m social.Message) (int64, error) {
	for {
		last, err := s.Messages(ctx, m.From, m.To, math.MaxInt64, 1)
		if err != nil {
			return 0, err
		}
		m.Number = 1
		if len(last) > 0 {
			m.Number += last[0].Number
		}
		if added, err := s.messages.insert(ctx, fromMessage(m)); added || err != nil {
			return m.Number, err
		}
	}
}

// Messages implements [social.Repository].
func (s *Store) Messages(ctx context.Context, a, b account.ID, before int64, limit int) ([]social.Message, error) {
	filter := between(a, b)
	filter["number"] = bson.M{"$lt": before}
	return s.messages.all(ctx, filter, options.Find().SetSort(order("-number")).SetLimit(int64(limit)))
}

// MarkRead implements [social.Repository].
func (s *Store) MarkRead(ctx context.Context, reader, sender account.ID, through int64) error {
	_, err := s.messages.UpdateMany(ctx,
		bson.M{"read": false, "recipient": reader, "sender": sender, "number": bson.M{"$lte": through}},
		bson.M{"$set": bson.M{"read": true}})
	return err
}

// Unread implements [social.Repository].
func (s *Store) Unread(ctx context.Context, reader account.ID) (map[account.ID]int, error) {
	type tally struct {
		Sender account.ID `bson:"_id"`
		Count  int        `bson:"count"`
	}
	tallies, err := aggregate[tally](ctx, s.messages.Collection,
		bson.M{"$match": bson.M{"read": false, "recipient": reader}},
		bson.M{"$group": bson.M{"_id": "$sender", "count": bson.M{"$sum": 1}}})
	unread := make(map[account.ID]int, len(tallies))
	for _, t := range tallies {
		unread[t.Sender] = t.Count
	}
	return unread, err
}
