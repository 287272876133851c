package sqlite

import (
	"context"
	"database/sql"

	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/board"
	"github.com/mullion/mullion/net/internal/service/hub/social"
	"github.com/mullion/mullion/net/internal/service/store"
)

// Export implements [store.Source]. It sees the database as it was at one moment.
func (s *Store) Export(ctx context.Context, visit func(store.Record) error) error {
	return transact(ctx, s.reader, func(tx *sql.Tx) error {
		if err := accounts().each(ctx, tx, func(a account.Account) error { return visit(store.Record{Account: &a}) }, ""); err != nil {
			return err
		}
		if err := tokens().each(ctx, tx, func(t account.Token) error { return visit(store.Record{Token: &t}) }, ""); err != nil {
			return err
		}
		if err := bans().each(ctx, tx, func(b account.Ban) error { return visit(store.Record{Ban: &b}) }, ""); err != nil {
			return err
		}
		if err := links().each(ctx, tx, func(l social.Link) error { return visit(store.Record{Link: &l}) }, ""); err != nil {
			return err
		}
		if err := messages().each(ctx, tx, func(m social.Message) error { return visit(store.Record{Message: &m}) }, ""); err != nil {
			return err
		}
		if err := records().each(ctx, tx, func(r board.Record) error { return visit(store.Record{Player: &r}) }, ""); err != nil {
			return err
		}
		if err := tallies().each(ctx, tx, func(t board.Tally) error { return visit(store.Record{Tally: &t}) }, ""); err != nil {
			return err
		}
		if err := replayParts().each(ctx, tx, func(p store.ReplayPart) error { return visit(store.Record{ReplayPart: &p}) }, ""); err != nil {
			return err
		}
		return results().each(ctx, tx, func(r board.Result) error { return visit(store.Record{Result: &r}) }, "")
	})
}
