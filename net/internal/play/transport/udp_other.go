//go:build !linux

package transport

import "net"

func newUDPSocket(conn *net.UDPConn) (Socket, error) { return &portableSocket{conn: conn}, nil }

func newBusySocket(conn *net.UDPConn) (Socket, error) { return newPortableServerSocket(conn), nil }
