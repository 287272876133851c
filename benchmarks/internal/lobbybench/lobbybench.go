// Package lobbybench measures the lobby: real clients over TLS on loopback,
// against the real server program.
package lobbybench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/mullion/mullion/benchmarks/internal/measure"
	"github.com/mullion/mullion/games/bumpers"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/lobby"
)

const (
	idleConnections = 5000
	openRooms       = 500
	targetKilobytes = 60
	loginsAtOnce    = 8
	// changesToFallBehind are more than the server sends as changes.
	changesToFallBehind = 257
	// idleTime has every connection answer a probe before memory is read.
	idleTime = 3 * time.Second
)

// Run measures the suite.
func Run(report func(measure.Row)) error {
	dir, err := os.MkdirTemp("", "lobbybench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	s, err := startServer(dir)
	if err != nil {
		return err
	}
	defer s.stop()
	crowd := make([]*client.Client, idleConnections)
	defer func() { hangUp(crowd) }()
	if err := measureIdle(s, crowd, report); err != nil {
		return err
	}
	hangUp(crowd[openRooms+2:])
	return measureList(crowd[:openRooms], crowd[openRooms], crowd[openRooms+1], report)
}

func hangUp(clients []*client.Client) {
	for _, c := range clients {
		if c != nil {
			c.Close()
		}
	}
}

// trusting accepts the certificate of the server that was just started.
type trusting struct{}

func (trusting) Pin(string) (string, error)  { return "", nil }
func (trusting) SetPin(string, string) error { return nil }

func logIn(address string, crowd []*client.Client) error {
	var workers sync.WaitGroup
	var failures [loginsAtOnce]error
	for w := range loginsAtOnce {
		workers.Go(func() {
			for i := w; i < len(crowd) && failures[w] == nil; i += loginsAtOnce {
				crowd[i], failures[w] = client.New(client.Config{Game: bumpers.Game{}, Address: address, Pins: trusting{}})
				if failures[w] == nil {
					_, failures[w] = crowd[i].Guest(context.Background(), fmt.Sprint("Player ", i)).Wait()
				}
			}
		})
	}
	workers.Wait()
	return cmp.Or(failures[:]...)
}

func measureIdle(s *server, crowd []*client.Client, report func(measure.Row)) error {
	const resident = "process_resident_memory_bytes"
	before, err := s.metric(resident)
	if err != nil {
		return err
	}
	if err := logIn(s.Listening, crowd); err != nil {
		return err
	}
	time.Sleep(idleTime)
	after, memoryErr := s.metric(resident)
	players, playersErr := s.metric("mullion_players")
	if err := errors.Join(memoryErr, playersErr); err != nil {
		return err
	}
	if int(players) != len(crowd) {
		return fmt.Errorf("%v of %d players stayed connected", players, len(crowd))
	}
	report(measure.Row{Name: "idle_connection", N: len(crowd), Value: (after - before) / players / 1000, Baseline: targetKilobytes, Unit: "kB", Against: "the target"})
	return nil
}

func measureList(hosts []*client.Client, reader, other *client.Client, report func(measure.Row)) error {
	ctx := context.Background()
	kinds := []string{"%s's room", "Friday night with %s", "%s: beginners welcome", "Hard mode, ask %s"}
	for i, host := range hosts {
		name := fmt.Sprintf(kinds[i%len(kinds)], host.Player().Name)
		if _, err := host.CreateRoom(ctx, lobby.RoomSettings{Name: name, MaxPlayers: 2 + i%7}).Wait(); err != nil {
			return err
		}
	}
	var failure error
	list := func(c *client.Client) {
		if rooms, err := c.Rooms(ctx).Wait(); err != nil || len(rooms) != len(hosts) {
			failure = cmp.Or(err, fmt.Errorf("the list has %d rooms", len(rooms)))
		}
	}
	ping := func() {
		_, err := reader.Ping(ctx).Wait()
		failure = cmp.Or(failure, err)
	}
	spectating := false
	change := func() {
		spectating = !spectating
		_, err := hosts[0].SetSpectating(ctx, spectating).Wait()
		failure = cmp.Or(failure, err)
	}
	fallBehind := func() {
		for range changesToFallBehind {
			change()
		}
	}
	row := func(name string, between func()) measure.Case {
		work := func(run func()) func(int) measure.Work {
			return func(int) measure.Work {
				return measure.Work{Run: run, Reset: between, Check: func(int) error { return failure }}
			}
		}
		return measure.Case{
			Name: name, N: len(hosts), Unit: measure.Unit{Name: "us", Nanoseconds: 1000}, Against: "a ping's round trip",
			Ours: work(func() { list(reader) }), Baseline: work(ping),
		}
	}
	return measure.Run([]measure.Case{
		// All rooms cross the wire.
		row("room_list", func() { fallBehind(); list(other) }),
		// The same for the first client to ask after a change, for whom the server encodes the list.
		row("room_list_first", fallBehind),
		// The client has the list, but for one change.
		row("room_list_update", change),
	}, report)
}
