package transport

import "net/netip"

// An outbox is flushed once it holds this much, so every room's stays small.
const outboxBytes = 8 << 10

// Outbox gathers datagrams so that one system call sends them all. Use it from
// one goroutine. The zero value is ready.
type Outbox struct {
	socket  Socket
	counter *flowCounter
	packets []Packet
	space   []byte
	// payload is scratch space for building one.
	payload []byte
}

// route is one way to reach the other end of a connection.
type route struct {
	socket Socket
	addr   netip.AddrPort
	// local is as in [Packet].
	local netip.Addr
}

func (o *Outbox) add(to route, counter *flowCounter, cipher *Cipher, kind Kind, payload []byte) {
	if to.socket != o.socket || len(o.space) >= outboxBytes {
		o.Flush()
	}
	start := len(o.space)
	o.socket, o.counter, o.space = to.socket, counter, cipher.Seal(o.space, kind, payload)
	o.packets = append(o.packets, Packet{Addr: to.addr, Data: o.space[start:], local: to.local})
}

// Flush sends what has gathered.
func (o *Outbox) Flush() {
	if len(o.packets) > 0 {
		o.counter.count(o.packets...)
		o.socket.Write(o.packets)
		o.packets, o.space = o.packets[:0], o.space[:0]
	}
}
