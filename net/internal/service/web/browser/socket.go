package browser

import (
	"context"
	"io"
	"net"
	"net/netip"
	"sync"

	"github.com/coder/websocket"

	"github.com/mullion/mullion/net/internal/play/transport"
)

// In a browser, the WebSocket library answers the end of a context by closing with a code that browsers forbid, and
// the socket stays open. A normal close works, but waits for a server that may be gone. So no context here ever
// reaches the library, and each connection is read and closed by goroutines of its own.

func dial(ctx context.Context, httpURL string) (*websocket.Conn, error) {
	dialed := make(chan *websocket.Conn)
	go func() {
		conn, _, err := websocket.Dial(context.Background(), "ws"+httpURL[len("http"):], nil)
		select {
		case dialed <- conn:
		case <-ctx.Done():
			if err == nil {
				_ = conn.Close(websocket.StatusNormalClosure, "")
			}
		}
	}()
	select {
	case conn := <-dialed:
		if conn == nil {
			return nil, errRefused
		}
		return conn, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// stream is a lobby connection that remembers its door.
type stream struct {
	net.Conn
	door string
}

func newStream(conn *websocket.Conn, door string) *stream {
	near, far := net.Pipe()
	server := websocket.NetConn(context.Background(), conn, websocket.MessageBinary)
	forward := func(to, from net.Conn) {
		_, _ = io.Copy(to, from) // the near end learns of any failure as the end of the stream
		_ = to.Close()
	}
	go forward(far, server)
	go forward(server, far)
	return &stream{Conn: near, door: door}
}

// socket carries one datagram in each message.
type socket struct {
	conn     *websocket.Conn
	incoming chan []byte
	closed   chan struct{}
	closing  sync.Once
}

func newSocket(conn *websocket.Conn) *socket {
	s := &socket{conn: conn, incoming: make(chan []byte), closed: make(chan struct{})}
	go s.receive()
	return s
}

func (s *socket) receive() {
	defer s.Close()
	for {
		_, data, err := s.conn.Read(context.Background())
		if err != nil {
			return
		}
		select {
		case s.incoming <- data:
		case <-s.closed:
			return
		}
	}
}

// Addr stands for both ends, since a browser is told neither.
func (*socket) Addr() netip.AddrPort { return netip.AddrPortFrom(netip.IPv4Unspecified(), 1) }

func (s *socket) Read(packets []transport.Packet) (int, error) {
	select {
	case data := <-s.incoming:
		space := packets[0].Data[:cap(packets[0].Data)]
		packets[0] = transport.Packet{Addr: s.Addr(), Data: space[:copy(space, data)]}
		return 1, nil
	case <-s.closed:
		return 0, net.ErrClosed
	}
}

// Write never waits in a browser, which buffers what is sent.
func (s *socket) Write(packets []transport.Packet) {
	for _, p := range packets {
		select {
		case <-s.closed:
			return
		default:
			_ = s.conn.Write(context.Background(), websocket.MessageBinary, p.Data) // lost, as a datagram may be
		}
	}
}

// Close does not wait for the closing handshake.
func (s *socket) Close() error {
	s.closing.Do(func() {
		close(s.closed)
		go s.conn.Close(websocket.StatusNormalClosure, "")
	})
	return nil
}
