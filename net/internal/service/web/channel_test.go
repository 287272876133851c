package web_test

import (
	"context"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/internal/play/room"
	"github.com/mullion/mullion/net/internal/play/transport"
	"github.com/mullion/mullion/net/internal/service/hub"
	"github.com/mullion/mullion/net/internal/service/node"
	"github.com/mullion/mullion/net/internal/service/web"
	"github.com/mullion/mullion/net/internal/service/web/browser"
	"github.com/mullion/mullion/net/internal/service/web/signal"
	"github.com/mullion/mullion/net/internal/testkit/channeltest"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
	"github.com/mullion/mullion/net/lobby"
)

// freePorts is a range that begins with a UDP port which was free just now.
func freePorts() room.PortRange {
	conn := must(net.ListenPacket("udp", "127.0.0.1:0"))
	defer conn.Close()
	first := uint16(min(conn.LocalAddr().(*net.UDPAddr).Port, 65000))
	return room.PortRange{First: first, Last: first + 20}
}

func TestPlayMovesToAChannelAndBackInOneSeat(t *testing.T) {
	for name, c := range map[string]struct {
		listen string
		ports  room.PortRange
	}{
		"on the shared port": {"127.0.0.1:0", room.PortRange{}},
		"on the room's own":  {"127.0.0.1:0", freePorts()},
		"on every interface": {":0", room.PortRange{}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			game := testgame.Game{Ticks: 1 << 20}
			n := must(node.Start(t.Context(), node.Config{
				Games: []engine.Game{game}, Listen: c.listen, RoomPorts: c.ports, Data: t.TempDir(), Match: hub.MatchConfig{SkipCountdown: true},
			}))
			defer n.Close()
			var channel atomic.Pointer[channeltest.Channel]
			network := browser.Network{Page: open(t, web.Config{}, web.Node{Lobby: n.Serve, Rooms: n.Rooms.Serve, Address: n.LocalAddress()}), Get: get}
			network.NewChannel = func(_ context.Context, receive func([]byte)) (browser.Channel, error) {
				made := channeltest.New(must(transport.Listen("127.0.0.1:0")), receive)
				made.CutUp.Store(channel.Load() == nil)
				channel.Store(made)
				return made, nil
			}
			player := must(client.New(client.Config{Game: game, Address: n.Address(), Network: network}))
			defer player.Close()
			must(player.Guest(t.Context(), "Ada").Wait())
			must(player.CreateRoom(t.Context(), lobby.RoomSettings{Name: "Room"}).Wait())
			must(player.Start(t.Context()).Wait())

			var first client.Session
			var x int8
			// playOn returns once both ends are on a carrier, and a new input has been there and back.
			playOn := func(carrier transport.Carrier) {
				t.Helper()
				var want [3]int
				want[carrier] = 1
				moved := false
				for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
					session := player.Session()
					if session == nil {
						continue
					} else if first == nil {
						first = session
					} else if session != first {
						t.Fatal("the match began again")
					}
					if !moved && player.Stats().Carrier == carrier.String() && n.Rooms.Stats().Connections == want {
						moved, x = true, x+1
					}
					session.Update(5*time.Millisecond, []engine.Input{{X: x}})
					if moved && ecs.Resource[engine.Frame](session.Feed().Confirmed()).Inputs[0].X == x {
						return
					}
				}
				t.Fatalf("not on %v, but %v; the server has %v", carrier, player.Stats().Carrier, n.Rooms.Stats().Connections)
			}
			playOn(transport.WebSocket)
			for _, cut := range []func(*channeltest.Channel) *atomic.Bool{
				func(c *channeltest.Channel) *atomic.Bool { return &c.CutUp }, func(c *channeltest.Channel) *atomic.Bool { return &c.CutDown },
			} {
				channel.Load().CutUp.Store(false)
				playOn(transport.WebRTC)
				cut(channel.Load()).Store(true)
				playOn(transport.WebSocket)
			}
			must(player.Leave(t.Context()).Wait())
			for deadline := time.Now().Add(time.Minute); n.Rooms.Stats().Connections != [3]int{}; time.Sleep(5 * time.Millisecond) {
				if time.Now().After(deadline) {
					t.Fatalf("still counted: %v", n.Rooms.Stats().Connections)
				}
			}
		})
	}
}

func TestOffersAreAnsweredOnlyAfterARoomHasAndOnlySoMany(t *testing.T) {
	// A room that answers everything. Its answers also show that the offers before them have been dealt with.
	echo := func(socket transport.Socket) {
		for packets := transport.NewBatch(1); ; socket.Write(packets) {
			if _, err := socket.Read(packets); err != nil {
				return
			}
		}
	}
	door := open(t, web.Config{}, web.Node{Rooms: echo, Address: "192.0.2.7:4242"})
	conn, _, err := websocket.Dial(t.Context(), door+"play", &websocket.DialOptions{HTTPClient: plainClient()})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.CloseNow() }()
	offer := signal.Offer{Fingerprint: strings.Repeat("AB:", 31) + "AB"}.String()
	for i, c := range []struct {
		text string
		want int
	}{{offer, 0}, {"offer AB", 0}, {"", 0}, {offer, signal.MaxOffers}, {offer, 0}} {
		for range 20 {
			must(0, conn.Write(t.Context(), websocket.MessageText, []byte(c.text)))
		}
		must(0, conn.Write(t.Context(), websocket.MessageBinary, []byte(strings.Repeat("x", transport.OverheadBytes))))
		answers := 0
		for ; ; answers++ {
			kind, text, err := conn.Read(t.Context())
			if must(kind, err) == websocket.MessageBinary {
				break
			}
			if answer, _ := signal.ParseAnswer(string(text)); strings.Join(answer.Hosts, " ") != "192.0.2.7" {
				t.Errorf("the answer is %q", text)
			}
		}
		if answers != c.want {
			t.Errorf("step %d: %d answers", i, answers)
		}
	}
}
