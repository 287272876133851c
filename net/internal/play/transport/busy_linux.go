package transport

import (
	"cmp"
	"errors"
	"net"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// gatherDelay follows each read that empties a busy socket.
const gatherDelay = 2 * time.Millisecond

// busySocket keeps its socket out of Go's poller, which wakes the process for
// every datagram whether or not a goroutine waits. Waking costs several times
// what reading does. Only when a read finds nothing does the socket join an
// epoll set of its own, which Go's poller watches in its place.
type busySocket struct {
	udpSocket
	poller  *os.File
	polling syscall.RawConn
	emptied bool

	// attempt and await are method values, made once.
	attempt func(socket uintptr)
	await   func(poller uintptr) bool
	// pollerFD is valid during await, and watching says that it holds the socket.
	pollerFD int
	watching bool
}

func newBusySocket(conn *net.UDPConn) (Socket, error) {
	defer conn.Close()
	file, err := unpolledCopy(conn)
	if err != nil {
		return nil, err
	}
	s := new(busySocket)
	if err := s.adopt(file, localAddr(conn)); err != nil {
		return nil, err
	}
	if s.addr.Addr().IsUnspecified() {
		s.reads.wantsInfo = true
		if err := askForPacketInfo(s.raw, s.addr.Addr().Is6()); err != nil {
			file.Close()
			return nil, err
		}
	}
	fd, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		file.Close()
		return nil, os.NewSyscallError("epoll_create1", err)
	}
	// Package os polls a descriptor only if it is non-blocking.
	err = unix.SetNonblock(fd, true)
	s.poller, s.attempt, s.await = os.NewFile(uintptr(fd), "epoll"), s.receiveOrWatch, s.ready
	if err == nil {
		s.polling, err = s.poller.SyscallConn()
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func unpolledCopy(conn *net.UDPConn) (*os.File, error) {
	raw, err := conn.SyscallConn()
	if err != nil {
		return nil, err
	}
	var copied int
	controlErr := raw.Control(func(fd uintptr) {
		err = unix.SetNonblock(int(fd), false)
		if err == nil {
			copied, err = unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0)
		}
	})
	err = cmp.Or(controlErr, err)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(copied), "udp"), nil
}

func (s *busySocket) Read(packets []Packet) (int, error) {
	if s.emptied {
		time.Sleep(gatherDelay)
	}
	s.reads.prepareRead(packets)
	// Neither file has a deadline, so only closing makes this fail.
	if s.polling.Read(s.await) != nil || s.reads.errno == unix.EBADF {
		return 0, net.ErrClosed
	}
	s.emptied = s.reads.done < s.reads.count
	return s.reads.store(packets)
}

func (s *busySocket) ready(poller uintptr) bool {
	s.pollerFD = int(poller)
	if s.raw.Control(s.attempt) != nil {
		s.reads.errno = unix.EBADF
	}
	return s.reads.errno != unix.EAGAIN
}

func (s *busySocket) receiveOrWatch(socket uintptr) {
	empty := !s.reads.receive(socket)
	if empty == s.watching {
		return
	}
	operation := unix.EPOLL_CTL_DEL
	if empty {
		operation = unix.EPOLL_CTL_ADD
	}
	if err := unix.EpollCtl(s.pollerFD, operation, int(socket), &unix.EpollEvent{Events: unix.EPOLLIN}); err == nil {
		s.watching = empty
	} else if empty {
		// With nothing to wake it, the reader must come back by itself.
		s.reads.errno = unix.ENOMEM
	}
}

// Close takes the poller first, since that waits for a read that is under way.
func (s *busySocket) Close() error { return errors.Join(s.poller.Close(), s.udpSocket.Close()) }
