package client

import (
	"context"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/control/wire"
	"github.com/mullion/mullion/net/lobby"
)

// answerTimeout ends the wait on a server that is alive but does not answer.
const answerTimeout = 30 * time.Second

// conn is one connection to one server. It has one request out at a time.
type conn struct {
	address string
	stream  net.Conn
	release func() bool
	opened  time.Time

	writing sync.Mutex
	probed  atomic.Bool
	awaited atomic.Uint32
	answers chan wire.Frame
	// standings belongs to the goroutine that reads.
	standings earlyStandings

	done chan struct{}
	// cause is set before done closes. Dismissed says that the server gave it.
	cause     *lobby.Error
	dismissed bool
}

// newConn reads from stream until it fails or ctx ends, and hands each notice to heard.
func newConn(ctx context.Context, address string, stream net.Conn, heard func(*conn, wire.Frame)) *conn {
	k := &conn{address: address, stream: stream, opened: time.Now(), answers: make(chan wire.Frame, 1), done: make(chan struct{})}
	k.release = context.AfterFunc(ctx, func() { stream.Close() })
	go k.read(heard)
	return k
}

func (k *conn) read(heard func(*conn, wire.Frame)) {
	defer close(k.done)
	defer k.release()
	defer k.stream.Close()
	k.cause = lobby.Errorf(lobby.Unreachable, "The connection to %s was lost.", k.address)
	for {
		_ = k.stream.SetReadDeadline(time.Now().Add(protocol.SilenceLimit))
		frame, err := wire.Read(k.stream, wire.MaxPayloadBytes)
		switch {
		case wire.Malformed(err):
			k.cause = lobby.Errorf(lobby.Unreachable, "%s does not speak like a game server: %v.", k.address, err)
			return
		case err != nil:
			return
		case frame.Type == uint16(protocol.Goodbye):
			if goodbye, err := wire.Decode[lobby.Error](frame.Body); err == nil {
				k.cause, k.dismissed = &goodbye, true
			}
			return
		case frame.Type == uint16(protocol.Probe):
			if k.probed.CompareAndSwap(false, true) {
				go k.answerProbe()
			}
		case frame.Number == 0:
			heard(k, frame)
		case frame.Number == k.awaited.Load():
			select {
			case <-k.answers: // to a request that gave up
			default:
			}
			k.answers <- frame
		}
	}
}

// answerProbe has a goroutine of its own, so that reading never waits for writing.
func (k *conn) answerProbe() {
	defer k.probed.Store(false)
	if sign, err := wire.Encode(uint16(protocol.Probe), protocol.None{}); err == nil {
		k.write(sign, 0)
	}
}

// write reports a failure by closing the connection.
func (k *conn) write(frame wire.Packed, number uint32) {
	k.writing.Lock()
	defer k.writing.Unlock()
	_ = k.stream.SetWriteDeadline(time.Now().Add(protocol.SilenceLimit))
	if _, err := k.stream.Write(frame.Append(make([]byte, 0, frame.Len()), number)); err != nil {
		k.stream.Close()
	}
}

func (k *conn) close() {
	k.stream.Close()
	<-k.done
}

func (k *conn) closed() bool {
	select {
	case <-k.done:
		return true
	default:
		return false
	}
}

func exchange[A, R any](ctx context.Context, k *conn, request lobby.Request[A, R], arg A) (result R, err error) {
	frame, err := wire.Encode(uint16(request), arg)
	if err != nil {
		return result, err
	}
	number := k.awaited.Add(1)
	k.write(frame, number)
	answer, err := k.await(ctx, number)
	if err != nil {
		return result, err
	}
	if answer.Type == protocol.Reply {
		return wire.Decode[R](answer.Body)
	}
	refusal, err := wire.Decode[lobby.Error](answer.Body)
	if err != nil {
		return result, err
	}
	return result, &refusal
}

func (k *conn) await(ctx context.Context, number uint32) (wire.Frame, error) {
	timeout := time.NewTimer(answerTimeout)
	defer timeout.Stop()
	for {
		select {
		case answer := <-k.answers:
			if answer.Number == number {
				return answer, nil
			}
		case <-k.done:
			if len(k.answers) == 0 {
				return wire.Frame{}, k.cause
			}
		case <-ctx.Done():
			return wire.Frame{}, ctx.Err()
		case <-timeout.C:
			k.close()
			return wire.Frame{}, lobby.Errorf(lobby.Unreachable, "%s did not answer within %v.", k.address, answerTimeout)
		}
	}
}
