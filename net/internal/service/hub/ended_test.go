package hub

import (
	"context"
	"fmt"
	"log/slog"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/internal/faketime"
	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/control/wire"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/board"
	"github.com/mullion/mullion/net/internal/service/hub/lobbyroom"
	st "github.com/mullion/mullion/net/internal/testkit/servicetest"
	"github.com/mullion/mullion/net/lobby"
)

// largestResult has every field at its longest, and compresses as badly as it can.
func largestResult() lobby.Result {
	random := rand.New(rand.NewPCG(1, 2))
	long := func() int64 { return math.MinInt64 + random.Int64N(1e18) }
	share := func() lobby.Share {
		s := lobby.Share{
			Player: lobby.Player{ID: lobby.PlayerID(-(long() + 1)), Guest: true}, Score: long(), Kills: math.MinInt32, Hits: math.MinInt32,
			Ticks: math.MaxUint32, Left: true, Seat: 127, Team: strings.Repeat("t", 24), Place: 200, Verdict: engine.Victory, Stats: map[string]int64{},
		}
		for range account.MaxNameCharacters {
			s.Name += string(0x20000 + random.Int32N(0xa000))
		}
		for i := range 8 {
			s.Stats[fmt.Sprintf("%024d", i)] = long()
		}
		for i := range 64 {
			s.Achievements = append(s.Achievements, fmt.Sprintf("%064d", i))
		}
		return s
	}
	r := lobby.Result{
		Match: strings.Repeat("M", 26), Stage: strings.Repeat("s", 200), Difficulty: strings.Repeat("d", 200), Party: 128, Rated: true,
		Score: long(), Ticks: math.MaxUint32, Ended: time.Unix(2e9, 999999999).UTC(),
	}
	for range lobbyroom.MaxPlayersInAMatch {
		r.Shares = append(r.Shares, share())
	}
	for range engine.MaxPlayers {
		r.Bots = append(r.Bots, share())
	}
	return r
}

func TestTheLargestResultFitsItsFramesAndAConnectionsQueue(t *testing.T) {
	const connectionsQueue = 256 << 10
	r := largestResult()
	last := st.Got(wire.Encode(uint16(protocol.MatchEnded), brief(r, r.Shares[7].ID))).Value(t)
	bytes, standings := last.Len(), 0
	for _, packed := range newEndedMatch(r).frames {
		frame := st.Got(wire.Read(strings.NewReader(string(packed.Append(nil, 0))), wire.MaxPayloadBytes)).Value(t)
		more := st.Got(wire.Decode[protocol.Standings](frame.Body)).Value(t)
		st.Equal(t, more.First, standings)
		bytes, standings = bytes+packed.Len(), standings+len(more.Shares)
	}
	st.Equal(t, standings, len(r.Shares)+len(r.Bots))
	// The room's next state and the news of saving follow at once.
	if bytes > connectionsQueue-wire.MaxPayloadBytes {
		t.Errorf("the result takes %d bytes", bytes)
	}
}

func TestTheLargestPageOfABoardFitsAFrame(t *testing.T) {
	r := largestResult()
	r.Shares, r.Bots = bestShares(r.Shares), nil
	var page lobby.Board
	for range board.EntriesPerPage {
		page.Entries = append(page.Entries, lobby.Entry{Rank: 1000, Result: r})
	}
	st.Got(wire.Encode(protocol.Reply, page)).Value(t)
}

func TestHooksThatHangAreBoundedAndDoNotKeepTheServerOpen(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		var log strings.Builder
		q, release, calls := newHookQueue(slog.New(slog.NewTextHandler(&log, nil))), make(chan struct{}), 0
		q.add("first", func(context.Context) { <-release })
		synctest.Wait()
		for range maxQueuedHooks + 2 {
			q.add("next", func(context.Context) { calls++ })
		}
		close(release)
		synctest.Wait()
		st.Equal(t, []int{calls, strings.Count(log.String(), "calls dropped")}, []int{maxQueuedHooks, 1})

		q.add("last", func(ctx context.Context) { <-ctx.Done() })
		q.add("never", func(context.Context) { calls++ })
		began := time.Now()
		q.close()
		synctest.Wait()
		st.Equal(t, time.Since(began), lastHooksTimeout)
		st.Equal(t, calls, maxQueuedHooks)
	})
}
