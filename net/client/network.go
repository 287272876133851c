package client

import (
	"context"
	"net"
	"net/netip"

	"github.com/mullion/mullion/net/internal/play/transport"
)

// Pins remembers the certificate that each server, by "host:port", first showed.
type Pins interface {
	// Pin returns "" for a server not seen before.
	Pin(address string) (string, error)
	SetPin(address, pin string) error
}

// Socket carries a room's datagrams. Read waits for at least one [Packet], and
// Write sends or loses some without waiting. It also has Addr and Close.
type Socket = transport.Socket

// Packet is a datagram's Data, and the Addr that it comes from or goes to.
type Packet = transport.Packet

// Network is how a client reaches servers.
type Network interface {
	// DialLobby opens a stream that others cannot read. The end of ctx stops
	// the dialing, not the stream.
	DialLobby(ctx context.Context, address string) (net.Conn, error)
	// DialRoom opens a socket, and returns it with the room's address. The room
	// is on the given port of the server at the other end of lobby.
	DialRoom(ctx context.Context, lobby net.Conn, port uint16) (Socket, netip.AddrPort, error)
}
