package web

import (
	"bytes"
	"context"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/mullion/mullion/net/internal/play/transport"
)

const (
	// maxQueuedDatagrams wait for one slow browser. More are lost, as over UDP.
	maxQueuedDatagrams = 128
	// unansweredLimit ends a connection that no room writes to. Rooms answer
	// only genuine datagrams, so that is any connection without a ticket.
	unansweredLimit = 15 * time.Second
)

// relay makes all browsers' datagram connections look like one socket, on which
// each has the address of its TCP connection.
type relay struct {
	ctx      context.Context
	cancel   context.CancelFunc
	incoming chan transport.Packet

	lock     sync.RWMutex
	outgoing map[netip.AddrPort]chan []byte
}

func newRelay() *relay {
	r := &relay{incoming: make(chan transport.Packet), outgoing: map[netip.AddrPort]chan []byte{}}
	r.ctx, r.cancel = context.WithCancel(context.Background())
	return r
}

// carry serves one connection until it ends.
func (r *relay) carry(conn *websocket.Conn, from netip.AddrPort) {
	ctx, cancel := context.WithCancel(r.ctx)
	outgoing := make(chan []byte, maxQueuedDatagrams)
	r.lock.Lock()
	r.outgoing[from] = outgoing
	r.lock.Unlock()

	var reading sync.WaitGroup
	reading.Go(func() {
		defer cancel()
		r.receive(ctx, conn, from)
	})
	send(ctx, cancel, conn, outgoing)

	r.lock.Lock()
	if r.outgoing[from] == outgoing {
		delete(r.outgoing, from)
	}
	r.lock.Unlock()
	cancel()
	_ = conn.CloseNow()
	reading.Wait()
}

func (r *relay) receive(ctx context.Context, conn *websocket.Conn, from netip.AddrPort) {
	conn.SetReadLimit(transport.MaxDatagramBytes)
	for {
		_, data, err := conn.Read(ctx)
		if err != nil {
			return
		}
		select {
		case r.incoming <- transport.Packet{Addr: from, Data: data}:
		case <-ctx.Done():
			return
		}
	}
}

func send(ctx context.Context, cancel context.CancelFunc, conn *websocket.Conn, outgoing <-chan []byte) {
	unanswered := time.AfterFunc(unansweredLimit, cancel)
	defer unanswered.Stop()
	for {
		select {
		case data := <-outgoing:
			if conn.Write(ctx, websocket.MessageBinary, data) != nil {
				return
			}
			unanswered.Reset(unansweredLimit)
		case <-ctx.Done():
			return
		}
	}
}

func (r *relay) Read(packets []transport.Packet) (int, error) {
	select {
	case p := <-r.incoming:
		packets[0].Addr, packets[0].Data = p.Addr, append(packets[0].Data[:0], p.Data...)
		return 1, nil
	case <-r.ctx.Done():
		return 0, net.ErrClosed
	}
}

func (r *relay) Write(packets []transport.Packet) {
	r.lock.RLock()
	defer r.lock.RUnlock()
	for _, p := range packets {
		select {
		case r.outgoing[p.Addr] <- bytes.Clone(p.Data):
		default:
		}
	}
}

func (*relay) Addr() netip.AddrPort { return netip.AddrPort{} }

func (r *relay) Close() error {
	r.cancel()
	return nil
}
