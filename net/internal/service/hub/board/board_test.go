package board_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"testing"
	"time"

	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/board"
	"github.com/mullion/mullion/net/internal/service/hub/refusal"
	st "github.com/mullion/mullion/net/internal/testkit/servicetest"
)

func newBoards(t *testing.T) (*st.Fixture, *board.Service) {
	f := st.New(t)
	return f, board.New(f.Store, f.Now, slog.New(slog.DiscardHandler))
}

func result(match string, score int64, ended time.Time) board.Result {
	return board.Result{Match: board.MatchID(match), Game: "game", Ranked: true, Score: score, Ended: ended}
}

func TestPeriodsFollowTheCalendarInUTC(t *testing.T) {
	f, boards := newBoards(t)
	monday := time.Date(2026, time.March, 30, 0, 0, 0, 0, time.UTC)
	first := time.Date(2026, time.April, 1, 0, 0, 0, 0, time.UTC)
	for i, ended := range []time.Time{monday.Add(-time.Millisecond), monday, first.Add(-time.Millisecond), first} {
		st.Got(boards.Record(t.Context(), result(fmt.Sprint(i), 1, ended), nil)).Value(t)
	}
	// It is Monday already where this server stands, and still Sunday in UTC.
	f.Time = time.Date(2026, time.April, 6, 8, 0, 0, 0, time.FixedZone("east", 9*3600))
	for period, want := range map[board.Period]int{"": 4, board.AllTime: 4, board.Week: 3, board.Month: 1} {
		st.Equal(t, len(st.Got(boards.Top(t.Context(), board.Query{Game: "game", Period: period})).Value(t).Entries), want)
	}
	f.Pass(time.Hour)
	st.Equal(t, st.Got(boards.Top(t.Context(), board.Query{Game: "game", Period: board.Week})).Value(t), board.Page{})
	st.Got(boards.Top(t.Context(), board.Query{Game: "game", Period: "year"})).Refused(t, refusal.Invalid, "all, month or week")
}

func TestBoardIsPaged(t *testing.T) {
	f, boards := newBoards(t)
	for score := range int64(2 * board.EntriesPerPage) {
		st.Got(boards.Record(t.Context(), result(fmt.Sprint(score), score, f.Time), nil)).Value(t)
	}
	first := st.Got(boards.Top(t.Context(), board.Query{Game: "game"})).Value(t)
	last := st.Got(boards.Top(t.Context(), board.Query{Game: "game", Page: 1})).Value(t)
	st.Equal(t, []bool{first.More, last.More}, []bool{true, false})
	st.Equal(t, first.Entries[len(first.Entries)-1], board.Entry{Rank: 20, Result: result("20", 20, f.Time)})
	st.Equal(t, last.Entries[0], board.Entry{Rank: 21, Result: result("19", 19, f.Time)})
	for _, page := range []int{-1, board.MaxPages} {
		st.Got(boards.Top(t.Context(), board.Query{Game: "game", Page: page})).Refused(t, refusal.Invalid, "1000")
	}
}

func TestReplayComesBackInParts(t *testing.T) {
	f, boards := newBoards(t)
	ctx := t.Context()
	replay := bytes.Repeat([]byte("glass"), board.ReplayPartBytes/2)
	st.Got(boards.Record(ctx, result("m", 1, f.Time), replay)).Value(t)
	st.Got(boards.Record(ctx, result("endless", 1, f.Time), make([]byte, board.MaxReplayBytes+1))).Value(t)
	var fetched []byte
	for part := range 3 {
		data, parts, err := boards.Replay(ctx, "game", "m", part)
		st.OK(t, err)
		st.Equal(t, parts, 3)
		fetched = append(fetched, data...)
	}
	st.Equal(t, fetched, replay)

	_, _, err := boards.Replay(ctx, "game", "m", 3)
	st.Refused(t, err, refusal.Invalid, "0 to 2")
	for _, missing := range [][2]string{{"other", "m"}, {"game", "unknown"}, {"game", "endless"}} {
		_, _, err = boards.Replay(ctx, missing[0], board.MatchID(missing[1]), 0)
		st.Refused(t, err, refusal.NotFound, "no replay")
	}
	st.Equal(t, len(st.Got(boards.Top(ctx, board.Query{Game: "game"})).Value(t).Entries), 2)
}

func TestMatchCountsOnceForThoseWhoStillHaveAccounts(t *testing.T) {
	f, boards := newBoards(t)
	ctx := t.Context()
	ada, gone, guest := f.Register(t, "Ada").Player, f.Register(t, "Gone").Player, account.Player{ID: 9, Name: "Guest", Guest: true}
	st.OK(t, f.Accounts.Delete(ctx, gone, st.Password))
	r := result("m", 30, f.Time)
	r.Members = []board.Member{{Player: ada, Score: 20, Kills: 2, Achievements: []string{"first"}}, {Player: gone, Score: 10}, {Player: guest}}
	st.Got(boards.Record(ctx, r, nil)).Value(t)
	st.Got(boards.Record(ctx, r, nil)).Value(t)

	st.Equal(t, st.Got(boards.Profile(ctx, "game", "ada")).Value(t), board.Profile{
		Player:       ada,
		Statistics:   board.Statistics{Matches: 1, BestScore: 20, TotalScore: 20, Kills: 2},
		Achievements: []board.Achievement{{ID: "first", Earned: f.Time}},
	})
	st.Equal(t, st.Got(boards.Profile(ctx, "other", "ada")).Value(t), board.Profile{Player: ada})
	st.Equal(t, st.Got(boards.Top(ctx, board.Query{Game: "game"})).Value(t).Entries[0].Members,
		[]board.Member{r.Members[0], {Score: 10}, {Player: guest}})
}
