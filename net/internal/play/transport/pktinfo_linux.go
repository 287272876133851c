package transport

import (
	"cmp"
	"net/netip"
	"os"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// packetInfo is a control message that holds one datagram's local address: the
// one that it came to, or the one that it is to leave from. An IPv6 socket uses
// IPv6's form for IPv4 traffic too, with a mapped address.
type packetInfo struct {
	header unix.Cmsghdr
	// six is overlaid by the smaller Inet4Pktinfo on an IPv4 socket.
	six unix.Inet6Pktinfo
}

// askForPacketInfo makes a socket deliver a [packetInfo] with each datagram.
func askForPacketInfo(socket syscall.RawConn, ipv6 bool) (err error) {
	level, option := unix.IPPROTO_IP, unix.IP_PKTINFO
	if ipv6 {
		level, option = unix.IPPROTO_IPV6, unix.IPV6_RECVPKTINFO
	}
	controlErr := socket.Control(func(fd uintptr) { err = unix.SetsockoptInt(int(fd), level, option, 1) })
	return cmp.Or(controlErr, os.NewSyscallError("setsockopt", err))
}

func (p *packetInfo) four() *unix.Inet4Pktinfo { return (*unix.Inet4Pktinfo)(unsafe.Pointer(&p.six)) }

// attachTo makes p the control message of a datagram.
func (p *packetInfo) attachTo(message *unix.Msghdr) {
	message.Control = (*byte)(unsafe.Pointer(p))
	message.SetControllen(int(unsafe.Sizeof(*p)))
}

func (p *packetInfo) address() netip.Addr {
	if p.header.Level == unix.IPPROTO_IP {
		return netip.AddrFrom4(p.four().Spec_dst)
	}
	return netip.AddrFrom16(p.six.Addr).Unmap()
}

// setSource makes a datagram leave from an address. The routes still choose the interface.
func (p *packetInfo) setSource(message *unix.Msghdr, local netip.Addr, ipv6 bool) {
	p.attachTo(message)
	if ipv6 {
		p.header.Level, p.header.Type, p.six = unix.IPPROTO_IPV6, unix.IPV6_PKTINFO, unix.Inet6Pktinfo{Addr: local.As16()}
		p.header.SetLen(unix.CmsgLen(unix.SizeofInet6Pktinfo))
		return
	}
	p.header.Level, p.header.Type, *p.four() = unix.IPPROTO_IP, unix.IP_PKTINFO, unix.Inet4Pktinfo{Spec_dst: local.As4()}
	p.header.SetLen(unix.CmsgLen(unix.SizeofInet4Pktinfo))
	message.SetControllen(unix.CmsgSpace(unix.SizeofInet4Pktinfo))
}
