package node_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/internal/faketime"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/internal/play/transport"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/node"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
	"github.com/mullion/mullion/net/lobby"
)

const (
	password = "correct horse"
	frame    = time.Second / 60
	patience = time.Minute
)

var (
	ctx          = context.Background()
	cheapHashing = account.Cost{MemoryKiB: 8, Passes: 1}
)

// world is real servers and real clients, joined in memory, on a fake clock.
type world struct {
	*testing.T
	*node.Node
	game      engine.Game
	datagrams *transport.Network
	listeners map[string]*pipeListener
	players   []*player
	machines  int
	// pins is set in a world on loopback.
	pins client.Pins
}

func inWorld(t *testing.T, config node.Config, test func(*world)) {
	t.Helper()
	faketime.Test(t, func(t *testing.T) {
		w := &world{T: t, datagrams: transport.NewNetwork(), listeners: map[string]*pipeListener{}}
		w.Node = w.serve(config)
		test(w)
	})
}

func (w *world) serve(config node.Config) *node.Node {
	address := fmt.Sprintf("10.0.0.%d:4242", len(w.listeners)+1)
	if config.Games == nil {
		config.Games = []engine.Game{testgame.Game{Motes: 5}}
	}
	if w.game == nil {
		w.game = config.Games[0]
	}
	if config.Data == "" {
		config.Data = w.TempDir()
	}
	w.listeners[address] = &pipeListener{address: address, arrivals: make(chan net.Conn), closed: make(chan struct{})}
	config.Listener, config.Socket, config.PasswordCost = w.listeners[address], must(w.datagrams.Listen(address)), cheapHashing
	n := must(node.Start(ctx, config))
	w.Cleanup(func() { n.Close() })
	return n
}

// must is for steps that a test only needs in order to get somewhere.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ok[T any](p *client.Pending[T]) T { return must(p.Wait()) }

// refused checks the kind of a refusal, and that its text names the cause.
func refused[T any](t testing.TB, p *client.Pending[T], code lobby.Code, words string) {
	t.Helper()
	if _, err := p.Wait(); lobby.CodeOf(err) != code || !strings.Contains(err.Error(), words) {
		t.Errorf("got %q: %v; want %q with %q", lobby.CodeOf(err), err, code, words)
	}
}

type pipeListener struct {
	address  string
	arrivals chan net.Conn
	closed   chan struct{}
}

func (l *pipeListener) Accept() (net.Conn, error) {
	select {
	case c := <-l.arrivals:
		return c, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}
func (l *pipeListener) Close() error   { close(l.closed); return nil }
func (l *pipeListener) Addr() net.Addr { return tcpAddr(l.address) }

func tcpAddr(address string) net.Addr {
	return net.TCPAddrFromAddrPort(netip.MustParseAddrPort(address))
}

// machine is a player's computer, with a cable that can be pulled.
type machine struct {
	world *world
	host  string

	lock      sync.Mutex
	unplugged bool
	// stalled is a server from which nothing gets through.
	stalled string
	pipes   []*pipe
	links   []*transport.Simulator
}

// pipe is one end of a connection. While its machine is cut off, what it writes
// vanishes, and so does its closing.
type pipe struct {
	net.Conn
	machine        *machine
	server, remote string
	// written is all that this end has sent.
	written []byte
}

func (p *pipe) RemoteAddr() net.Addr { return tcpAddr(p.remote) }

func (p *pipe) cutOff() bool {
	p.machine.lock.Lock()
	defer p.machine.lock.Unlock()
	return p.machine.unplugged || p.machine.stalled == p.server
}

func (p *pipe) Write(data []byte) (int, error) {
	if p.cutOff() {
		return len(data), nil
	}
	p.machine.lock.Lock()
	p.written = append(p.written, data...)
	p.machine.lock.Unlock()
	return p.Conn.Write(data)
}

func (p *pipe) Close() error {
	if p.cutOff() {
		return p.SetDeadline(time.Now())
	}
	return p.Conn.Close()
}

func (m *machine) DialLobby(ctx context.Context, address string) (net.Conn, error) {
	near, far := net.Pipe()
	ours, theirs := &pipe{Conn: near, machine: m, server: address, remote: address}, &pipe{Conn: far, machine: m, server: address, remote: m.host + ":50000"}
	if ours.cutOff() {
		<-ctx.Done()
		return nil, ctx.Err()
	}
	m.lock.Lock()
	m.pipes = append(m.pipes, ours, theirs)
	m.lock.Unlock()
	l := m.world.listeners[address]
	if l == nil {
		return nil, errors.New("no route to host")
	}
	select {
	case l.arrivals <- theirs:
		return ours, nil
	case <-l.closed:
		return nil, errors.New("connection refused")
	}
}

func (m *machine) DialRoom(_ context.Context, stream net.Conn, _ uint16) (client.Socket, netip.AddrPort, error) {
	m.lock.Lock()
	defer m.lock.Unlock()
	link := transport.Simulate(must(m.world.datagrams.Listen(m.host+":0")), transport.Link{}, 1)
	m.links = append(m.links, link)
	return link, netip.MustParseAddrPort(stream.RemoteAddr().String()), nil
}

// cutDatagrams loses all that crosses the machine's present sockets.
func (m *machine) cutDatagrams() {
	m.lock.Lock()
	defer m.lock.Unlock()
	for _, link := range m.links {
		link.SetLink(must(transport.ParseLink("0,0,100%")))
	}
}

func (m *machine) unplug() {
	m.cutDatagrams()
	m.set(func() { m.unplugged = true })
}

// plugIn brings the machine back at a new address.
func (m *machine) plugIn() {
	m.set(func() { m.unplugged, m.host = false, strings.Replace(m.host, "10.1.", "10.2.", 1) })
}

func (m *machine) set(change func()) {
	m.lock.Lock()
	defer m.lock.Unlock()
	change()
}

func (w *world) newMachine() *machine {
	w.machines++
	return &machine{world: w, host: fmt.Sprintf("10.1.%d.%d", w.machines>>8, w.machines&255)}
}

// player is a client with a frame loop.
type player struct {
	*client.Client
	*machine
	login lobby.Login
	input engine.Input
	// unread are the events that no expectation has taken yet.
	unread []client.Event
}

func (w *world) connect() *player { return w.connectFrom(w.newMachine(), w.game, w.Address()) }

func (w *world) connectFrom(m *machine, game engine.Game, address string) *player {
	config := client.Config{Game: game, Address: address, Pins: w.pins}
	if w.pins == nil {
		config.Network = m
	}
	p := &player{Client: must(client.New(config)), machine: m}
	w.Cleanup(p.Close)
	w.players = append(w.players, p)
	return p
}

func (w *world) guest(name string) *player {
	p := w.connect()
	p.login = ok(p.Guest(ctx, name))
	return p
}

func (w *world) register(name string) *player {
	p := w.connect()
	p.login = ok(p.Register(ctx, lobby.Credentials{Name: name, Password: password}))
	return p
}

func (w *world) friends(a, b string) (*player, *player) {
	p, q := w.register(a), w.register(b)
	ok(p.Befriend(ctx, lobby.RequestFriend, b))
	ok(q.Befriend(ctx, lobby.AcceptFriend, a))
	return p, q
}

// quit ends a player's program without a word to the server.
func (w *world) quit(p *player) {
	p.Close()
	w.players = slices.DeleteFunc(w.players, func(other *player) bool { return other == p })
}

// reload starts a player's program again after a while, and takes up any seat that is held.
func (w *world) reload(p *player, after time.Duration) *player {
	w.quit(p)
	w.pass(after)
	again := w.connect()
	again.login, again.input = ok(again.Resume(ctx, p.login.Token)), p.input
	if again.login.Room != "" {
		ok(again.Join(ctx, again.login.Room))
	}
	return again
}

func (p *player) id() lobby.PlayerID { return p.login.Player.ID }

func (p *player) room() lobby.Room {
	room, _ := p.Room()
	return room
}

func (p *player) sees(other *player) lobby.Member {
	member, _ := p.room().Member(other.id())
	return member
}

func (p *player) drawFrame() {
	for e := p.Poll(); e != nil; e = p.Poll() {
		p.unread = append(p.unread, e)
	}
	if s := p.Session(); s != nil {
		s.Update(frame, []engine.Input{p.input})
	}
}

// gather puts the players into a new room, with the first as host.
func gather(players ...*player) lobby.Room {
	room := ok(players[0].CreateRoom(ctx, lobby.RoomSettings{Name: "Room"}))
	for _, p := range players[1:] {
		room = ok(p.Join(ctx, room.Code))
	}
	return room
}

// start takes players who are in a room into a match.
func (w *world) start(players ...*player) {
	w.Helper()
	for _, p := range players[1:] {
		ok(p.SetReady(ctx, true))
	}
	ok(players[0].Start(ctx))
	w.until("all are playing", func() bool {
		return !slices.ContainsFunc(players, func(p *player) bool { return p.Session() == nil || !p.Session().Playing() })
	})
}

// finish has a player end the match, and returns its result.
func (w *world) finish(p *player) lobby.Result {
	w.Helper()
	p.input.Buttons, p.unread = testgame.Finish, nil
	result := expect[client.MatchEnded](w, p, nil).Result
	p.input.Buttons = 0
	return result
}

func (w *world) pass(d time.Duration) {
	end := time.Now().Add(d)
	for time.Now().Before(end) {
		w.drawFrame()
	}
}

func (w *world) drawFrame() {
	time.Sleep(frame)
	for _, p := range w.players {
		p.drawFrame()
	}
}

// until returns how long the condition took to hold.
func (w *world) until(what string, holds func() bool) time.Duration {
	w.Helper()
	began := time.Now()
	for !holds() {
		w.drawFrame()
		if time.Since(began) > patience {
			w.Fatalf("gave up waiting until %s", what)
		}
	}
	return time.Since(began)
}

// take removes and returns the first unread event of a type that fits. A nil fits takes any.
func take[E client.Event](p *player, fits func(E) bool) (event E, found bool) {
	for i, e := range p.unread {
		if event, is := e.(E); is && (fits == nil || fits(event)) {
			p.unread = slices.Delete(p.unread, i, i+1)
			return event, true
		}
	}
	return event, false
}

func expect[E client.Event](w *world, p *player, fits func(E) bool) (event E) {
	w.Helper()
	w.until(fmt.Sprintf("%s gets a fitting %T", p.login.Player.Name, event), func() (found bool) {
		event, found = take(p, fits)
		return found
	})
	return event
}

func expectNo[E client.Event](w *world, p *player, fits func(E) bool) {
	w.Helper()
	w.pass(time.Second)
	if event, found := take(p, fits); found {
		w.Errorf("%s got %+v", p.login.Player.Name, event)
	}
}

func saying(words string) func(client.Chatted) bool {
	return func(c client.Chatted) bool { return strings.Contains(c.Text, words) }
}

func because(words string) func(client.RoomLeft) bool {
	return func(e client.RoomLeft) bool { return strings.Contains(e.Reason, words) }
}

func offline(code lobby.Code) func(client.StatusChanged) bool {
	return func(e client.StatusChanged) bool { return e.Status == client.Offline && lobby.CodeOf(e.Err) == code }
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
