package storetest

import (
	"errors"
	"strings"
	"testing"

	"github.com/mullion/mullion/net/internal/service/hub/board"
)

func matchIsRecordedOnce(t *testing.T, s Store) {
	ctx := t.Context()
	addPeople(t, s)
	r, replay := sampleResult(), sampleReplay()
	ok(t, errors.Join(race(func(int) error { return s.AddResult(ctx, r, replay) })...))
	rewritten := sampleResult()
	rewritten.Score++
	ok(t, s.AddResult(ctx, rewritten, [][]byte{{7}, {8}, {9}}))

	got(s.Top(ctx, board.Filter{Game: r.Game}, 0, 9)).is(t, []board.Result{r})
	equal(t, got(s.Statistics(ctx, r.Game, ada)).must(t).Matches, 1)
	got(s.ReplayPart(ctx, r.Match, 0)).is(t, replay[0])
	got(s.ReplayPart(ctx, r.Match, 1)).is(t, replay[1])
	got(s.ReplayPart(ctx, r.Match, 2)).isMissing(t)
	got(s.ReplayPart(ctx, "unknown", 0)).isMissing(t)
}

func boardsFilterAndOrder(t *testing.T, s Store) {
	for _, r := range []board.Result{
		{Match: "e", Game: "game", Stage: "1", Difficulty: "easy", Party: 1, Ranked: true, Score: -5, Ended: at(9).AddDate(0, 0, 7)},
		{Match: "d", Game: "game", Stage: "1", Difficulty: "hard", Party: 2, Ranked: true, Score: 50, Ended: at(5)},
		{Match: "c", Game: "game", Stage: "2", Difficulty: "hard", Party: 2, Ranked: true, Score: 50, Ended: at(5)},
		{Match: "z", Game: "game", Stage: "1", Difficulty: "hard", Party: 1, Ranked: true, Score: 50, Ended: at(4)},
		{Match: "a", Game: "game", Stage: "1", Difficulty: "hard", Party: 2, Ranked: true, Score: 1 << 60, Ended: at(1).AddDate(0, -1, 0)},
		{Match: "u", Game: "game", Stage: "1", Difficulty: "hard", Party: 2, Score: 999, Ended: at(5)},
		{Match: "o", Game: "other", Stage: "1", Difficulty: "hard", Party: 2, Ranked: true, Score: 999, Ended: at(5)},
	} {
		ok(t, s.AddResult(t.Context(), r, nil))
	}
	for _, c := range []struct {
		filter        board.Filter
		offset, limit int
		want          string
	}{
		{board.Filter{Game: "game"}, 0, 9, "azcde"},
		{board.Filter{Game: "game"}, 2, 2, "cd"},
		{board.Filter{Game: "game"}, 5, 9, ""},
		{board.Filter{Game: "other"}, 0, 9, "o"},
		{board.Filter{}, 0, 9, ""},
		{board.Filter{Game: "game", Stage: "1"}, 0, 9, "azde"},
		{board.Filter{Game: "game", Difficulty: "easy"}, 0, 9, "e"},
		{board.Filter{Game: "game", Party: 2}, 0, 9, "acd"},
		{board.Filter{Game: "game", Week: board.Week.Start(at(0))}, 0, 9, "zcd"},
		{board.Filter{Game: "game", Month: board.Month.Start(at(0))}, 0, 9, "zcde"},
		{board.Filter{Game: "game", Stage: "1", Difficulty: "hard", Party: 2, Week: board.Week.Start(at(0))}, 0, 9, "d"},
	} {
		var order strings.Builder
		for _, r := range got(s.Top(t.Context(), c.filter, c.offset, c.limit)).must(t) {
			order.WriteString(string(r.Match))
		}
		if order.String() != c.want {
			t.Errorf("%+v: got %q", c, order.String())
		}
	}
}

func statisticsAndAchievements(t *testing.T, s Store) {
	ctx := t.Context()
	addPeople(t, s)
	got(s.Statistics(ctx, "game", ada)).is(t, board.Statistics{})
	got(s.Achievements(ctx, "game", ada)).is(t, nil)

	earlier := board.Result{Match: "earlier", Game: "game", Ticks: 400, Ended: at(2), Members: []board.Member{
		{Player: person(cy).Player(), Score: 1, Kills: 1, Achievements: []string{"others"}},
		{Player: person(ada).Player(), Score: 900, Kills: 5, Hits: 3, Achievements: []string{"unhurt"}},
	}}
	elsewhere := earlier
	elsewhere.Match, elsewhere.Game, elsewhere.Ended = "elsewhere", "other", at(1)
	ok(t, s.AddResult(ctx, sampleResult(), sampleReplay()))
	ok(t, s.AddResult(ctx, earlier, nil))
	ok(t, s.AddResult(ctx, elsewhere, nil))

	got(s.Statistics(ctx, "game", ada)).is(t, board.Statistics{Matches: 2, Cleared: 1, BestScore: 900, TotalScore: 1600, Kills: 35, Hits: 4, Ticks: 4000})
	got(s.Achievements(ctx, "game", ada)).is(t, []board.Achievement{{ID: "first", Earned: at(6)}, {ID: "unhurt", Earned: at(2)}})
	got(s.Achievements(ctx, "game", bo)).is(t, nil)

	ok(t, s.AddResult(ctx, board.Result{Match: "came and went", Game: "third", Cleared: true, Ticks: 500, Ended: at(3), Members: []board.Member{
		{Player: person(ada).Player(), MissedTicks: 400, LeftEarly: true},
		{Player: person(bo).Player(), MissedTicks: 150},
	}}, nil))
	got(s.Statistics(ctx, "third", ada)).is(t, board.Statistics{Matches: 1, Ticks: 100})
	got(s.Statistics(ctx, "third", bo)).is(t, board.Statistics{Matches: 1, Cleared: 1, Ticks: 350})
}
