package hub

import (
	"cmp"
	"log/slog"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/play/netcode"
	"github.com/mullion/mullion/net/internal/play/room"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/board"
	"github.com/mullion/mullion/net/internal/service/hub/peers"
	"github.com/mullion/mullion/net/internal/service/hub/social"
)

// Config is what a [Hub] is made from. Limits, Match, Handlers and Hooks are optional.
type Config struct {
	Games    []engine.Game
	Accounts *account.Service
	Social   *social.Service
	Boards   *board.Service
	Outbox   *board.Outbox
	Rooms    *room.Server
	Peers    peers.Network
	// Address is where other nodes send clients who should come here.
	Address string
	// Web is the URL of this node's page for browsers, if it has one.
	Web      string
	Now      func() time.Time
	Logger   *slog.Logger
	Limits   Limits
	Match    MatchConfig
	Handlers []Handler
	Hooks    Hooks
}

// Limits are those that an operator can change. A zero field takes its default.
type Limits struct {
	Players, Rooms int
	// LoginBurst and LoginRate, a second, are for each address.
	LoginBurst int
	LoginRate  float64
	// RequestRate and ChatRate, a second, are for each connection.
	RequestRate, ChatRate float64
	// IdleRoom is how long a room may wait with no request from a member.
	IdleRoom time.Duration
}

// DefaultLimits returns the limits of a server with no settings.
func DefaultLimits() Limits {
	return Limits{Players: 20000, Rooms: 2000, LoginBurst: 40, LoginRate: 1, RequestRate: 50, ChatRate: 2, IdleRoom: 30 * time.Minute}
}

func (l Limits) orDefaults() Limits {
	d := DefaultLimits()
	return Limits{
		cmp.Or(l.Players, d.Players), cmp.Or(l.Rooms, d.Rooms), cmp.Or(l.LoginBurst, d.LoginBurst), cmp.Or(l.LoginRate, d.LoginRate),
		cmp.Or(l.RequestRate, d.RequestRate), cmp.Or(l.ChatRate, d.ChatRate), cmp.Or(l.IdleRoom, d.IdleRoom),
	}
}

// MatchConfig says how matches are run. The zero value suits a real server.
type MatchConfig struct {
	Sync netcode.Sync
	// Debug lets clients name what differs after a wrong hash.
	Debug bool
	// Seed, if set, chooses each match's seed. The default is random.
	Seed func() uint64
	// MaxTicks ends a match. The default is four hours' worth.
	MaxTicks uint32
	// SkipCountdown starts matches at once.
	SkipCountdown bool
	// RecordAll also records matches on a player's own stage.
	RecordAll bool
	// Finished, if set, hears of each match's end, with no lock held.
	Finished func(roomID string, result room.Result)
}
