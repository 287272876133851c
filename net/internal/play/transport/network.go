package transport

import (
	"bytes"
	"fmt"
	"net"
	"net/netip"
	"sync"
)

const (
	// memoryQueueDatagrams is a memory socket's buffer. More are lost.
	memoryQueueDatagrams = 1024
	firstFreePort        = 49152
)

// Network joins sockets in memory, with no delay and no loss. It works under
// testing/synctest. See [Simulate] for making it worse.
type Network struct {
	lock    sync.Mutex
	sockets map[netip.AddrPort]*memorySocket
	opened  int
}

// NewNetwork returns a network with no sockets.
func NewNetwork() *Network { return &Network{sockets: map[netip.AddrPort]*memorySocket{}} }

// Listen opens a socket on an address such as "10.0.0.1:7777". Port 0 picks one.
func (n *Network) Listen(address string) (Socket, error) {
	addr, err := netip.ParseAddrPort(address)
	if err != nil {
		return nil, err
	}
	n.lock.Lock()
	defer n.lock.Unlock()
	if addr.Port() == 0 {
		addr = netip.AddrPortFrom(addr.Addr(), uint16(firstFreePort+n.opened%(1<<16-firstFreePort)))
		n.opened++
	}
	if n.sockets[addr] != nil {
		return nil, fmt.Errorf("listen %s: address already in use", addr)
	}
	s := &memorySocket{network: n, addr: addr, queue: make(chan Packet, memoryQueueDatagrams), closed: make(chan struct{})}
	n.sockets[addr] = s
	return s, nil
}

type memorySocket struct {
	network *Network
	addr    netip.AddrPort
	queue   chan Packet
	closed  chan struct{}
}

func (s *memorySocket) Read(packets []Packet) (int, error) {
	select {
	case p := <-s.queue:
		packets[0].fill(p)
		return 1, nil
	case <-s.closed:
		return 0, net.ErrClosed
	}
}

// fill copies as much of from as p has room for.
func (p *Packet) fill(from Packet) {
	space := p.Data[:cap(p.Data)]
	p.Addr, p.Data = from.Addr, space[:copy(space, from.Data)]
}

func (s *memorySocket) Write(packets []Packet) {
	s.network.lock.Lock()
	defer s.network.lock.Unlock()
	if s.network.sockets[s.addr] != s {
		return
	}
	for _, p := range packets {
		if to := s.network.sockets[p.Addr]; to != nil {
			select {
			case to.queue <- Packet{Addr: s.addr, Data: bytes.Clone(p.Data)}:
			default:
			}
		}
	}
}

func (s *memorySocket) Addr() netip.AddrPort { return s.addr }

func (s *memorySocket) Close() error {
	s.network.lock.Lock()
	defer s.network.lock.Unlock()
	if s.network.sockets[s.addr] == s {
		delete(s.network.sockets, s.addr)
		close(s.closed)
	}
	return nil
}
