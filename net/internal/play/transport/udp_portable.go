package transport

import (
	"net"
	"net/netip"

	"golang.org/x/net/ipv4"
	"golang.org/x/net/ipv6"
)

// portableSocket moves one datagram with each system call. Linux has a faster one.
type portableSocket struct {
	conn *net.UDPConn
	// control is set if the system tells which local address a datagram came to.
	control []byte
}

// newPortableServerSocket asks for each datagram's local address, if the socket
// has several. A socket of one family refuses the other's option, and Windows both.
func newPortableServerSocket(conn *net.UDPConn) *portableSocket {
	s := &portableSocket{conn: conn}
	if !s.Addr().Addr().IsUnspecified() {
		return s
	}
	if err := ipv4.NewPacketConn(conn).SetControlMessage(ipv4.FlagDst, true); err == nil {
		s.control = append(s.control, ipv4.NewControlMessage(ipv4.FlagDst)...)
	}
	if err := ipv6.NewPacketConn(conn).SetControlMessage(ipv6.FlagDst, true); err == nil {
		s.control = append(s.control, ipv6.NewControlMessage(ipv6.FlagDst)...)
	}
	return s
}

func (s *portableSocket) Read(packets []Packet) (int, error) {
	space := packets[0].Data[:cap(packets[0].Data)]
	var (
		n, controlBytes int
		from            netip.AddrPort
		err             error
	)
	if s.control == nil {
		n, from, err = s.conn.ReadFromUDPAddrPort(space)
	} else {
		n, controlBytes, _, from, err = s.conn.ReadMsgUDPAddrPort(space, s.control)
	}
	// Windows fills the buffer with an oversized datagram and also fails.
	if err != nil && n < len(space) {
		return 0, err
	}
	packets[0] = Packet{Addr: unmapped(from), Data: space[:n], local: destinationIn(s.control[:controlBytes])}
	return 1, nil
}

func (s *portableSocket) Write(packets []Packet) {
	for _, p := range packets {
		if p.local.IsValid() {
			_, _, _ = s.conn.WriteMsgUDPAddrPort(p.Data, controlForSource(p.local), p.Addr)
		} else {
			_, _ = s.conn.WriteToUDPAddrPort(p.Data, p.Addr)
		}
	}
}

func (s *portableSocket) Addr() netip.AddrPort { return localAddr(s.conn) }

func (s *portableSocket) Close() error { return s.conn.Close() }

// destinationIn returns the local address that control messages name, or the zero address.
func destinationIn(control []byte) netip.Addr {
	if len(control) == 0 {
		return netip.Addr{}
	}
	var four ipv4.ControlMessage
	var six ipv6.ControlMessage
	_, _ = four.Parse(control), six.Parse(control) // each leaves Dst unset if it finds none
	addr, found := netip.AddrFromSlice(four.Dst)
	if !found {
		addr, _ = netip.AddrFromSlice(six.Dst)
	}
	return addr.Unmap()
}

func controlForSource(local netip.Addr) []byte {
	if local.Is4() {
		return (&ipv4.ControlMessage{Src: local.AsSlice()}).Marshal()
	}
	return (&ipv6.ControlMessage{Src: local.AsSlice()}).Marshal()
}
