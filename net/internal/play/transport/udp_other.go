//go:build !linux

package transport

import (
	"net"
	"net/netip"
)

// udpSocket moves one datagram with each system call.
type udpSocket struct{ conn *net.UDPConn }

func newUDPSocket(conn *net.UDPConn) (Socket, error) { return udpSocket{conn}, nil }

func newBusySocket(conn *net.UDPConn) (Socket, error) { return newUDPSocket(conn) }

func (s udpSocket) Read(packets []Packet) (int, error) {
	space := packets[0].Data[:cap(packets[0].Data)]
	n, from, err := s.conn.ReadFromUDPAddrPort(space)
	// Windows fills the buffer with an oversized datagram and also fails.
	if err != nil && n < len(space) {
		return 0, err
	}
	packets[0] = Packet{Addr: unmapped(from), Data: space[:n]}
	return 1, nil
}

func (s udpSocket) Write(packets []Packet) {
	for _, p := range packets {
		_, _ = s.conn.WriteToUDPAddrPort(p.Data, p.Addr)
	}
}

func (s udpSocket) Addr() netip.AddrPort { return localAddr(s.conn) }

func (s udpSocket) Close() error { return s.conn.Close() }
