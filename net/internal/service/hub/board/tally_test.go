package board_test

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/board"
	"github.com/mullion/mullion/net/internal/service/hub/refusal"
	st "github.com/mullion/mullion/net/internal/testkit/servicetest"
)

// league is the boards of one game, and its players by name.
type league struct {
	*st.Fixture
	*board.Service
	t       *testing.T
	info    engine.Info
	log     strings.Builder
	players map[string]account.Player
	matches int
}

func newLeague(t *testing.T, info engine.Info) *league {
	info.Name = "game"
	l := &league{Fixture: st.New(t), t: t, info: info, players: map[string]account.Player{}}
	l.Service = board.New(l.Store, l.Now, slog.New(slog.NewTextHandler(&l.log, nil)), info)
	return l
}

func (l *league) player(name string) account.Player {
	if _, known := l.players[name]; !known {
		a := account.Account{ID: account.ID(len(l.players) + 1), Name: account.Name{Display: name, Key: name, Shape: name}}
		st.OK(l.t, l.Store.AddAccount(l.t.Context(), a))
		l.players[name] = a.Player()
	}
	return l.players[name]
}

func (l *league) line(name string, score, laps int64, verdict engine.Verdict) board.Member {
	place := map[engine.Verdict]int{engine.Victory: 1, engine.Draw: 1, engine.Defeat: 2}[verdict]
	return board.Member{Player: l.player(name), Score: score, Stats: map[string]int64{"laps": laps, engine.StatScore: score}, Place: place, Verdict: verdict, Unsettled: true}
}

func (l *league) play(r board.Result, members ...board.Member) board.Result {
	l.t.Helper()
	l.matches++
	r.Match, r.Game, r.Ended, r.Members = board.MatchID(fmt.Sprint(l.matches)), "game", l.Time, members
	return st.Got(l.Record(l.t.Context(), r, nil)).Value(l.t)
}

func (l *league) shows(b engine.Board, q board.Query, want string) {
	l.t.Helper()
	q.Game = "game"
	leaders, more, err := l.Leaders(l.t.Context(), b, q)
	st.OK(l.t, err)
	var lines []string
	for _, leader := range leaders {
		lines = append(lines, fmt.Sprintf("%d %s %d", leader.Rank, leader.Player.Name, leader.Value))
	}
	if more {
		lines = append(lines, "more")
	}
	st.Equal(l.t, strings.Join(lines, ", "), want)
}

var (
	ranked  = board.Result{Ranked: true}
	byScore = engine.Board{By: engine.ByHighest, Stat: engine.StatScore}
	byWins  = engine.Board{By: engine.ByWins}
)

func byLaps(by engine.Measure) engine.Board { return engine.Board{By: by, Stat: "laps"} }

func TestEachMeasureRanksPlayers(t *testing.T) {
	l := newLeague(t, engine.Info{Places: engine.PlacesByScore, Boards: []engine.Board{
		byScore, byWins, byWins, byLaps(engine.ByTotal), byLaps(engine.ByHighest), byLaps(engine.ByLowest),
	}})
	guest := board.Member{Player: account.Player{ID: 99, Name: "Guest", Guest: true}, Score: 99, Place: 1, Verdict: engine.Victory}
	l.play(ranked, l.line("Ada", 10, 5, engine.Victory), l.line("Bo", 0, 0, engine.Defeat))
	l.shows(byScore, board.Query{}, "1 Ada 10, 2 Bo 0")
	l.Pass(40 * 24 * time.Hour)
	l.play(ranked, l.line("Ada", 3, 4, engine.Draw), l.line("Cy", 3, 7, engine.Draw))
	l.play(ranked, guest, l.line("Cy", 1, 2, engine.Defeat))
	l.play(board.Result{}, l.line("Bo", 50, 1, engine.Victory))

	l.shows(byScore, board.Query{}, "1 Ada 10, 2 Cy 3, 3 Bo 0")
	l.shows(byScore, board.Query{Period: board.Month}, "1 Ada 3, 1 Cy 3")
	l.shows(byWins, board.Query{Period: board.AllTime}, "1 Ada 1")
	l.shows(byWins, board.Query{Period: board.Week}, "")
	l.shows(byLaps(engine.ByTotal), board.Query{}, "1 Ada 9, 1 Cy 9")
	l.shows(byLaps(engine.ByHighest), board.Query{}, "1 Cy 7, 2 Ada 5, 3 Bo 0")
	l.shows(byLaps(engine.ByLowest), board.Query{}, "1 Cy 2, 2 Ada 4")
	st.OK(t, l.Store.DeleteAccount(t.Context(), l.player("Ada").ID))
	l.shows(byScore, board.Query{}, "1 Cy 3, 2 Bo 0")
}

func TestWithoutPlacesAWinIsAMatchCleared(t *testing.T) {
	l := newLeague(t, engine.Info{Boards: []engine.Board{byWins}})
	leaver := l.line("Bo", 0, 0, engine.NoVerdict)
	leaver.LeftEarly = true
	l.play(board.Result{Ranked: true, Cleared: true}, l.line("Ada", 0, 0, engine.NoVerdict), leaver)
	l.play(ranked, l.line("Ada", 0, 0, engine.NoVerdict))
	l.shows(byWins, board.Query{}, "1 Ada 1")
}

func TestATieSharesItsRankAcrossPages(t *testing.T) {
	l := newLeague(t, engine.Info{Places: engine.PlacesByScore, Boards: []engine.Board{byScore}})
	var members []board.Member
	var first []string
	for i := 1; i <= 23; i++ {
		rank := i
		if i >= 19 && i <= 22 {
			rank = 19
		}
		members = append(members, l.line(fmt.Sprint("P", i), int64(-rank), 0, engine.Defeat))
		first = append(first, fmt.Sprintf("%d P%d %d", rank, i, -rank))
	}
	l.play(ranked, members...)
	l.shows(byScore, board.Query{}, strings.Join(first[:board.EntriesPerPage], ", ")+", more")
	l.shows(byScore, board.Query{Page: 1}, "19 P21 -19, 19 P22 -19, 23 P23 -23")
	l.shows(byScore, board.Query{Page: 2}, "")
	_, _, err := l.Leaders(t.Context(), byScore, board.Query{Page: board.MaxPages})
	st.Refused(t, err, refusal.Invalid, "1000")
}

func option(name string, ranking engine.Ranking) engine.Option {
	return engine.Option{Name: name, Ranking: ranking, Choices: []engine.Choice{{Value: "usual"}, {Value: "a&b=c"}, {Value: "secret", Hidden: true}}}
}

func TestOptionsSplitOrUnrank(t *testing.T) {
	const other = "a&b=c"
	info := engine.Info{Places: engine.PlacesByScore, Boards: []engine.Board{byWins}, Options: []engine.Option{
		option(engine.OptionStage, engine.DefaultRanking), option(engine.OptionDifficulty, engine.Unranks), option("speed", engine.DefaultRanking),
		option("mode", engine.SplitsBoards), option("map", engine.SplitsBoards), option("music", engine.KeepsRank),
	}}
	with := func(changes ...string) map[string]string {
		options := map[string]string{}
		for _, o := range info.Options {
			options[o.Name] = "usual"
		}
		for _, name := range changes {
			options[name] = other
		}
		return options
	}
	for name, want := range map[string]bool{"stage": true, "difficulty": false, "speed": false, "mode": true, "music": true} {
		options := with(name)
		st.Equal(t, board.Comparable(info, options), want)
		options[name] = "secret"
		st.Equal(t, board.Comparable(info, options), false)
	}

	l := newLeague(t, info)
	for _, options := range []map[string]string{with("music"), with("mode"), with("mode", "map"), with("mode", "stage")} {
		l.play(board.Result{Ranked: true, Stage: options["stage"], Variant: board.Variant(info, options)}, l.line("Ada", 0, 0, engine.Victory))
	}
	for _, c := range []struct {
		query board.Query
		want  int
	}{
		{board.Query{}, 4},
		{board.Query{Options: map[string]string{"mode": "usual"}}, 1},
		{board.Query{Options: map[string]string{"mode": other}}, 3},
		{board.Query{Options: map[string]string{"mode": other, "map": "usual"}}, 2},
		{board.Query{Options: map[string]string{"map": "usual"}, Stage: other}, 1},
	} {
		l.shows(byWins, c.query, fmt.Sprint("1 Ada ", c.want))
		c.query.Game = "game"
		st.Equal(t, len(st.Got(l.Top(t.Context(), c.query)).Value(t).Entries), c.want)
	}

	st.OK(t, board.Check(info))
	info.Options = append(info.Options, option("weather", engine.SplitsBoards))
	st.Fails(t, board.Check(info), "4 of Info.Options split boards, over the limit of 3")
}
