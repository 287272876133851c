package client

import (
	"context"
	"net"
	"net/netip"

	"github.com/mullion/mullion/net/internal/transport"
)

// Pins remembers the certificate that each server, by "host:port", first showed.
type Pins interface {
	// Pin returns "" for a server not seen before.
	Pin(address string) (string, error)
	SetPin(address, pin string) error
}

// Socket carries a room's datagrams.
type Socket = transport.Socket

// Network is how a client reaches servers.
type Network interface {
	// DialLobby opens a stream that others cannot read. The end of ctx stops
	// the dialing, not the stream.
	DialLobby(ctx context.Context, address string) (net.Conn, error)
	// DialRoom opens a socket, and returns it with the room's address. The room
	// is on the given port of the server at the other end of lobby.
	DialRoom(ctx context.Context, lobby net.Conn, port uint16) (Socket, netip.AddrPort, error)
}
