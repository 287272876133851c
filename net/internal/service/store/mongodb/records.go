package mongodb

// A match changes a player's record, their tallies and its own result, and no
// transaction joins these. So one write decides: it replaces the record, if that
// is still at the revision which was read, and leaves in it a receipt for the
// rest. Whoever next reads the record carries out the receipt first, in steps
// that are safe to repeat. Hence a player has at most one receipt open, their
// tallies get matches in order of revision, and a tally that remembers the last
// revision takes none twice.

import (
	"context"
	"fmt"
	"slices"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/board"
	"github.com/mullion/mullion/net/internal/service/hub/rating"
)

type recordDocument struct {
	Game     string           `bson:"game"`
	Player   account.ID       `bson:"player"`
	Revision int64            `bson:"revision"`
	Saved    []byte           `bson:"saved,omitempty"`
	Rating   ratingDocument   `bson:"rating"`
	Receipt  *receiptDocument `bson:"receipt,omitempty"`
}

func fromRecord(r board.Record) recordDocument {
	return recordDocument{r.Game, r.Player, r.Revision, r.Saved, ratingDocument(r.Rating), nil}
}

func (d recordDocument) record() board.Record {
	return board.Record{Game: d.Game, Player: d.Player, Revision: d.Revision, Saved: d.Saved, Rating: rating.Rating(d.Rating)}
}

// at selects the record, if it is at that revision.
func (d recordDocument) at(revision int64) bson.M {
	return bson.M{"player": d.Player, "game": d.Game, "revision": revision}
}

type receiptDocument struct {
	Match   board.MatchID    `bson:"result"`
	Change  *changeDocument  `bson:"rating,omitempty"`
	Credits []creditDocument `bson:"credits,omitempty"`
}

type creditDocument struct {
	Board string          `bson:"board"`
	How   board.Operation `bson:"how"`
	Value int64           `bson:"value"`
}

// A stored tally also has "revision": that of the record when it was last credited.
type tallyDocument struct {
	Game   string     `bson:"game"`
	Board  string     `bson:"board"`
	Player account.ID `bson:"player"`
	Value  int64      `bson:"value"`
}

func (d tallyDocument) record() board.Tally { return board.Tally(d) }

// Records implements [board.RecordRepository].
func (s *Store) Records(ctx context.Context, game string, players []account.ID) (records []board.Record, err error) {
	if len(players) == 0 {
		return nil, nil // a nil slice would be sent as null, which $in refuses
	}
	documents, err := aggregate[recordDocument](ctx, s.records.Collection, bson.M{"$match": bson.M{"player": bson.M{"$in": players}, "game": game}})
	if err != nil {
		return nil, err
	}
	for _, d := range documents {
		records = append(records, d.record())
	}
	return records, s.carryOut(ctx, slices.DeleteFunc(documents, func(d recordDocument) bool { return d.Receipt == nil }))
}

// PutRecord implements [board.RecordRepository].
func (s *Store) PutRecord(ctx context.Context, r board.Record) error {
	written, err := s.records.BulkWrite(ctx, replacement(r, nil))
	if err != nil {
		return err
	}
	switch gone, err := s.forgetDeleted(ctx, []account.ID{r.Player}); {
	case err != nil:
		return err
	case gone > 0:
		return account.ErrNotFound
	case written.ModifiedCount == 0:
		return board.ErrStale
	}
	return nil
}

// replacement returns the writes that put r at its next revision. They modify nothing if it is stale.
func replacement(r board.Record, receipt *receiptDocument) (writes []mongo.WriteModel) {
	d := fromRecord(r)
	if r.Revision == 0 {
		writes = append(writes, mongo.NewUpdateOneModel().SetUpsert(true).SetFilter(bson.M{"player": r.Player, "game": r.Game}).
			SetUpdate(bson.M{"$setOnInsert": bson.M{"revision": r.Revision, "rating": ratingDocument(rating.New())}}))
	}
	d.Revision, d.Receipt = r.Revision+1, receipt
	return append(writes, mongo.NewReplaceOneModel().SetFilter(d.at(r.Revision)).SetReplacement(d))
}

// Settle implements [board.RecordRepository].
func (s *Store) Settle(ctx context.Context, match board.MatchID, settlements []board.Settlement) error {
	if len(settlements) == 0 {
		return nil
	}
	var writes []mongo.WriteModel
	var players []account.ID
	for _, settlement := range settlements {
		receipt := &receiptDocument{Match: match, Change: fromChange(settlement.Change)}
		for _, c := range settlement.Credits {
			receipt.Credits = append(receipt.Credits, creditDocument(c))
		}
		writes, players = append(writes, replacement(settlement.Record, receipt)...), append(players, settlement.Player)
	}
	if _, err := s.records.BulkWrite(ctx, writes); err != nil {
		return err
	}
	_, err := s.Records(ctx, settlements[0].Game, players)
	return err
}

// carryOut does what the records' receipts say, and then takes those out.
func (s *Store) carryOut(ctx context.Context, open []recordDocument) error {
	if len(open) == 0 {
		return nil
	}
	var credits, closings []mongo.WriteModel
	var players []account.ID
	byMatch := map[board.MatchID][]recordDocument{}
	for _, d := range open {
		for _, c := range d.Receipt.Credits {
			credits = append(credits, c.write(d))
		}
		closings = append(closings, mongo.NewUpdateOneModel().SetFilter(d.at(d.Revision)).SetUpdate(bson.M{"$unset": bson.M{"receipt": ""}}))
		players, byMatch[d.Receipt.Match] = append(players, d.Player), append(byMatch[d.Receipt.Match], d)
	}
	if len(credits) > 0 {
		if _, err := s.tallies.BulkWrite(ctx, credits); err != nil {
			return err
		}
	}
	// Before the members are settled, so that after a crash someone comes back to it.
	if _, err := s.forgetDeleted(ctx, players); err != nil {
		return err
	}
	for match, members := range byMatch {
		if err := s.markSettled(ctx, match, members); err != nil {
			return err
		}
	}
	_, err := s.records.BulkWrite(ctx, closings)
	return err
}

// write applies the credit, unless its tally has had this revision of the record.
func (c creditDocument) write(d recordDocument) mongo.WriteModel {
	var value any = c.Value
	switch c.How {
	case board.Add:
		value = bson.M{"$max": bson.A{int64(-board.MaxTally), bson.M{"$min": bson.A{int64(board.MaxTally), bson.M{"$sum": bson.A{"$value", c.Value}}}}}}
	case board.Raise:
		value = bson.M{"$max": bson.A{"$value", c.Value}}
	case board.Replace:
	}
	return mongo.NewUpdateOneModel().SetUpsert(true).SetFilter(bson.M{"player": d.Player, "game": d.Game, "board": c.Board}).
		SetHint(order("player game board")). // or the server tries both indexes for each write
		SetUpdate(bson.A{bson.M{"$set": bson.M{
			"value":    bson.M{"$cond": bson.A{bson.M{"$lt": bson.A{"$revision", d.Revision}}, value, "$value"}},
			"revision": bson.M{"$max": bson.A{"$revision", d.Revision}},
		}}})
}

func (s *Store) markSettled(ctx context.Context, match board.MatchID, members []recordDocument) error {
	set, unset, filters := bson.M{}, bson.M{}, []any{}
	for i, d := range members {
		member := fmt.Sprintf("members.$[m%d].", i)
		unset[member+"unsettled"], unset[member+"played"] = "", ""
		if d.Receipt.Change != nil {
			set[member+"rating"] = d.Receipt.Change
		}
		filters = append(filters, bson.M{fmt.Sprintf("m%d.player", i): d.Player})
	}
	update := bson.M{"$unset": unset}
	if len(set) > 0 {
		update["$set"] = set
	}
	_, err := s.results.UpdateByID(ctx, match, update, options.UpdateOne().SetArrayFilters(filters))
	return err
}

// forgetDeleted follows a write for these players, and undoes it for those whose
// accounts are gone. For an account that is still there, [Store.DeleteAccount]
// has its last pass yet to make.
func (s *Store) forgetDeleted(ctx context.Context, players []account.ID) (gone int, err error) {
	existing, err := s.Accounts(ctx, players)
	if err != nil {
		return 0, err
	}
	for _, player := range players {
		if slices.ContainsFunc(existing, func(a account.Account) bool { return a.ID == player }) {
			continue
		}
		gone++
		if err := s.forget(ctx, player); err != nil {
			return gone, err
		}
	}
	return gone, nil
}

// forget removes what matches have left of a player. Tallies go before records,
// since a new record's revisions would start below theirs.
func (s *Store) forget(ctx context.Context, player account.ID) error {
	if _, err := s.tallies.DeleteMany(ctx, bson.M{"player": player}); err != nil {
		return err
	}
	if _, err := s.records.DeleteMany(ctx, bson.M{"player": player}); err != nil {
		return err
	}
	_, err := s.results.UpdateMany(ctx, bson.M{"members.player": player}, bson.M{
		"$set":   bson.M{"members.$[gone].player": account.ID(0), "members.$[gone].name": ""},
		"$unset": bson.M{"members.$[gone].rating": "", "members.$[gone].unsettled": "", "members.$[gone].played": ""},
	}, options.UpdateMany().SetArrayFilters([]any{bson.M{"gone.player": player}}))
	return err
}

// Unsettled implements [board.RecordRepository].
func (s *Store) Unsettled(ctx context.Context, game string, limit int) ([]board.Result, error) {
	return s.results.all(ctx, bson.M{"game": game, "members.unsettled": true}, options.Find().SetSort(order("ended _id")).SetLimit(int64(limit)))
}

// Tallies implements [board.RecordRepository].
func (s *Store) Tallies(ctx context.Context, game, name string, limit int) ([]board.Tally, error) {
	return s.tallies.all(ctx, bson.M{"game": game, "board": name}, options.Find().SetSort(order("-value player")).SetLimit(int64(limit)))
}
