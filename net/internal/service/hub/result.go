package hub

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/control/wire"
	"github.com/mullion/mullion/net/internal/play/room"
	"github.com/mullion/mullion/net/internal/service/hub/board"
	"github.com/mullion/mullion/net/internal/service/hub/connection"
	"github.com/mullion/mullion/net/internal/service/hub/lobbyroom"
	"github.com/mullion/mullion/net/internal/service/hub/presence"
	"github.com/mullion/mullion/net/lobby"
)

// finished takes a match's end, from the room's play.
func (r *openRoom) finished(end room.Result) {
	h := r.hub
	if h.config.Match.Finished != nil {
		h.config.Match.Finished(r.ID, end)
	}
	h.lock()
	defer h.unlock()
	if r.state.State() != lobby.InGame {
		return
	}
	result := r.result(end)
	h.counts.matches.Add(1)
	h.log.Info("match ended", "room", r.ID, "match", result.Match, "score", result.Score, "ticks", result.Ticks,
		"state_hash", fmt.Sprintf("%016x", end.Hash))
	r.last = &endedMatch{result: shownResult(result)}
	r.last.result.ReplayProblem = replayProblem(end.ReplayErr)
	for _, player := range r.state.Connected() {
		r.last.tell(h.clients[player])
	}
	r.save(result, end.Replay)
	r.happen(lobbyroom.MatchEnded{})
}

// endedMatch is what members are told of a match's end.
type endedMatch struct {
	result lobby.Result
	// saving is nil until the result has been written, or has failed to be.
	saving *protocol.Saving
}

// tell gives a player only their own achievements if all would outgrow a frame.
func (m *endedMatch) tell(c *client) {
	if frame, err := wire.Encode(uint16(protocol.MatchEnded), m.result); err == nil {
		c.conn.Send(frame)
	} else {
		own := m.result
		own.Shares = withoutAchievements(own.Shares, lobby.PlayerID(c.player.ID))
		tell(c, protocol.MatchEnded, own)
	}
	if m.saving != nil {
		tell(c, protocol.MatchSaved, *m.saving)
	}
}

func withoutAchievements(shares []lobby.Share, except lobby.PlayerID) []lobby.Share {
	shares = slices.Clone(shares)
	for i := range shares {
		if except == 0 || shares[i].ID != except {
			shares[i].Achievements = nil
		}
	}
	return shares
}

func replayProblem(err error) string {
	switch {
	case err == nil:
		return ""
	case errors.Is(err, room.ErrReplayTooLong):
		return fmt.Sprintf("There is no replay: it grew past the server's limit of %d MiB.", board.MaxReplayBytes>>20)
	}
	return "There is no replay: the server could not record this match."
}

// save tells those who are members now how the writing went, wherever they are by then.
func (r *openRoom) save(result board.Result, replay []byte) {
	h, ended, audience := r.hub, r.last, r.state.Listed().Members
	report := func(problem string) {
		ended.saving = &protocol.Saving{Match: string(result.Match), Problem: problem}
		frame := connection.Notice(protocol.MatchSaved, *ended.saving)
		for _, player := range audience {
			h.deliver(player, parcel{Frame: frame.Append(nil, 0)})
		}
	}
	switch {
	case r.next.custom:
		report("A match played from a player's own file is not recorded.")
	case len(result.Members) == 0:
		report("A match in which no one played is not recorded.")
	default:
		err := h.config.Outbox.Submit(result, replay, func(err error) { h.locked(func() { report(savingProblem(err)) }) })
		if err != nil {
			h.log.Error("result lost", "match", result.Match, "error", err)
			report(savingProblem(err))
		}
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

func (r *openRoom) result(end room.Result) board.Result {
	info, options := r.game.info, r.next.options
	result := board.Result{
		Match: r.next.id, Game: info.Name, Rules: info.Rules, Stage: options[engine.OptionStage], Difficulty: options[engine.OptionDifficulty],
		Party: end.Party, Ranked: end.Outcome.Over && !end.Bots && !r.next.custom && standard(info, options),
		Score: end.Outcome.Score, Cleared: end.Outcome.Cleared, Ticks: int64(end.Ticks), Ended: r.hub.config.Now(), ReplayBytes: len(end.Replay),
	}
	for _, share := range end.Shares {
		m := board.Member{
			Player: r.state.PlayerOf(share.Member), Score: share.Score, Kills: int64(share.Kills), Hits: int64(share.Hits),
			MissedTicks: int64(end.Ticks - share.Ticks), LeftEarly: share.Left,
		}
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
		Shares: []lobby.Share{},
	}
	for _, m := range r.Members {
		if m.ID == 0 {
			m.Name = "(deleted)"
		}
		result.Shares = append(result.Shares, lobby.Share{
			Player: presence.Shown(m.Player), Score: m.Score, Kills: m.Kills, Hits: m.Hits, Achievements: m.Achievements,
			Ticks: r.Ticks - m.MissedTicks, Left: m.LeftEarly,
		})
	}
	return result
}
