package storetest

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/board"
	"github.com/mullion/mullion/net/internal/service/hub/rating"
)

// purse counts the matches and the gifts that have reached it.
type purse struct{ Matches, Found, Gifts int32 }

func purses() engine.Saved[purse] {
	return engine.Saved[purse]{Version: 1, AfterMatch: func(p *purse, played purse, _ engine.Standing) {
		p.Matches++
		p.Found += played.Found
	}}
}

// node is one server's view of the store.
func node(s Store) *board.Service {
	info := engine.Info{Name: "duel", Places: engine.PlacesByScore, Rated: true, Saved: purses(), Boards: []engine.Board{{By: engine.ByWins}}}
	return board.New(s, func() time.Time { return at(7) }, slog.New(slog.DiscardHandler), info)
}

// duel is a rated match in which Ada beats Bo, and each finds two coins.
func duel(number int) board.Result {
	played := []byte(`{"version":1,"data":{"Found":2}}`)
	return board.Result{Match: board.MatchID(fmt.Sprint("duel ", number)), Game: "duel", Ranked: true, Rated: true, Ended: at(6), Members: []board.Member{
		{Player: person(ada).Player(), Place: 1, Verdict: engine.Victory, Unsettled: true, Played: played},
		{Player: person(bo).Player(), Seat: 1, Place: 2, Verdict: engine.Defeat, Unsettled: true, Played: played},
	}}
}

// holdsDuels checks that all which a match changes has had just that many.
func holdsDuels(t *testing.T, s Store, duels, gifts int) map[account.ID]board.Record {
	t.Helper()
	ctx := t.Context()
	got(s.Unsettled(ctx, "duel", 9)).is(t, nil)
	records := got(node(s).Records(ctx, "duel", ada, bo)).must(t)
	got(purses().Decode(records[ada].Saved)).is(t, purse{int32(duels), int32(2 * duels), int32(gifts)})
	got(purses().Decode(records[bo].Saved)).is(t, purse{int32(duels), int32(2 * duels), 0})
	equal(t, []int{records[ada].Rating.Matches, records[bo].Rating.Matches}, []int{duels, duels})
	leaders := func(by engine.Measure, period board.Period) []board.Leader {
		leaders, _, err := node(s).Leaders(ctx, engine.Board{By: by}, board.Query{Game: "duel", Period: period})
		ok(t, err)
		return leaders
	}
	for _, period := range []board.Period{board.AllTime, board.Month, board.Week} {
		equal(t, leaders(engine.ByWins, period), []board.Leader{{Rank: 1, Player: person(ada).Player(), Value: int64(duels)}})
	}
	equal(t, leaders(engine.ByRating, board.Week), []board.Leader{
		{Rank: 1, Player: person(ada).Player(), Value: int64(records[ada].Rating.Shown())},
		{Rank: 2, Player: person(bo).Player(), Value: int64(records[bo].Rating.Shown())},
	})
	return records
}

func racingNodesSettleOnce(t *testing.T, s Store) {
	ctx := t.Context()
	addPeople(t, s)
	const duels = 3
	gift := func(saved []byte) ([]byte, error) {
		p, err := purses().Decode(saved)
		p.Gifts++
		saved, tooLarge := purses().Encode(p)
		return saved, errors.Join(err, tooLarge)
	}
	ok(t, errors.Join(race(func(racer int) (failures error) {
		for number := range duels {
			_, err := node(s).Record(ctx, duel((racer+number)%duels), nil)
			failures = errors.Join(failures, err, node(s).UpdateSaved(ctx, "duel", ada, gift), node(s).SettleLeftovers(ctx))
		}
		return failures
	})...))
	holdsDuels(t, s, duels, duels*racers)
}

// failing is a context that ends when it has been consulted often enough, as a
// store does before and during each of its steps.
type failing struct {
	context.Context
	cancel context.CancelFunc
	left   *atomic.Int32
}

func (f failing) Done() <-chan struct{} {
	if f.left.Add(-1) < 0 {
		f.cancel()
	}
	return f.Context.Done()
}

// Each duel is interrupted at a later point than the last. Whatever is stored of
// it is then finished by another node, or by the same result coming again.
func interruptedSettlingIsFinishedOnce(t *testing.T, s Store) {
	ctx := t.Context()
	addPeople(t, s)
	want := []rating.Rating{rating.New(), rating.New()}
	duels, halfDone := 0, 0
	for interrupted := true; interrupted; duels++ {
		r, brief := duel(duels), failing{left: new(atomic.Int32)}
		brief.Context, brief.cancel = context.WithCancel(ctx)
		brief.left.Store(int32(duels))
		_, err := node(s).Record(brief, r, nil)
		brief.cancel()
		interrupted = err != nil
		if len(got(s.Unsettled(ctx, "duel", 9)).must(t)) > 0 {
			halfDone++
		}
		if duels%2 == 0 {
			ok(t, node(s).SettleLeftovers(ctx))
		}
		stored := got(node(s).Record(ctx, r, nil)).must(t)

		after := rating.Update([]rating.Entry{{Rating: want[0], Place: 1}, {Rating: want[1], Side: 1, Place: 2}})
		for i, m := range stored.Members {
			equal(t, m.Rating, &board.RatingChange{Before: want[i], After: after[i]})
		}
		want = after
	}
	if halfDone == 0 {
		t.Errorf("none of %d interruptions came between storing and settling", duels)
	}
	records := holdsDuels(t, s, duels, 0)
	equal(t, []rating.Rating{records[ada].Rating, records[bo].Rating}, want)
}

func deletedAccountStaysDeleted(t *testing.T, s Store) {
	ctx := t.Context()
	addPeople(t, s)
	got(node(s).Record(ctx, duel(0), nil)).must(t)
	ok(t, s.AddResult(ctx, duel(1), nil))
	ok(t, errors.Join(race(func(racer int) error {
		if racer == racers/2 {
			return s.DeleteAccount(ctx, bo)
		}
		_, err := node(s).Record(ctx, duel(2+racer), nil)
		return err
	})...))
	got(node(s).Record(ctx, duel(-1), nil)).must(t) // as from the spool
	ok(t, s.AddResult(ctx, duel(-2), nil))          // by a node that saw the account just before
	ok(t, node(s).SettleLeftovers(ctx))

	holdsNothingOf(t, s, bo)
	got(s.Unsettled(ctx, "duel", 9)).is(t, nil)
	equal(t, got(node(s).Records(ctx, "duel", ada)).must(t)[ada].Rating.Matches, 3+racers)
}
