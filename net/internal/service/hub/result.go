package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/play/room"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/board"
	"github.com/mullion/mullion/net/lobby"
)

// drainLinger lets a match's last datagrams through before a draining server closes its room.
const drainLinger = 2 * time.Second

// finished takes a match's end, from the room's own goroutine.
func (r *lounge) finished(end room.Result) {
	h := r.hub
	if h.config.Match.Finished != nil {
		h.config.Match.Finished(r.id, end)
	}
	h.lock.Lock()
	defer h.lock.Unlock()
	if r.state != lobby.InGame {
		return
	}
	result := r.result(end)
	h.counts.matches.Add(1)
	h.log.Info("match ended", "room", r.id, "match", result.Match, "score", result.Score, "ticks", result.Ticks,
		"state_hash", fmt.Sprintf("%016x", end.Hash))
	r.broadcast(notice(protocol.MatchEnded, shownResult(result)))
	r.save(result, end.Replay)
	for _, m := range r.members {
		m.ready, m.wantsPause = false, false
	}
	r.wait()
	if h.draining && !r.closed {
		r.clock.set(h, drainLinger, func() { r.close(shuttingDown) })
	}
	r.publish()
}

// save tells those who are here now how the writing went, wherever they are by then.
func (r *lounge) save(result board.Result, replay []byte) {
	h := r.hub
	var audience []account.ID
	for _, m := range r.members {
		audience = append(audience, m.player.ID)
	}
	report := func(problem string) {
		frame := notice(protocol.MatchSaved, protocol.Saving{Match: string(result.Match), Problem: problem})
		for _, player := range audience {
			h.deliver(player, parcel{Frame: frame.Append(nil, 0)})
		}
	}
	if len(r.settings.Files) > 0 {
		report("A match played from a player's own file is not recorded.")
		return
	}
	err := h.config.Outbox.Submit(result, replay, func(err error) { h.locked(func() { report(savingProblem(err)) })() })
	if err != nil {
		h.log.Error("result lost", "match", result.Match, "error", err)
		report(savingProblem(err))
	}
}

func savingProblem(err error) string {
	switch {
	case err == nil:
		return ""
	case errors.Is(err, board.ErrSpooled):
		return "The leaderboards are out of reach. The result is kept, and will appear when they are back."
	}
	return "The server could not save this result."
}

func (r *lounge) result(end room.Result) board.Result {
	info, options := r.game.info, r.match.plan.Options
	result := board.Result{
		Match: r.match.id, Game: info.Name, Rules: info.Rules, Stage: options[engine.OptionStage], Difficulty: options[engine.OptionDifficulty],
		Ranked: end.Outcome.Over && !r.match.bots && len(r.settings.Files) == 0 && standard(info, options),
		Score:  end.Outcome.Score, Cleared: end.Outcome.Cleared, Ticks: int64(end.Ticks), Ended: time.Now(), ReplayBytes: len(end.Replay),
	}
	for seat, player := range r.match.players {
		if player.ID == 0 {
			continue
		}
		result.Party++
		// A player who left and came back to another seat counts once.
		if slices.ContainsFunc(result.Members, func(m board.Member) bool { return m.ID == player.ID }) {
			continue
		}
		share := end.Outcome.Seats[seat]
		m := board.Member{Player: player, Score: share.Score, Kills: int64(share.Kills), Hits: int64(share.Hits)}
		for bit, achievement := range info.Achievements {
			if share.Achievements>>bit&1 != 0 {
				m.Achievements = append(m.Achievements, achievement.Name)
			}
		}
		result.Members = append(result.Members, m)
	}
	return result
}

// standard reports whether a match is comparable with the others on its board:
// boards are kept by stage and difficulty, so all else must be at its default.
func standard(info engine.Info, options map[string]string) bool {
	for _, o := range info.Options {
		chosen := slices.IndexFunc(o.Choices, func(c engine.Choice) bool { return c.Value == options[o.Name] })
		if chosen < 0 {
			return false
		}
		usual := options[o.Name] == cmp.Or(o.Default, o.Choices[0].Value)
		ownBoard := (o.Name == engine.OptionStage || o.Name == engine.OptionDifficulty) && !o.Choices[chosen].Hidden
		if !usual && !ownBoard {
			return false
		}
	}
	return true
}

func shownResult(r board.Result) lobby.Result {
	result := lobby.Result{
		Match: string(r.Match), Stage: r.Stage, Difficulty: r.Difficulty, Party: r.Party, Ranked: r.Ranked,
		Score: r.Score, Cleared: r.Cleared, Ticks: r.Ticks, Ended: r.Ended.UTC(), HasReplay: r.ReplayBytes > 0,
	}
	for _, m := range r.Members {
		if m.ID == 0 {
			m.Name = "(deleted)"
		}
		result.Shares = append(result.Shares, lobby.Share{Player: shown(m.Player), Score: m.Score, Kills: m.Kills, Hits: m.Hits, Achievements: m.Achievements})
	}
	return result
}

func (s *session) leaderboard(ctx context.Context, q lobby.BoardQuery) (lobby.Board, error) {
	// The store would search all of its results to find that there are none.
	if info := s.game.info; !offers(info, engine.OptionStage, q.Stage) || !offers(info, engine.OptionDifficulty, q.Difficulty) || q.Party < 0 || q.Party > info.MaxPlayers {
		return lobby.Board{Entries: []lobby.Entry{}}, nil
	}
	page, err := s.hub.config.Boards.Top(ctx, board.Query{
		Game: s.game.info.Name, Period: board.Period(q.Period), Stage: q.Stage, Difficulty: q.Difficulty, Party: q.Party, Page: q.Page,
	})
	shown := lobby.Board{Entries: []lobby.Entry{}, More: page.More}
	for _, e := range page.Entries {
		entry := lobby.Entry{Rank: e.Rank, Result: shownResult(e.Result)}
		// With these a page could outgrow its frame.
		for i := range entry.Shares {
			entry.Shares[i].Achievements = nil
		}
		shown.Entries = append(shown.Entries, entry)
	}
	return shown, err
}

// offers reports whether value is empty or one of an option's choices.
func offers(info engine.Info, option, value string) bool {
	return value == "" || slices.ContainsFunc(info.Options, func(o engine.Option) bool {
		return o.Name == option && slices.ContainsFunc(o.Choices, func(c engine.Choice) bool { return c.Value == value })
	})
}

func (s *session) profile(ctx context.Context, n protocol.Named) (lobby.Profile, error) {
	p, err := s.hub.config.Boards.Profile(ctx, s.game.info.Name, n.Name)
	earned := map[string]time.Time{}
	for _, a := range p.Achievements {
		earned[a.ID] = a.Earned.UTC()
	}
	return lobby.Profile{
		Player: shown(p.Player), Matches: p.Matches, Cleared: p.Cleared, BestScore: p.BestScore, TotalScore: p.TotalScore,
		Kills: p.Kills, Hits: p.Hits, Ticks: p.Ticks, Achievements: earned,
	}, err
}

func (s *session) replay(ctx context.Context, q protocol.ReplayQuery) (protocol.ReplayPart, error) {
	data, parts, err := s.hub.config.Boards.Replay(ctx, s.game.info.Name, board.MatchID(q.Match), q.Part)
	return protocol.ReplayPart{Parts: parts, Data: data}, err
}
