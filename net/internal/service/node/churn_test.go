package node_test

import (
	"flag"
	"fmt"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/internal/faketime"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/internal/service/hub"
	"github.com/mullion/mullion/net/internal/service/node"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
	"github.com/mullion/mullion/net/lobby"
)

var soak = flag.Duration("soak", time.Second, "how long TestSoak runs")

var unhindered = hub.Limits{LoginBurst: 1 << 20, ChatRate: 1000}

// footprint is what the process holds: the server, and the test's clients.
type footprint struct {
	goroutines, files int
	heapBytes         int64
}

func measureFootprint() footprint {
	runtime.GC()
	runtime.GC() // which empties the pools
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	files, _ := os.ReadDir("/dev/fd")
	return footprint{runtime.NumGoroutine(), len(files), int64(memory.HeapAlloc)}
}

// The database opens a few more connections under load, and keeps them.
const spareFiles, spareHeapBytes = 16, 1 << 20

func (w *world) awaitFootprint(before footprint) footprint {
	w.Helper()
	var now footprint
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		if s := w.Hub.Stats(); s.Connections+s.Rooms > 0 {
			continue
		}
		now = measureFootprint()
		if now.goroutines <= before.goroutines && now.files <= before.files+spareFiles && now.heapBytes <= before.heapBytes+spareHeapBytes {
			return now
		}
	}
	w.Fatalf("before: %+v; after: %+v, with %+v", before, now, w.Hub.Stats())
	return now
}

// visit is one cycle: connect, join a running match, play, and go. One visit in
// ten logs out; the rest drop the connection, and the next visit takes the held seat.
func (w *world) visit(name, code, token string, number int64, stay time.Duration) (nextToken string, err error) {
	p := &player{Client: must(client.New(client.Config{Game: w.game, Address: w.Address(), Pins: w.pins}))}
	defer p.Close()
	login := p.Resume
	if token == "" {
		login, token = p.Guest, name
	}
	p.login, err = login(ctx, token).Wait()
	if err != nil {
		return "", err
	}
	if _, err := p.Join(ctx, code).Wait(); err != nil {
		return "", err
	}
	p.Chat(ctx, "hello")
	p.input = engine.Input{X: 127, Buttons: testgame.Fire}
	for began := time.Now(); p.Session() == nil || !p.Session().Playing() || time.Since(began) < stay; p.drawFrame() {
		time.Sleep(frame)
		if time.Since(began) > patience {
			return "", fmt.Errorf("%s never got to play: %+v", name, p.unread)
		}
	}
	if number%10 != 0 {
		return p.login.Token, nil
	}
	_, err = p.Logout(ctx).Wait()
	return "", err
}

// churn runs matches whose three other seats are visited while more says so.
func (w *world) churn(rooms int, stay time.Duration, more func() bool) (visits int64) {
	var count atomic.Int64
	var matches sync.WaitGroup
	for r := range rooms {
		host := must(client.New(client.Config{Game: w.game, Address: w.Address(), Pins: w.pins}))
		ok(host.Guest(ctx, fmt.Sprintf("Host %d", 200+r)))
		room := ok(host.CreateRoom(ctx, lobby.RoomSettings{Name: "Busy"}))
		ok(host.Start(ctx))
		matches.Go(func() {
			var visitors sync.WaitGroup
			for seat := range 3 {
				visitors.Go(func() {
					for token, err := "", error(nil); more() && !w.Failed(); {
						token, err = w.visit(fmt.Sprintf("Visitor %d %d", 200+r, 2+seat), room.Code, token, count.Add(1), stay)
						if err != nil {
							w.Error(err)
						}
					}
				})
			}
			visitors.Wait()
			for _, m := range ok(host.Join(ctx, room.Code)).Members[1:] {
				ok(host.Kick(ctx, m.ID))
			}
			last := &player{Client: host}
			(&world{T: w.T, players: []*player{last}}).finish(last)
			ok(host.Logout(ctx))
			host.Close()
		})
	}
	matches.Wait()
	return count.Load()
}

func times(n int64) func() bool {
	var left atomic.Int64
	left.Store(n)
	return func() bool { return left.Add(-1) >= 0 }
}

func TestTenThousandCyclesLeaveNothingBehind(t *testing.T) {
	cycles, rooms := int64(10000), 40
	if faketime.RaceDetector() || testing.Short() {
		cycles, rooms = 300, 5
	}
	w := onLoopback(t, node.Config{Limits: unhindered})
	idle := measureFootprint()
	// The first round fills what only grows once, such as the runtime's own tables.
	w.churn(rooms, 0, times(cycles/20))
	idle.heapBytes += 16 << 20
	before := w.awaitFootprint(idle)
	equal(t, "cycles", w.churn(rooms, 0, times(cycles)), cycles)
	t.Logf("%d cycles: before %+v, after %+v", cycles, before, w.awaitFootprint(before))
}

// For a real soak: go test ./net/internal/service/node -run Soak -v -timeout 0 -soak 20m
func TestSoak(t *testing.T) {
	w := onLoopback(t, node.Config{Limits: unhindered, Games: []engine.Game{testgame.Game{Motes: 100}}})
	level, visits := measureFootprint(), int64(0)
	level.heapBytes += 16 << 20
	for began, round := time.Now(), 0; time.Since(began) < *soak; round++ {
		end := time.Now().Add(*soak / 20)
		visits += w.churn(4, *soak/600, func() bool { return time.Now().Before(end) })
		now := w.awaitFootprint(level)
		if round == 0 {
			level = now
		}
		t.Logf("%v: %d visits, %d ticks, %d matches, %+v", time.Since(began).Round(time.Second), visits, w.Rooms.Stats().Ticks, w.Hub.Stats().Matches, now)
	}
	if s := w.Hub.Stats(); s.Failures+s.Crashes > 0 {
		t.Errorf("%+v", s)
	}
}
