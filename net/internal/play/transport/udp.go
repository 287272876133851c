package transport

import (
	"net"
	"net/netip"
)

// socketBufferBytes holds tens of milliseconds of a full server's traffic.
// The system may grant less.
const socketBufferBytes = 4 << 20

// Listen opens a UDP socket on an address such as "127.0.0.1:7777" or ":0".
func Listen(address string) (Socket, error) {
	conn, err := listenUDP(address)
	if err != nil {
		return nil, err
	}
	return newUDPSocket(conn)
}

// ListenBusy is like [Listen], for a socket that thousands of clients share.
// Except on Windows, it answers from whichever local address was written to.
// On Linux it lets datagrams gather for up to 2 ms and reads them together.
func ListenBusy(address string) (Socket, error) {
	conn, err := listenUDP(address)
	if err != nil {
		return nil, err
	}
	return newBusySocket(conn)
}

func listenUDP(address string) (*net.UDPConn, error) {
	opened, err := net.ListenPacket("udp", address)
	if err != nil {
		return nil, err
	}
	conn := opened.(*net.UDPConn)
	_ = conn.SetReadBuffer(socketBufferBytes)
	_ = conn.SetWriteBuffer(socketBufferBytes)
	return conn, nil
}

func localAddr(conn *net.UDPConn) netip.AddrPort {
	return unmapped(conn.LocalAddr().(*net.UDPAddr).AddrPort())
}

// unmapped gives an IPv4 address one form, whichever socket it came through.
func unmapped(addr netip.AddrPort) netip.AddrPort {
	return netip.AddrPortFrom(addr.Addr().Unmap(), addr.Port())
}
