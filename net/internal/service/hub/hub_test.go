package hub

import (
	"fmt"
	"log/slog"
	"net"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/internal/faketime"
	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/control/wire"
	"github.com/mullion/mullion/net/internal/play/room"
	"github.com/mullion/mullion/net/internal/play/transport"
	"github.com/mullion/mullion/net/internal/service/hub/peers"
	"github.com/mullion/mullion/net/internal/service/hub/social"
	st "github.com/mullion/mullion/net/internal/testkit/servicetest"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
	"github.com/mullion/mullion/net/lobby"
)

// lockProbe is a game, and a way to open sockets, that notes whether it is ever called under the hub's lock.
type lockProbe struct {
	testgame.Game
	t   *testing.T
	hub *atomic.Pointer[Hub]
}

// check relies on the test's making one request at a time.
func (p lockProbe) check(what string) {
	if h := p.hub.Load(); h != nil {
		if !h.mutex.TryLock() {
			p.t.Errorf("%s runs under the hub's lock", what)
			return
		}
		h.mutex.Unlock()
	}
}

func (p lockProbe) Info() engine.Info {
	p.check("Info")
	return p.Game.Info()
}

func (p lockProbe) Setup(w *ecs.World, s *ecs.Schedule, m engine.Match) error {
	p.check("Setup")
	return p.Game.Setup(w, s, m)
}

type probedSocket struct {
	transport.Socket
	probe lockProbe
}

func (s probedSocket) Close() error {
	s.probe.check("closing a socket")
	return s.Socket.Close()
}

// request makes one request, and reads past the notices to its reply.
func request[A, R any](t *testing.T, stream net.Conn, kind lobby.Request[A, R], arg A) {
	t.Helper()
	frame := st.Got(wire.Encode(uint16(kind), arg)).Value(t)
	st.Got(stream.Write(frame.Append(nil, 1))).Value(t)
	for {
		switch answer := st.Got(wire.Read(stream, wire.MaxPayloadBytes)).Value(t); answer.Type {
		case protocol.Reply:
			return
		case protocol.Refusal:
			t.Fatalf("request %d: %s", kind, answer.Body)
		}
	}
}

func TestNoGameCodeOrSocketCallRunsUnderTheLock(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		probe, network, services := lockProbe{t: t, hub: new(atomic.Pointer[Hub])}, transport.NewNetwork(), st.New(t)
		var sockets atomic.Int32
		host := room.NewServer(room.ServerConfig{Ports: room.PortRange{First: 5000, Last: 5000}, Listen: func(port uint16) (transport.Socket, error) {
			probe.check("opening a socket")
			sockets.Add(1)
			socket, err := network.Listen(fmt.Sprint("10.0.0.1:", port))
			return probedSocket{socket, probe}, err
		}})
		defer host.Close()
		h := st.Got(New(Config{
			Games: []engine.Game{probe}, Accounts: services.Accounts, Social: social.New(services.Store, time.Now),
			Rooms: host, Peers: peers.Alone(), Now: time.Now, Logger: slog.New(slog.DiscardHandler), Match: MatchConfig{SkipCountdown: true},
		})).Value(t)
		defer h.Close()
		probe.hub.Store(h)

		near, far := net.Pipe()
		go h.Serve(Link{Stream: far})
		request(t, near, protocol.Hello, protocol.Greeting{Protocol: protocol.Version, Game: "test", Rules: 1})
		request(t, near, protocol.Guest, protocol.Named{Name: "Ada"})
		request(t, near, protocol.QuickJoin, protocol.Creation{})
		request(t, near, protocol.Spectate, protocol.Switch{On: true})
		request(t, near, protocol.LeaveRoom, protocol.None{})
		request(t, near, protocol.CreateRoom, protocol.Creation{RoomSettings: lobby.RoomSettings{Name: "Second"}})
		request(t, near, protocol.Start, protocol.None{})
		st.Equal(t, sockets.Load(), 2)
		st.Equal(t, h.Stats().Playing, 1)
		probe.hub.Store(nil)
	})
}
