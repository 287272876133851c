package cluster_test

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"go.uber.org/goleak"

	"github.com/mullion/mullion/net/internal/service/cluster"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/peers"
	"github.com/mullion/mullion/net/internal/testkit/natstest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// node is a cluster with a listener that writes down what it hears.
type node struct {
	*cluster.Cluster
	lock  sync.Mutex
	heard []string
}

func (n *node) note(format string, args ...any) {
	n.Nodes() // a listener may call back
	n.lock.Lock()
	defer n.lock.Unlock()
	n.heard = append(n.heard, fmt.Sprintf(format, args...))
}

func (n *node) Delivered(p account.ID, m []byte) { n.note("message for %d: %s", p, m) }
func (n *node) Heard(m []byte)                   { n.note("message for all: %s", m) }
func (n *node) Superseded(p account.ID)          { n.note("superseded %d", p) }
func (n *node) PresenceChanged(p account.ID)     { n.note("presence of %d", p) }
func (n *node) RoomsChanged(game string)         { n.note("rooms of %s", game) }
func (n *node) NodesChanged()                    { n.note("nodes") }

func (n *node) notes(prefix string) []string {
	n.lock.Lock()
	defer n.lock.Unlock()
	return slices.DeleteFunc(slices.Clone(n.heard), func(s string) bool { return !strings.HasPrefix(s, prefix) })
}

// hears waits for a note, and forgets all notes so far.
func (n *node) hears(t *testing.T, note string) {
	t.Helper()
	becomes(t, func() bool { return len(n.notes(note)) > 0 }, true)
	n.forget()
}

func (n *node) forget() {
	n.lock.Lock()
	defer n.lock.Unlock()
	n.heard = nil
}

func (n *node) rooms() (list string) {
	for _, r := range n.Rooms("game") {
		list += fmt.Sprintf("%s@%s ", r.ID, r.Address)
	}
	return strings.TrimSpace(list)
}

func (n *node) whereIs(player account.ID) func() string {
	return func() string {
		p, _ := n.Presence(player)
		return p.Address
	}
}

func (n *node) cutOff() bool { return n.Outage() != nil }

func join(t *testing.T, url, address string) *node {
	t.Helper()
	return joinWith(t, cluster.Config{URL: url}, address)
}

func joinWith(t *testing.T, config cluster.Config, address string) *node {
	t.Helper()
	config.Logger = slog.New(slog.NewTextHandler(t.Output(), nil)).With("node", address)
	c, err := cluster.Join(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	n := &node{Cluster: c}
	c.Listen(n)
	c.SetNode(peers.Node{Address: address, Games: []string{"game"}})
	return n
}

func becomes[T any](t *testing.T, read func() T, want T) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(5 * time.Millisecond) {
		value := read()
		if reflect.DeepEqual(value, want) {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("got %+v, want %+v", value, want)
		}
	}
}

func room(id string) peers.Room {
	return peers.Room{ID: id, Game: "game", Listing: json.RawMessage(`{}`)}
}

func player(id account.ID) peers.Presence {
	return peers.Presence{Player: account.Player{ID: id, Name: fmt.Sprint("Player ", id)}}
}

// direct reaches the stream behind the nodes' backs.
func direct(t *testing.T, url string) (jetstream.JetStream, jetstream.Stream) {
	t.Helper()
	connection, err := nats.Connect(url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(connection.Close)
	js, err := jetstream.New(connection)
	if err != nil {
		t.Fatal(err)
	}
	stream, err := js.Stream(t.Context(), "MULLION_V1")
	if err != nil {
		t.Fatal(err)
	}
	return js, stream
}

func storedRecords(t *testing.T, stream jetstream.Stream) func() int {
	return func() int {
		info, err := stream.Info(t.Context(), jetstream.WithSubjectFilter("mullion.v1.state.*.*.*"))
		if err != nil {
			t.Fatal(err)
		}
		return len(info.State.Subjects)
	}
}

func TestNodesShareRoomsAndLoad(t *testing.T) {
	t.Parallel()
	url := natstest.Start(t).URL()
	a, b := join(t, url, "a"), join(t, url, "b")
	secret := peers.Room{ID: "x.* >", Code: "QUARTZ", Game: "game", Listing: json.RawMessage(`{"name":"Zoë"}`)}
	a.SetRoom(secret)
	a.SetRoom(peers.Room{ID: "o", Game: "other"})
	b.SetRoom(room("b1"))
	a.SetNode(peers.Node{Address: "a", Games: []string{"game"}, Load: 2})
	b.SetNode(peers.Node{Address: "b", Games: []string{"game"}, Load: 1})

	late := join(t, url, "c")
	becomes(t, late.rooms, "b1@b x.* >@a")
	becomes(t, a.rooms, "b1@b")
	secret.Address = "a"
	for _, wanted := range []string{secret.ID, secret.Code} {
		if found, _ := late.FindRoom(wanted); !reflect.DeepEqual(found, secret) {
			t.Errorf("%s finds %+v", wanted, found)
		}
	}
	if _, found := late.FindRoom(""); found {
		t.Error("no code finds a public room")
	}

	self := peers.Node{Address: "c", Games: []string{"game"}, Load: 2}
	placement := func() []string { return peers.Placement("game", self, late.Nodes()) }
	becomes(t, placement, []string{"b", "c", "a"})
	late.forget()
	b.SetNode(peers.Node{Address: "b", Games: []string{"game"}, Load: 1, Draining: true})
	late.hears(t, "nodes")
	becomes(t, placement, []string{"c", "a"})
	if nowhere := peers.Placement("other", self, late.Nodes()); len(nowhere) > 0 {
		t.Errorf("%v would take a game that they do not serve", nowhere)
	}

	b.RemoveRoom("b1")
	late.hears(t, "rooms of game")
	becomes(t, late.rooms, "x.* >@a")
	a.Close()
	becomes(t, late.rooms, "")
}

func TestMessagesFollowThePlayerInOrder(t *testing.T) {
	t.Parallel()
	url := natstest.Start(t).URL()
	a, b, c := join(t, url, "a"), join(t, url, "b"), join(t, url, "c")
	b.Arrive(player(7))
	becomes(t, a.whereIs(7), "b")
	var want []string
	for i := range 200 {
		a.Send(7, fmt.Append(nil, i))
		a.Send(8, []byte("nobody"))
		want = append(want, fmt.Sprint("message for 7: ", i))
	}
	a.Send(7, make([]byte, 2<<20)) // too large for NATS, and no harm to the rest
	a.Broadcast([]byte("hello"))
	becomes(t, func() []string { return b.notes("message") }, append(want, "message for all: hello"))
	becomes(t, func() []string { return c.notes("message") }, []string{"message for all: hello"})
	if echoed := a.notes("message"); len(echoed) > 0 {
		t.Errorf("the sender heard %v", echoed)
	}
}

func TestNewestLoginWins(t *testing.T) {
	t.Parallel()
	url := natstest.Start(t).URL()
	a, b, c := join(t, url, "a"), join(t, url, "b"), join(t, url, "c")
	a.Arrive(player(7))
	becomes(t, b.whereIs(7), "a")
	b.Arrive(player(7))
	a.hears(t, "superseded 7")

	// What the old node still says of the player does not win them back.
	a.SetPresence(peers.Presence{Player: player(7).Player, Status: "stale"})
	a.Arrive(peers.Presence{Player: account.Player{ID: 8, Name: "Paul", Guest: true}})
	becomes(t, b.whereIs(8), "a")
	becomes(t, c.whereIs(8), "a")
	becomes(t, c.whereIs(7), "b")
	if b.whereIs(7)() != "" || len(b.notes("superseded")) > 0 {
		t.Error("the older login superseded the newer")
	}
	lookalike, err := account.ParseName("PAU1")
	if guest, _ := c.FindGuest(lookalike); err != nil || guest.Player.ID != 8 {
		t.Errorf("found %+v, %v", guest, err)
	}

	a.Leave(7)
	a.Leave(8)
	b.SetPresence(peers.Presence{Player: player(7).Player, Status: "playing", Room: "r"})
	becomes(t, func() peers.Presence { p, _ := c.Presence(7); return p },
		peers.Presence{Player: player(7).Player, Status: "playing", Room: "r", Address: "b"})
	becomes(t, func() bool { _, found := c.FindGuest(lookalike); return found }, false)
}

// This is also the frozen sample of what a node of version 1 publishes.
func TestLoginBeatsANodeWhoseClockIsFast(t *testing.T) {
	t.Parallel()
	url := natstest.Start(t).URL()
	a := join(t, url, "a")
	js, _ := direct(t, url)
	for _, record := range [][2]string{
		{"lease", `{"Address":"fast","Games":["game"],"Load":1,"Draining":false,"FromALaterVersion":1}`},
		{"room.zz", `{}`}, {"player.9", `not JSON`}, {"novelty.1", `{}`},
		{"room.7231", `{"ID":"r1","Code":"","Game":"game","Listing":{}}`},
		{"player.7", `{"Player":{"ID":7,"Name":"Ada","Guest":false},"Status":"","Room":"r1","Since":9000000000000000}`},
	} {
		if _, err := js.Publish(t.Context(), "mullion.v1.state.FAST-1."+record[0], []byte(record[1])); err != nil {
			t.Fatal(err)
		}
	}
	becomes(t, a.whereIs(7), "fast")
	becomes(t, a.rooms, "r1@fast")
	a.Arrive(player(7))
	becomes(t, join(t, url, "b").whereIs(7), "a")
}

func TestFrozenNodeIsDroppedAndReturnsOnce(t *testing.T) {
	t.Parallel()
	bus := natstest.Start(t)
	relay := natstest.NewRelay(t, bus.Address())
	a, b := join(t, relay.Address(), "a"), join(t, bus.URL(), "b")
	_, stream := direct(t, bus.URL())
	a.SetRoom(room("a1"))
	a.SetRoom(room("a2"))
	a.Arrive(player(7))
	becomes(t, b.rooms, "a1@a a2@a")
	becomes(t, b.whereIs(7), "a")

	b.forget()
	relay.Stall()
	stalled := time.Now()
	a.SetRoom(room("held back")) // reaches the stream after the lease has expired
	b.hears(t, "presence of 7")
	t.Logf("dropped after %v", time.Since(stalled))
	becomes(t, b.rooms, "")
	becomes(t, storedRecords(t, stream), 0)
	becomes(t, a.cutOff, true)
	for range 2 * cluster.MaxQueuedMessages {
		a.Broadcast([]byte("stale"))
	}
	a.RemoveRoom("a2")
	a.RemoveRoom("held back")
	b.Arrive(player(7))

	relay.Resume()
	a.hears(t, "superseded 7")
	becomes(t, b.rooms, "a1@a")
	becomes(t, storedRecords(t, stream), 3) // a1, and the player on each node
	if len(b.Nodes()) != 1 || len(b.notes("message")) > 0 || len(b.notes("superseded")) > 0 {
		t.Errorf("b knows %v and heard %v", b.Nodes(), b.notes(""))
	}
}

func TestLeaseThatVanishesUnannouncedStillEnds(t *testing.T) {
	t.Parallel()
	url := natstest.Start(t).URL()
	a := join(t, url, "a")
	js, stream := direct(t, url)
	const lease = "mullion.v1.state.GONE-1.lease"
	if _, err := js.Publish(t.Context(), lease, []byte(`{"Address":"gone"}`)); err != nil {
		t.Fatal(err)
	}
	others := func() int { return len(a.Nodes()) }
	becomes(t, others, 1)
	if err := stream.Purge(t.Context(), jetstream.WithPurgeSubject(lease)); err != nil {
		t.Fatal(err)
	}
	becomes(t, others, 0)
}

func TestEverythingReturnsAfterNATSDoes(t *testing.T) {
	t.Parallel()
	bus := natstest.Start(t)
	a, b := join(t, bus.URL(), "a"), join(t, bus.URL(), "b")
	a.SetRoom(room("before"))
	becomes(t, b.rooms, "before@a")

	bus.Stop()
	becomes(t, a.cutOff, true)
	becomes(t, b.rooms, "")
	const players = 1500 // several batches
	for id := range account.ID(players) {
		a.Arrive(player(id))
	}
	a.SetRoom(room("during"))

	bus.Restart(t)
	becomes(t, b.rooms, "before@a during@a")
	for id := range account.ID(players) {
		becomes(t, b.whereIs(id), "a")
	}
	b.Send(1, []byte("again"))
	a.hears(t, "message for 1: again")
	becomes(t, a.cutOff, false)
}

func TestDeletedStreamIsMadeAgain(t *testing.T) {
	t.Parallel()
	url := natstest.Start(t).URL()
	a, b := join(t, url, "a"), join(t, url, "b")
	a.SetRoom(room("old"))
	becomes(t, b.rooms, "old@a")
	js, _ := direct(t, url)
	if err := js.DeleteStream(t.Context(), "MULLION_V1"); err != nil {
		t.Fatal(err)
	}
	a.SetRoom(room("new"))
	becomes(t, b.rooms, "new@a old@a")
}

func TestJoinSaysWhatIsWrong(t *testing.T) {
	t.Parallel()
	plain := natstest.Start(t, "jetstream: disabled")
	locked := natstest.Start(t, "authorization { user: ada, password: right }")
	gone := natstest.Start(t)
	gone.Stop()
	for url, words := range map[string]string{
		plain.URL():                                  "--jetstream",
		"nats://ada:hunter22@" + gone.Address():      "connect to NATS",
		"nats://ada:hunter22@" + locked.Address():    "Authorization Violation",
		"nats://ada:hunter22%zz@" + locked.Address(): "percent-encoded",
		"nats://ada:hunter22/x@" + locked.Address():  "percent-encoded",
		"http://" + locked.Address():                 "must start with nats://",
		"":                                           "not valid",
	} {
		_, err := cluster.Join(t.Context(), cluster.Config{URL: url, Logger: slog.New(slog.DiscardHandler)})
		if err == nil || !strings.Contains(err.Error(), words) || strings.Contains(err.Error(), "hunter22") {
			t.Errorf("%s: got %v, want %q", url, err, words)
		}
	}
	join(t, "nats://ada:right@"+locked.Address(), "a")
}
