package mongodb

import (
	"context"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"

	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/board"
	"github.com/mullion/mullion/net/internal/service/hub/social"
	"github.com/mullion/mullion/net/internal/service/store"
)

// Export implements [store.Source].
func (s *Store) Export(ctx context.Context, visit func(store.Record) error) error {
	every := bson.M{}
	if err := s.accounts.each(ctx, every, func(a account.Account) error { return visit(store.Record{Account: &a}) }); err != nil {
		return err
	}
	if err := s.tokens.each(ctx, every, func(t account.Token) error { return visit(store.Record{Token: &t}) }); err != nil {
		return err
	}
	if err := s.bans.each(ctx, every, func(b account.Ban) error { return visit(store.Record{Ban: &b}) }); err != nil {
		return err
	}
	if err := s.links.each(ctx, every, func(l social.Link) error { return visit(store.Record{Link: &l}) }); err != nil {
		return err
	}
	if err := s.messages.each(ctx, every, func(m social.Message) error { return visit(store.Record{Message: &m}) }); err != nil {
		return err
	}
	if err := s.records.each(ctx, every, func(r board.Record) error { return visit(store.Record{Player: &r}) }); err != nil {
		return err
	}
	if err := s.tallies.each(ctx, every, func(t board.Tally) error { return visit(store.Record{Tally: &t}) }); err != nil {
		return err
	}
	if err := s.replayParts.each(ctx, every, func(p store.ReplayPart) error { return visit(store.Record{ReplayPart: &p}) }); err != nil {
		return err
	}
	return s.results.each(ctx, every, func(r board.Result) error { return visit(store.Record{Result: &r}) })
}

// Import implements [store.Destination]. Each run of one kind is one request.
func (s *Store) Import(ctx context.Context, records []store.Record) error {
	for len(records) > 0 {
		into, _ := s.place(records[0])
		var run []any
		for _, r := range records {
			collection, d := s.place(r)
			if collection != into {
				break
			}
			run = append(run, d)
		}
		if _, err := into.InsertMany(ctx, run); err != nil {
			return err
		}
		records = records[len(run):]
	}
	return nil
}

func (s *Store) place(r store.Record) (*mongo.Collection, any) {
	switch {
	case r.Account != nil:
		return s.accounts.Collection, fromAccount(*r.Account)
	case r.Token != nil:
		return s.tokens.Collection, fromToken(*r.Token)
	case r.Ban != nil:
		return s.bans.Collection, fromBan(*r.Ban)
	case r.Link != nil:
		return s.links.Collection, fromLink(*r.Link)
	case r.Message != nil:
		return s.messages.Collection, fromMessage(*r.Message)
	case r.Player != nil:
		return s.records.Collection, fromRecord(*r.Player)
	case r.Tally != nil:
		return s.tallies.Collection, tallyDocument(*r.Tally)
	case r.ReplayPart != nil:
		return s.replayParts.Collection, replayPartDocument(*r.ReplayPart)
	}
	return s.results.Collection, fromResult(*r.Result)
}
