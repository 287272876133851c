// Package browser is the client's side of a web door. It also builds for
// desktops, where tests use it.
package browser

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"net/url"
	"sync"

	"github.com/coder/websocket"

	"github.com/mullion/mullion/net/internal/play/transport"
	"github.com/mullion/mullion/net/lobby"
)

// Network reaches the server that served a page, and the other nodes of its
// cluster. It is a client.Network.
type Network struct {
	// Page is the URL of the page's door, ending in a slash.
	Page string
	// Get returns the body of a URL, or false if the server answers that there is none.
	Get func(ctx context.Context, url string) (body string, found bool, err error)
}

// stream is a lobby connection that remembers its door.
type stream struct {
	net.Conn
	door    string
	closing sync.Once
}

// Close does not wait for the closing handshake.
func (s *stream) Close() error {
	s.closing.Do(func() { go s.Conn.Close() })
	return nil
}

// DialLobby connects to the node that has this lobby address. Any address that
// the cluster does not know means the page's own server.
func (n Network) DialLobby(ctx context.Context, address string) (net.Conn, error) {
	door, other, err := n.Get(ctx, n.Page+"node?lobby="+url.QueryEscape(address))
	switch {
	case err != nil:
		return nil, err
	case !other:
		door = n.Page
	case door == "":
		return nil, lobby.Errorf(lobby.Unreachable, "The server at %s takes no browsers.", address)
	}
	conn, err := dial(ctx, door+"lobby")
	if err != nil {
		return nil, err
	}
	return &stream{Conn: websocket.NetConn(context.Background(), conn, websocket.MessageBinary), door: door}, nil
}

// DialRoom opens a second connection to the lobby's door, which serves every room.
func (Network) DialRoom(ctx context.Context, lobby net.Conn, _ uint16) (transport.Socket, netip.AddrPort, error) {
	s, ok := lobby.(*stream)
	if !ok {
		return nil, netip.AddrPort{}, errors.New("the lobby was not reached through a web door")
	}
	conn, err := dial(ctx, s.door+"play")
	if err != nil {
		return nil, netip.AddrPort{}, err
	}
	room := &socket{conn: conn}
	room.ctx, room.cancel = context.WithCancel(context.Background())
	return room, room.Addr(), nil
}

func dial(ctx context.Context, httpURL string) (*websocket.Conn, error) {
	conn, _, err := websocket.Dial(ctx, "ws"+httpURL[len("http"):], nil)
	return conn, err
}

// socket carries one datagram in each message.
type socket struct {
	conn   *websocket.Conn
	ctx    context.Context
	cancel context.CancelFunc
}

// Addr stands for both ends, since a browser is told neither.
func (*socket) Addr() netip.AddrPort { return netip.AddrPortFrom(netip.IPv4Unspecified(), 1) }

func (s *socket) Read(packets []transport.Packet) (int, error) {
	_, data, err := s.conn.Read(s.ctx)
	if err != nil {
		return 0, errors.Join(net.ErrClosed, err)
	}
	space := packets[0].Data[:cap(packets[0].Data)]
	packets[0] = transport.Packet{Addr: s.Addr(), Data: space[:copy(space, data)]}
	return 1, nil
}

// Write never waits in a browser, which buffers what is sent.
func (s *socket) Write(packets []transport.Packet) {
	for _, p := range packets {
		_ = s.conn.Write(s.ctx, websocket.MessageBinary, p.Data) // lost, as a datagram may be
	}
}

// Close ends the reader, which closes the connection.
func (s *socket) Close() error {
	s.cancel()
	return nil
}
