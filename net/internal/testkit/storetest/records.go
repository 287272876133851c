package storetest

import (
	"errors"
	"testing"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/board"
	"github.com/mullion/mullion/net/internal/service/hub/rating"
	"github.com/mullion/mullion/net/internal/service/store"
)

func oneWriterOfARevisionWins(t *testing.T, s Store) {
	ctx := t.Context()
	addPeople(t, s)
	got(s.Records(ctx, "game", nil)).is(t, nil)
	for revision := range int64(2) {
		var want []board.Record
		record := func(racer int) board.Record {
			return board.Record{Game: "game", Player: cy, Revision: revision, Saved: []byte{0xff, 0, byte(racer)}, Rating: rating.New()}
		}
		for racer, err := range race(func(racer int) error { return s.PutRecord(ctx, record(racer)) }) {
			if err != nil {
				fails(t, err, board.ErrStale)
				continue
			}
			want = append(want, record(racer))
			want[0].Revision++
		}
		got(s.Records(ctx, "game", []account.ID{ada, cy})).is(t, want)
	}
	got(s.Records(ctx, "other", []account.ID{cy})).is(t, nil)
	fails(t, s.PutRecord(ctx, board.Record{Game: "game", Player: 99}), account.ErrNotFound)
	got(s.Records(ctx, "game", []account.ID{99})).is(t, nil)
}

func creditsChangeTallies(t *testing.T, s Store) {
	ctx := t.Context()
	addPeople(t, s)
	credit := func(player account.ID, revision, value int64) {
		settlement := board.Settlement{Record: board.Record{Game: "game", Player: player, Revision: revision}}
		for _, how := range []board.Operation{board.Add, board.Raise, board.Replace} {
			settlement.Credits = append(settlement.Credits, board.Credit{Board: string(how), How: how, Value: value})
		}
		ok(t, s.Settle(ctx, "match", []board.Settlement{settlement}))
	}
	credit(ada, 0, -3)
	credit(ada, 1, -5)
	credit(ada, 1, 100) // stale
	for revision := range int64(3) {
		credit(bo, revision, -board.MaxTally)
		credit(cy, revision, board.MaxTally)
	}
	for name, adas := range map[string]int64{"add": -8, "raise": -3, "replace": -5} {
		want := []board.Tally{{Player: cy, Value: board.MaxTally}, {Player: ada, Value: adas}, {Player: bo, Value: -board.MaxTally}}
		for i := range want {
			want[i].Game, want[i].Board = "game", name
		}
		got(s.Tallies(ctx, "game", name, 9)).is(t, want)
		got(s.Tallies(ctx, "game", name, 2)).is(t, want[:2])
		got(s.Tallies(ctx, "other", name, 9)).is(t, nil)
	}
}

func verdictsAndStatsAreSummed(t *testing.T, s Store) {
	ctx := t.Context()
	addPeople(t, s)
	got(s.StatTotals(ctx, "game", ada)).is(t, nil)
	for match, m := range map[board.MatchID]board.Member{
		"won":    {Place: 1, Verdict: engine.Victory, Stats: map[string]int64{"laps": 1 << 60, "älter": -2}},
		"drawn":  {Place: 1, Verdict: engine.Draw, Stats: map[string]int64{"laps": 1}},
		"lost":   {Place: 2, Verdict: engine.Defeat},
		"left":   {Place: 2, Verdict: engine.Defeat, LeftEarly: true},
		"undone": {Place: 1},
	} {
		m.Player = person(ada).Player()
		other := board.Member{Player: person(bo).Player(), Place: 1, Verdict: engine.Victory, Stats: map[string]int64{"laps": 7}}
		ok(t, s.AddResult(ctx, board.Result{Match: match, Game: "game", Cleared: true, Members: []board.Member{m, other}}, nil))
	}
	got(s.Statistics(ctx, "game", ada)).is(t, board.Statistics{Matches: 5, Cleared: 1, Wins: 1, Draws: 1, Losses: 2})
	got(s.StatTotals(ctx, "game", ada)).is(t, map[string]int64{"laps": 1<<60 + 1, "älter": -2})
	got(s.StatTotals(ctx, "other", ada)).is(t, nil)
}

func variantsSplitBoards(t *testing.T, s Store) {
	for i, variant := range []string{"", "mode=flags", "map=b&mode=flags", "map=b"} {
		r := board.Result{Match: board.MatchID(rune('a' + i)), Game: "game", Variant: variant, Ranked: true, Score: int64(i)}
		ok(t, s.AddResult(t.Context(), r, nil))
	}
	for want, variants := range map[string][]string{"dcba": nil, "a": {""}, "cb": {"mode=flags", "map=b&mode=flags"}, "": {}} {
		order := ""
		for _, r := range got(s.Top(t.Context(), board.Filter{Game: "game", Variants: variants}, 0, 9)).must(t) {
			order += string(r.Match)
		}
		equal(t, order, want)
	}
}

// holdsNothingOf checks the kinds of record that matches leave.
func holdsNothingOf(t *testing.T, s Store, player account.ID) {
	t.Helper()
	ok(t, s.Export(t.Context(), func(r store.Record) error {
		if r.Player != nil && r.Player.Player == player || r.Tally != nil && r.Tally.Player == player {
			return errors.New("a record or a tally is left")
		}
		if r.Result != nil {
			for _, m := range r.Result.Members {
				if m.ID == player || m.ID == 0 && (m.Name != "" || m.Rating != nil || m.Unsettled || m.Played != nil) {
					return errors.New("a member of a result is left")
				}
			}
		}
		return nil
	}))
}
