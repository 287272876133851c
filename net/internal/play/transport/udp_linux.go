package transport

import (
	"encoding/binary"
	"io"
	"net"
	"net/netip"
	"strconv"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// maxBatchDatagrams bounds one system call.
const maxBatchDatagrams = 64

// udpSocket moves many datagrams with each system call. The batch calls of
// x/net allocate an address for every packet, so it makes the system calls itself.
type udpSocket struct {
	conn descriptor
	raw  syscall.RawConn
	addr netip.AddrPort

	reads     syscallBatch
	writeLock sync.Mutex
	writes    syscallBatch
	// These are method values, made once because making one allocates.
	receive func(fd uintptr) bool
	send    func(fd uintptr)
}

// mmsghdr is the kernel's struct of that name.
type mmsghdr struct {
	header unix.Msghdr
	length uint32
}

// syscallBatch holds the arguments and results of recvmmsg or sendmmsg.
type syscallBatch struct {
	headers []mmsghdr
	vectors []unix.Iovec
	names   []unix.RawSockaddrInet6
	infos   []packetInfo
	// wantsInfo is set if the socket delivers a packetInfo with each datagram.
	wantsInfo bool
	count     int
	done      int
	errno     syscall.Errno
}

// descriptor is a socket as package net or package os holds it.
type descriptor interface {
	syscall.Conn
	io.Closer
}

func newUDPSocket(conn *net.UDPConn) (Socket, error) {
	s := new(udpSocket)
	return s, s.adopt(conn, localAddr(conn))
}

func (s *udpSocket) adopt(conn descriptor, addr netip.AddrPort) (err error) {
	s.conn, s.addr, s.receive, s.send = conn, addr, s.reads.receive, s.writes.send
	s.raw, err = conn.SyscallConn()
	if err != nil {
		conn.Close()
	}
	return err
}

func (s *udpSocket) Read(packets []Packet) (int, error) {
	s.reads.prepareRead(packets)
	if err := s.raw.Read(s.receive); err != nil {
		return 0, err
	}
	return s.reads.store(packets)
}

func (s *udpSocket) Write(packets []Packet) {
	s.writeLock.Lock()
	defer s.writeLock.Unlock()
	for b := &s.writes; len(packets) > 0; packets = packets[b.count:] {
		b.resize(min(len(packets), maxBatchDatagrams))
		for i, p := range packets[:b.count] {
			b.setBuffer(i, p.Data)
			encodeName(&b.names[i], p.Addr, s.addr.Addr().Is6())
			if p.local.IsValid() {
				b.infos[i].setSource(&b.headers[i].header, p.local, s.addr.Addr().Is6())
			}
		}
		_ = s.raw.Control(s.send)
	}
}

func (s *udpSocket) Addr() netip.AddrPort { return s.addr }

func (s *udpSocket) Close() error { return s.conn.Close() }

func (b *syscallBatch) resize(count int) {
	b.count = count
	if count > len(b.headers) {
		b.headers = make([]mmsghdr, count)
		b.vectors = make([]unix.Iovec, count)
		b.names = make([]unix.RawSockaddrInet6, count)
		b.infos = make([]packetInfo, count)
	}
}

// setBuffer makes data the payload of message i.
func (b *syscallBatch) setBuffer(i int, data []byte) {
	b.vectors[i].Base = unsafe.SliceData(data)
	b.vectors[i].SetLen(len(data))
	header := &b.headers[i].header
	header.Control, header.Controllen = nil, 0
	header.Iov, header.Iovlen = &b.vectors[i], 1
	header.Name, header.Namelen = (*byte)(unsafe.Pointer(&b.names[i])), unix.SizeofSockaddrInet6
}

// prepareRead makes packets the place for what is received next.
func (b *syscallBatch) prepareRead(packets []Packet) {
	b.resize(min(len(packets), maxBatchDatagrams))
	for i := range b.count {
		b.setBuffer(i, packets[i].Data[:cap(packets[i].Data)])
		if b.wantsInfo {
			b.infos[i].attachTo(&b.headers[i].header)
		}
	}
}

// store completes the packets that a receive has filled.
func (b *syscallBatch) store(packets []Packet) (int, error) {
	if b.errno != 0 {
		return 0, b.errno
	}
	for i := range b.done {
		packets[i] = Packet{Addr: decodeName(&b.names[i]), Data: packets[i].Data[:b.headers[i].length]}
		if b.headers[i].header.Controllen > 0 {
			packets[i].local = b.infos[i].address()
		}
	}
	return b.done, nil
}

// call never blocks, so the scheduler need not know of it.
func (b *syscallBatch) call(number, fd uintptr, first int) (int, syscall.Errno) {
	n, _, errno := unix.RawSyscall6(number, fd, uintptr(unsafe.Pointer(&b.headers[first])), uintptr(b.count-first), unix.MSG_DONTWAIT, 0, 0)
	return int(n), errno
}

func (b *syscallBatch) receive(fd uintptr) bool {
	b.done, b.errno = b.call(unix.SYS_RECVMMSG, fd, 0)
	return b.errno != unix.EAGAIN
}

func (b *syscallBatch) send(fd uintptr) {
	for sent := 0; sent < b.count; {
		n, errno := b.call(unix.SYS_SENDMMSG, fd, sent)
		if errno != 0 {
			// One unreachable client must not cost the others their packets.
			n = 1
		}
		sent += n
	}
}

func portBytes(name *unix.RawSockaddrInet6) []byte {
	return (*[2]byte)(unsafe.Pointer(&name.Port))[:]
}

func decodeName(name *unix.RawSockaddrInet6) netip.AddrPort {
	port := binary.BigEndian.Uint16(portBytes(name))
	if name.Family == unix.AF_INET {
		return netip.AddrPortFrom(netip.AddrFrom4((*unix.RawSockaddrInet4)(unsafe.Pointer(name)).Addr), port)
	}
	addr := netip.AddrFrom16(name.Addr).Unmap()
	if name.Scope_id != 0 {
		addr = addr.WithZone(strconv.Itoa(int(name.Scope_id)))
	}
	return netip.AddrPortFrom(addr, port)
}

func encodeName(name *unix.RawSockaddrInet6, to netip.AddrPort, ipv6 bool) {
	if addr := to.Addr().Unmap(); !ipv6 && addr.Is4() {
		*(*unix.RawSockaddrInet4)(unsafe.Pointer(name)) = unix.RawSockaddrInet4{Family: unix.AF_INET, Addr: addr.As4()}
	} else {
		*name = unix.RawSockaddrInet6{Family: unix.AF_INET6, Addr: addr.As16(), Scope_id: scopeID(addr.Zone())}
	}
	binary.BigEndian.PutUint16(portBytes(name), to.Port())
}

func scopeID(zone string) uint32 {
	if zone == "" {
		return 0
	}
	if index, err := strconv.Atoi(zone); err == nil {
		return uint32(index)
	}
	if device, err := net.InterfaceByName(zone); err == nil {
		return uint32(device.Index)
	}
	return 0
}
