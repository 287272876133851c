// Package nettest plays a game online inside a test: the real server room and
// the real clients, over a bad link in memory, on a fake clock. A minute of
// play takes as long as its ticks do.
//
//	func TestOnline(t *testing.T) {
//		nettest.Run(t, nettest.Config{Game: Game{}, Players: 2, Link: "150ms,15ms,5%"}, func(t *testing.T, m *nettest.Match) {
//			m.Player(0).Hold(engine.Input{X: 127})
//			m.Player(1).UseBot()
//			m.Play(time.Minute)
//		})
//	}
package nettest

import (
	"cmp"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/internal/faketime"
	"github.com/mullion/mullion/internal/private"
	"github.com/mullion/mullion/internal/viewlink"
	"github.com/mullion/mullion/net/internal/play/netcode"
	"github.com/mullion/mullion/net/internal/play/room"
	"github.com/mullion/mullion/net/internal/play/transport"
	"github.com/mullion/mullion/net/internal/testkit/rig"
)

// Config describes a match. Only Game is required.
type Config struct {
	Game engine.Game
	// Players is the number of clients seated at the start. The default is the
	// fewest that the game and the roster need.
	Players int
	// Bots is the number of seats after theirs that the server's bots play.
	Bots int
	// Roster gives the names, teams, choices and saved data of the first seats.
	Roster []engine.Player
	// Seed decides the match, the bots and the links' faults.
	Seed uint64
	// Options and Files are as in [engine.Match].
	Options map[string]string
	Files   map[string][]byte
	// Link is each client's round trip, jitter and loss, such as "150ms,15ms,5%".
	// Any of "burst=4", "dup=25%" and "reorder=5%" may follow. Empty is perfect.
	Link string
	// InputDelayTicks, if set, replaces the game's [engine.Info.InputDelayTicks].
	InputDelayTicks *int
	// Sync is "inputs", "snapshots" or "views". The default is what a server would choose.
	Sync string
	// Debug fills in [Stats.Desync], at the cost of a snapshot for every tick.
	Debug bool
}

// Match is a match in progress. Time passes only inside its methods, which
// fail the test on any error. Use it from the goroutine that it was given to.
type Match struct {
	t   *testing.T
	rig *rig.Rig
	// clients are all who have ever joined, and players those who began in a seat.
	clients, players []*Client
	result           *Result
	// audit checks the predicted systems of a match that syncs by views.
	audit viewlink.Audit
}

// Result is how a match ended on the server.
type Result struct {
	Outcome engine.Outcome
	Ticks   int
	Hash    uint64
	// Standings has one for each player, in order of first stay, and then the bots'.
	Standings []engine.Standing
	// Replay is a file for package replay.
	Replay []byte
}

// Run starts a match, waits until every player is in control, and calls test
// inside a testing/synctest bubble. Then it calls [Match.Finish], if test has not.
// It fails the test if a player never gets in.
func Run(t *testing.T, config Config, test func(*testing.T, *Match)) {
	t.Helper()
	faketime.Test(t, func(t *testing.T) {
		m := &Match{t: t}
		m.start(config)
		test(t, m)
		m.Finish()
	})
}

func (m *Match) start(config Config) {
	roomConfig := room.Config{Debug: config.Debug}
	m.check(roomConfig.Sync.UnmarshalText([]byte(config.Sync)))
	match, err := config.prepare()
	m.check(err)
	m.rig, err = rig.New(config.Game, roomConfig, m.parseLink(config.Link), config.Seed)
	m.check(err)
	m.t.Cleanup(m.rig.Close)
	m.check(netcode.CheckInputDelay(config.InputDelayTicks))
	m.rig.InputDelayTicks = config.InputDelayTicks
	for seat := range match.Players - config.Bots {
		m.players = append(m.players, m.add(m.rig.Join(seat)))
	}
	plan := room.Plan{Match: match, Record: true, Bots: config.Bots > 0}
	if sync, _ := roomConfig.Sync.For(config.Game.Info()); sync == netcode.SyncViews { // the room has checked it
		plan.BeforeStart = func(r *engine.Runner) (err error) {
			m.audit, err = viewlink.Of(r.World()).NewAudit(r)
			return err
		}
	}
	m.check(m.rig.Room.Start(plan))
	for _, c := range m.players {
		c.awaitControl()
	}
}

func (c Config) prepare() (engine.Match, error) {
	if c.Players < 0 || c.Bots < 0 {
		return engine.Match{}, fmt.Errorf("a match cannot have %d players and %d bots", c.Players, c.Bots)
	}
	players := cmp.Or(c.Players, max(max(c.Game.Info().MinPlayers, len(c.Roster))-c.Bots, 1))
	roster := make([]engine.Player, max(min(players+c.Bots, engine.MaxPlayers), len(c.Roster)))
	copy(roster, c.Roster)
	for seat := range roster {
		roster[seat].Bot = seat >= players
	}
	return engine.Prepare(c.Game, engine.Match{Seed: c.Seed, Players: players + c.Bots, Roster: roster, Options: c.Options, Files: c.Files})
}

func (m *Match) check(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal("nettest: ", err)
	}
}

func (m *Match) parseLink(text string) transport.Link {
	m.t.Helper()
	link, err := transport.ParseLink(text)
	m.check(err)
	return link
}

// Player returns the client that began in a seat, counting from 0.
func (m *Match) Player(seat int) *Client { return m.players[seat] }

// Join adds a player in a seat that is free or a bot's, and returns once they are in control.
func (m *Match) Join(seat int) *Client {
	m.t.Helper()
	return m.JoinAs(seat, engine.Player{})
}

// JoinAs is Join for a player with a name, a team, choices or saved data.
func (m *Match) JoinAs(seat int, p engine.Player) *Client {
	m.t.Helper()
	if private.HasRoster(m.rig.Game.Info()) && seat != room.Spectator {
		// A server would quietly seat a player whom the game refuses with the defaults.
		_, err := private.Seating(m.players[0].Feed().Runner(), seat, p)
		m.check(err)
	}
	c := m.add(m.rig.JoinAs(seat, p))
	c.awaitControl()
	return c
}

// Spectate adds a client with no seat, and returns once it shows the match.
func (m *Match) Spectate() *Client {
	m.t.Helper()
	return m.Join(room.Spectator)
}

// Play lets time pass, in frames of one sixtieth of a second on every client.
func (m *Match) Play(d time.Duration) {
	m.t.Helper()
	m.check(m.rig.Play(d))
}

// Until plays until a condition holds, and returns how long that took. After
// 30 seconds it fails the test, naming what was awaited.
func (m *Match) Until(what string, holds func() bool) time.Duration {
	m.t.Helper()
	began := time.Now()
	m.check(m.rig.Until(what, holds))
	return time.Since(began)
}

// Finish ends the match if the rules have not. It fails the test, naming the
// client, unless each ends on the server's state, never had a wrong hash, and
// always showed what its inputs and commands give. Under views, each must end on its seat's view, and the
// match must pass enginetest's CheckPrediction. Later calls return the same result.
func (m *Match) Finish() Result {
	m.t.Helper()
	if m.result == nil {
		r, err := m.rig.Finish()
		for _, c := range m.clients {
			err = errors.Join(err, c.fault())
		}
		if err == nil && m.audit != nil {
			err = m.audit.Close()
		}
		m.check(err)
		m.result = &Result{Outcome: r.Outcome, Ticks: int(r.Ticks), Hash: r.Hash, Replay: r.Replay}
		for _, share := range r.Shares {
			m.result.Standings = append(m.result.Standings, share.Standing)
		}
		m.result.Standings = append(m.result.Standings, r.BotStandings...)
	}
	return *m.result
}
