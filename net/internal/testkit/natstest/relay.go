package natstest

import (
	"io"
	"net"
	"sync"
	"testing"
)

// Relay passes TCP connections on to an address, and can stall them: to either
// end, the other then looks like a machine that has frozen.
type Relay struct {
	listener net.Listener
	flowing  sync.RWMutex // held for writing during a stall
	stalled  bool
}

// NewRelay starts a relay on loopback that lasts as long as the test.
func NewRelay(t *testing.T, target string) *Relay {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	r := &Relay{listener: listener}
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := new(net.Dialer).DialContext(t.Context(), "tcp", target)
			if err != nil {
				_ = near.Close()
				continue
			}
			go r.pass(near, far)
			go r.pass(far, near)
		}
	}()
	t.Cleanup(func() {
		_ = listener.Close()
		r.Resume()
	})
	return r
}

// Address returns the host and port to connect to instead of the target.
func (r *Relay) Address() string { return r.listener.Addr().String() }

// Stall holds back all data, and the news of closed connections, until Resume.
func (r *Relay) Stall() {
	r.flowing.Lock()
	r.stalled = true
}

// Resume delivers what was held back. Call it from the goroutine that stalled.
func (r *Relay) Resume() {
	if r.stalled {
		r.stalled = false
		r.flowing.Unlock()
	}
}

func (r *Relay) pass(to, from net.Conn) {
	_, _ = io.Copy(to, gate{from, r})
	_ = to.Close()
}

type gate struct {
	from  io.Reader
	relay *Relay
}

func (g gate) Read(p []byte) (int, error) {
	n, err := g.from.Read(p)
	g.relay.flowing.RLock()
	defer g.relay.flowing.RUnlock()
	return n, err
}
