//go:build !js

package client

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"net/netip"

	"github.com/mullion/mullion/net/internal/control/trust"
	"github.com/mullion/mullion/net/internal/play/transport"
	"github.com/mullion/mullion/net/lobby"
)

// internet is TLS over TCP, and UDP.
type internet struct {
	pins  Pins
	roots *x509.CertPool
}

func newInternet(config Config) (Network, error) {
	if config.Pins != nil {
		return internet{config.Pins, config.Roots}, nil
	}
	folder, err := trust.UserFolder()
	return internet{folder, config.Roots}, err
}

func (n internet) DialLobby(ctx context.Context, address string) (net.Conn, error) {
	dialer := tls.Dialer{Config: trust.ClientConfig(address, n.pins, n.roots)}
	stream, err := dialer.DialContext(ctx, "tcp", address)
	if refused, ok := errors.AsType[*trust.Error](err); ok {
		return nil, lobby.Errorf(lobby.UntrustedServer, "%v", refused)
	}
	if errors.As(err, new(tls.RecordHeaderError)) {
		return nil, lobby.Errorf(lobby.Unreachable, "What answers at %s is not a game server.", address)
	}
	if err != nil {
		return nil, err
	}
	return trust.Abrupt(stream.(*tls.Conn)), nil
}

func (internet) DialRoom(_ context.Context, lobby net.Conn, port uint16) (Socket, netip.AddrPort, error) {
	server, err := netip.ParseAddrPort(lobby.RemoteAddr().String())
	if err != nil {
		return nil, server, err
	}
	// On loopback, stay there: a firewall then has nothing to ask about.
	local := netip.IPv6Unspecified()
	if server.Addr().IsLoopback() {
		local, _ = netip.AddrFromSlice(lobby.LocalAddr().(*net.TCPAddr).IP)
	} else if server.Addr().Is4() {
		local = netip.IPv4Unspecified()
	}
	socket, err := transport.Listen(netip.AddrPortFrom(local.Unmap(), 0).String())
	return socket, netip.AddrPortFrom(server.Addr(), port), err
}
