package load

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"sync/atomic"
	"time"

	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/control/trust"
	"github.com/mullion/mullion/net/internal/control/wire"
	"github.com/mullion/mullion/net/internal/play/transport"
	"github.com/mullion/mullion/net/lobby"
)

const answerTimeout = 15 * time.Second

type lobbyAddress struct {
	address string
	pins    trust.Pins
}

// lobbyConn speaks just enough of the lobby's protocol to get a ticket and keep
// the seat. Package client would also run the match.
type lobbyConn struct {
	stream  net.Conn
	number  uint32
	answers chan wire.Frame
	tickets chan transport.Ticket
	lost    atomic.Bool
}

func (a *lobbyAddress) dial(ctx context.Context) (*lobbyConn, error) {
	dialer := tls.Dialer{Config: trust.ClientConfig(a.address, a.pins, nil)}
	stream, err := dialer.DialContext(ctx, "tcp", a.address)
	if err != nil {
		return nil, err
	}
	c := &lobbyConn{stream: stream, answers: make(chan wire.Frame, 1), tickets: make(chan transport.Ticket, 1)}
	context.AfterFunc(ctx, func() { stream.Close() })
	go c.read()
	return c, nil
}

func (c *lobbyConn) read() {
	defer close(c.answers)
	defer close(c.tickets)
	defer c.lost.Store(true)
	for {
		frame, err := wire.Read(c.stream, wire.MaxPayloadBytes)
		switch {
		case err != nil:
			return
		case frame.Number != 0:
			c.answers <- frame
		case frame.Type == uint16(protocol.Probe):
			_ = write(c, frame.Type, protocol.None{}, 0)
		case frame.Type == uint16(protocol.Entered):
			admission, err := wire.Decode[protocol.Admission](frame.Body)
			if err != nil {
				return
			}
			c.tickets <- admission.Ticket
		}
	}
}

func write[T any](c *lobbyConn, frameType uint16, message T, number uint32) error {
	frame, err := wire.Encode(frameType, message)
	if err == nil {
		_, err = c.stream.Write(frame.Append(nil, number))
	}
	return err
}

func ask[A, R any](c *lobbyConn, request lobby.Request[A, R], arg A) (result R, err error) {
	c.number++
	if err := write(c, uint16(request), arg, c.number); err != nil {
		return result, err
	}
	giveUp := time.AfterFunc(answerTimeout, func() { c.stream.Close() })
	defer giveUp.Stop()
	switch answer, open := <-c.answers; {
	case !open:
		return result, errors.New("the server hung up or did not answer; is it past its limit?")
	case answer.Type == protocol.Reply:
		return wire.Decode[R](answer.Body)
	default:
		refusal, err := wire.Decode[lobby.Error](answer.Body)
		return result, cmp.Or[error](err, &refusal)
	}
}
