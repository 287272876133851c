package mongodb

import (
	"context"
	"errors"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/board"
	"github.com/mullion/mullion/net/internal/service/store"
)

// AddResult implements [board.Repository]. The replay goes in first.
func (s *Store) AddResult(ctx context.Context, r board.Result, replay [][]byte) error {
	_, err := s.Result(ctx, r.Match)
	if errors.Is(err, account.ErrNotFound) {
		err = s.putReplay(ctx, r.Match, replay)
	}
	if err != nil {
		return err
	}
	// Even for a result that was just read back: the attempt that wrote it may not
	// be durable yet, and a write waits for that.
	_, err = s.results.insert(ctx, fromResult(r))
	return err
}

func (s *Store) putReplay(ctx context.Context, match board.MatchID, replay [][]byte) error {
	if len(replay) == 0 {
		return nil
	}
	writes := make([]mongo.WriteModel, len(replay))
	for part, data := range replay {
		writes[part] = mongo.NewReplaceOneModel().SetUpsert(true).
			SetFilter(bson.M{"result": match, "part": part}).SetReplacement(replayPartDocument{match, part, data})
	}
	_, err := s.replayParts.BulkWrite(ctx, writes)
	return err
}

// Result implements [board.Repository].
func (s *Store) Result(ctx context.Context, match board.MatchID) (board.Result, error) {
	return s.results.one(ctx, bson.M{"_id": match})
}

// ReplayPart implements [board.Repository].
func (s *Store) ReplayPart(ctx context.Context, match board.MatchID, part int) ([]byte, error) {
	p, err := s.replayParts.one(ctx, bson.M{"result": match, "part": part})
	return p.Data, err
}

// Top implements [board.Repository].
func (s *Store) Top(ctx context.Context, f board.Filter, offset, limit int) ([]board.Result, error) {
	filter := bson.M{"ranked": true, "game": f.Game}
	if !f.Week.IsZero() {
		filter["week"] = store.Millis(f.Week)
	}
	if !f.Month.IsZero() {
		filter["month"] = store.Millis(f.Month)
	}
	if f.Stage != "" {
		filter["stage"] = f.Stage
	}
	if f.Difficulty != "" {
		filter["difficulty"] = f.Difficulty
	}
	if f.Party != 0 {
		filter["party"] = f.Party
	}
	if f.Variants != nil {
		filter["variant"] = bson.M{"$in": f.Variants}
	}
	return s.results.all(ctx, filter, options.Find().SetSort(order("-score ended _id")).SetSkip(int64(offset)).SetLimit(int64(limit)))
}

// played starts a pipeline with one document for each of a player's matches,
// in which members is that player's part alone.
func played(game string, player account.ID, then ...bson.M) []bson.M {
	return append([]bson.M{
		{"$match": bson.M{"members.player": player, "game": game}},
		{"$unwind": "$members"},
		{"$match": bson.M{"members.player": player}},
	}, then...)
}

// Statistics implements [board.Repository].
func (s *Store) Statistics(ctx context.Context, game string, player account.ID) (board.Statistics, error) {
	count := func(condition bson.M) bson.M { return bson.M{"$sum": bson.M{"$toLong": condition}} }
	is := func(verdict engine.Verdict) bson.M { return bson.M{"$eq": bson.A{"$members.verdict", verdict}} }
	cleared := bson.M{"$cond": bson.A{"$members.place", is(engine.Victory), bson.M{"$and": bson.A{"$cleared", bson.M{"$not": "$members.left_early"}}}}}
	// The driver matches an untagged field to its name in lower case.
	totals, err := aggregate[board.Statistics](ctx, s.results.Collection, played(game, player, bson.M{"$group": bson.M{
		"_id":        nil,
		"matches":    bson.M{"$sum": 1},
		"cleared":    count(cleared),
		"wins":       count(is(engine.Victory)),
		"draws":      count(is(engine.Draw)),
		"losses":     count(is(engine.Defeat)),
		"bestscore":  bson.M{"$max": "$members.score"},
		"totalscore": bson.M{"$sum": "$members.score"},
		"kills":      bson.M{"$sum": "$members.kills"},
		"hits":       bson.M{"$sum": "$members.hits"},
		"ticks":      bson.M{"$sum": bson.M{"$subtract": bson.A{"$ticks", bson.M{"$sum": "$members.missed_ticks"}}}},
	}})...)
	if len(totals) == 0 {
		return board.Statistics{}, err
	}
	return totals[0], err
}

// StatTotals implements [board.Repository].
func (s *Store) StatTotals(ctx context.Context, game string, player account.ID) (map[string]int64, error) {
	type total struct {
		Name  string `bson:"_id"`
		Value int64  `bson:"value"`
	}
	totals, err := aggregate[total](ctx, s.results.Collection, played(game, player,
		bson.M{"$project": bson.M{"stat": bson.M{"$objectToArray": "$members.stats"}}},
		bson.M{"$unwind": "$stat"},
		bson.M{"$group": bson.M{"_id": "$stat.k", "value": bson.M{"$sum": "$stat.v"}}})...)
	if len(totals) == 0 {
		return nil, err
	}
	byName := map[string]int64{}
	for _, t := range totals {
		byName[t.Name] = t.Value
	}
	return byName, err
}

// Achievements implements [board.Repository].
func (s *Store) Achievements(ctx context.Context, game string, player account.ID) (earned []board.Achievement, err error) {
	type first struct {
		ID    string `bson:"_id"`
		Ended int64  `bson:"ended"`
	}
	firsts, err := aggregate[first](ctx, s.results.Collection, played(game, player,
		bson.M{"$unwind": "$members.achievements"},
		bson.M{"$group": bson.M{"_id": "$members.achievements", "ended": bson.M{"$min": "$ended"}}},
		bson.M{"$sort": order("_id")})...)
	for _, f := range firsts {
		earned = append(earned, board.Achievement{ID: f.ID, Earned: store.Time(f.Ended)})
	}
	return earned, err
}
