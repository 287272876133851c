package hub

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/service/hub/board"
	"github.com/mullion/mullion/net/internal/service/hub/presence"
	"github.com/mullion/mullion/net/lobby"
)

func leaderboard(ctx context.Context, c *client, q lobby.BoardQuery) (lobby.Board, error) {
	// The store would search all of its results to find that there are none.
	if info := c.game.info; !offers(info, engine.OptionStage, q.Stage) || !offers(info, engine.OptionDifficulty, q.Difficulty) || q.Party < 0 || q.Party > info.MaxPlayers {
		return lobby.Board{Entries: []lobby.Entry{}}, nil
	}
	page, err := c.hub.config.Boards.Top(ctx, board.Query{
		Game: c.game.info.Name, Period: board.Period(q.Period), Stage: q.Stage, Difficulty: q.Difficulty, Party: q.Party, Page: q.Page,
	})
	shown := lobby.Board{Entries: []lobby.Entry{}, More: page.More}
	for _, e := range page.Entries {
		entry := lobby.Entry{Rank: e.Rank, Result: shownResult(e.Result)}
		entry.Shares = bestShares(entry.Shares)
		shown.Entries = append(shown.Entries, entry)
	}
	return shown, err
}

// maxSharesOnABoard, with achievements left out, lets a page fit its frame.
const maxSharesOnABoard = 8

func bestShares(shares []lobby.Share) []lobby.Share {
	shares = withoutAchievements(shares, 0)
	if len(shares) > maxSharesOnABoard {
		slices.SortStableFunc(shares, func(a, b lobby.Share) int { return cmp.Compare(b.Score, a.Score) })
	}
	return shares[:min(len(shares), maxSharesOnABoard)]
}

// offers reports whether value is empty or one of an option's choices.
func offers(info engine.Info, option, value string) bool {
	return value == "" || slices.ContainsFunc(info.Options, func(o engine.Option) bool {
		return o.Name == option && slices.ContainsFunc(o.Choices, func(c engine.Choice) bool { return c.Value == value })
	})
}

func profile(ctx context.Context, c *client, n protocol.Named) (lobby.Profile, error) {
	p, err := c.hub.config.Boards.Profile(ctx, c.game.info.Name, n.Name)
	earned := map[string]time.Time{}
	for _, a := range p.Achievements {
		earned[a.ID] = a.Earned.UTC()
	}
	return lobby.Profile{
		Player: presence.Shown(p.Player), Matches: p.Matches, Cleared: p.Cleared, BestScore: p.BestScore, TotalScore: p.TotalScore,
		Kills: p.Kills, Hits: p.Hits, Ticks: p.Ticks, Achievements: earned,
	}, err
}

func replayPart(ctx context.Context, c *client, q protocol.ReplayQuery) (protocol.ReplayPart, error) {
	data, parts, err := c.hub.config.Boards.Replay(ctx, c.game.info.Name, board.MatchID(q.Match), q.Part)
	return protocol.ReplayPart{Parts: parts, Data: data}, err
}
