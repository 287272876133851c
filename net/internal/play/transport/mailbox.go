package transport

import (
	"net/netip"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// An inbox holds this much between two drains. More is dropped and counted.
	maxInboxDeliveries = 2048
	maxInboxBytes      = 256 << 10

	// An outbox is flushed once it holds this much, so every room's stays small.
	outboxBytes = 8 << 10
)

// Delivery is a genuine datagram for the owner of an [Inbox].
type Delivery struct {
	Peer    *Peer
	Kind    Kind
	Arrived time.Time
	Payload []byte
}

type deliveries struct {
	list  []Delivery
	space []byte
}

// Inbox queues what a group of peers sends until one goroutine drains it, so
// that a room wakes once for a tick, not once for each datagram.
type Inbox struct {
	lock             sync.Mutex
	filling, drained deliveries
	urgent           chan struct{}
	lazy             atomic.Bool
}

// NewInbox returns an empty inbox.
func NewInbox() *Inbox { return &Inbox{urgent: make(chan struct{}, 1)} }

// Urgent signals that something has arrived which should not wait.
func (in *Inbox) Urgent() <-chan struct{} { return in.urgent }

// SetLazy says whether the owner drains the inbox at every tick anyway. If so,
// only voice is urgent.
func (in *Inbox) SetLazy(lazy bool) { in.lazy.Store(lazy) }

// Drain returns what has arrived, in order. It is valid until the next call.
func (in *Inbox) Drain() []Delivery {
	in.lock.Lock()
	defer in.lock.Unlock()
	clear(in.drained.list)
	in.filling, in.drained = deliveries{in.drained.list[:0], in.drained.space[:0]}, in.filling
	return in.drained.list
}

func (in *Inbox) put(d Delivery) Drop {
	in.lock.Lock()
	defer in.lock.Unlock()
	q := &in.filling
	if len(q.list) >= maxInboxDeliveries || len(q.space)+len(d.Payload) > maxInboxBytes {
		return DropOverflow
	}
	q.space = append(q.space, d.Payload...)
	d.Payload = q.space[len(q.space)-len(d.Payload):]
	q.list = append(q.list, d)
	if d.Kind == KindVoice || !in.lazy.Load() {
		signal(in.urgent)
	}
	return DropNone
}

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
}

func (o *Outbox) add(to route, counter *flowCounter, cipher *Cipher, kind Kind, payload []byte) {
	if to.socket != o.socket || len(o.space) >= outboxBytes {
		o.Flush()
	}
	start := len(o.space)
	o.socket, o.counter, o.space = to.socket, counter, cipher.Seal(o.space, kind, payload)
	o.packets = append(o.packets, Packet{Addr: to.addr, Data: o.space[start:]})
}

// Flush sends what has gathered.
func (o *Outbox) Flush() {
	if len(o.packets) > 0 {
		o.counter.count(o.packets...)
		o.socket.Write(o.packets)
		o.packets, o.space = o.packets[:0], o.space[:0]
	}
}
