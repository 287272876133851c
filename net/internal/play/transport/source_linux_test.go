package transport_test

import (
	"net"
	"net/netip"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/mullion/mullion/internal/testenv"
	"github.com/mullion/mullion/net/internal/play/transport"
)

// strictSocket fails the test on an answer that a home router would drop.
type strictSocket struct {
	transport.Socket
	server netip.AddrPort
	t      *testing.T
}

func (s strictSocket) Read(packets []transport.Packet) (int, error) {
	n, err := s.Socket.Read(packets)
	for _, p := range packets[:n] {
		if p.Addr != s.server {
			s.t.Errorf("wrote to %v, and was answered from %v", s.server, p.Addr)
		}
	}
	return n, err
}

func TestRepliesLeaveFromTheAddressThatWasWrittenTo(t *testing.T) {
	ip := exec.CommandContext(t.Context(), testenv.Program(t, "ip"), "-batch", "-")
	if !testenv.InNamespaces(t, syscall.CLONE_NEWNET) {
		return
	}
	ip.Stdin = strings.NewReader("link set lo up\naddress add fd00::1/128 dev lo nodad\naddress add fd00::2/128 dev lo nodad\n")
	if output, err := ip.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	// Each client, at the first address of a pair, writes to the second.
	four := [][2]string{{"127.0.0.1", "127.0.0.2"}, {"127.0.0.1", "127.0.0.1"}, {"127.0.0.1", "127.0.0.3"}}
	six := [][2]string{{"fd00::1", "fd00::2"}, {"fd00::2", "fd00::1"}, {"::1", "::1"}}
	for name, open := range transport.ServerSockets {
		for network, pairs := range map[string][][2]string{"udp4": four, "udp6": six, "udp": append(four, six...)} {
			t.Run(name+"/"+network, func(t *testing.T) {
				conn, err := net.ListenUDP(network, nil)
				must(t, err)
				socket, err := open(conn)
				must(t, err)
				defer socket.Close()
				speakToAll(t, socket, pairs)
			})
		}
	}
}

// speakToAll connects a client for each pair of addresses, and sends them all a
// frame of voice in one batch.
func speakToAll(t *testing.T, socket transport.Socket, pairs [][2]string) {
	server, heard := transport.NewServer(), make(chan struct{}, len(pairs))
	go server.Serve(socket)
	wait := func(signal <-chan struct{}, what string) {
		select {
		case <-signal:
		case <-time.After(30 * time.Second):
			t.Fatalf("no %s", what)
		}
	}
	var peers []*transport.Peer
	for _, pair := range pairs {
		inbox := transport.NewInbox()
		peer, ticket := server.Accept(inbox)
		to := netip.AddrPortFrom(netip.MustParseAddr(pair[1]), socket.Addr().Port())
		strict := strictSocket{listen(t, net.JoinHostPort(pair[0], "0")), to, t}
		client, err := transport.Dial(ticket, strict, to, func(transport.Kind, []byte, time.Time) transport.Drop {
			heard <- struct{}{}
			return transport.DropNone
		})
		must(t, err)
		defer client.Close()
		wait(inbox.Urgent(), "proof of the address")
		peers = append(peers, peer)
	}
	var out transport.Outbox
	for _, peer := range peers {
		peer.Send(&out, transport.KindVoice, []byte{1})
	}
	out.Flush()
	for range peers {
		wait(heard, "voice")
	}
}
