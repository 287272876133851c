package client

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/lobby"
)

var errNotDone = errors.New("client: the request is still pending: check Done first, or Wait")

// Pending is the result of a request, now or later. It is fine to drop it: the
// request still runs. Ending the request's context ends it with that error.
type Pending[T any] struct {
	once  sync.Once
	done  chan struct{}
	value T
	err   error
}

// Ack is the result of a request that only succeeds or fails.
type Ack = Pending[struct{}]

// Done reports whether the result is there.
func (p *Pending[T]) Done() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// Result returns the result without waiting. Before Done, that is an error.
func (p *Pending[T]) Result() (value T, err error) {
	if !p.Done() {
		return value, errNotDone
	}
	return p.value, p.err
}

// Wait blocks until the result is there. Never call it from a frame.
func (p *Pending[T]) Wait() (T, error) {
	<-p.done
	return p.value, p.err
}

func (p *Pending[T]) finish(value T, err error) {
	p.once.Do(func() {
		p.value, p.err = value, plain(err)
		close(p.done)
	})
}

// queue has the client's goroutine run work.
func queue[T any](ctx context.Context, c *Client, work func(context.Context) (T, error)) *Pending[T] {
	p := &Pending[T]{done: make(chan struct{})}
	var zero T
	stopWatchingCaller := context.AfterFunc(ctx, func() { p.finish(zero, ctx.Err()) })
	stopWatchingClient := context.AfterFunc(c.ctx, func() { p.finish(zero, errClosed()) })
	finish := func(value T, err error) {
		stopWatchingCaller()
		stopWatchingClient()
		p.finish(value, err)
	}
	request := func() {
		if ctx.Err() != nil {
			finish(zero, ctx.Err())
		} else {
			finish(work(ctx))
		}
	}
	select {
	case c.requests <- request:
	default:
		finish(zero, lobby.Errorf(lobby.Busy, "More than %d requests are waiting for the server.", maxQueuedRequests))
	}
	return p
}

// Call sends one of the game's own requests. Do not change arg until it is done.
func Call[A, R any](ctx context.Context, c *Client, request lobby.Request[A, R], arg A) *Pending[R] {
	return queue(ctx, c, func(ctx context.Context) (R, error) { return ask(ctx, c, request, arg) })
}

// Ping makes one round trip to the server.
func (c *Client) Ping(ctx context.Context) *Ack { return Call(ctx, c, protocol.Ping, protocol.None{}) }

// ask connects if need be, and makes one request.
func ask[A, R any](ctx context.Context, c *Client, request lobby.Request[A, R], arg A) (result R, err error) {
	if err := c.ensure(ctx); err != nil {
		return result, err
	}
	return exchange(ctx, c.conn, request, arg)
}

// askInBulk is ask for one of many requests in a row, which may meet the server's rate limit.
func askInBulk[A, R any](ctx context.Context, c *Client, request lobby.Request[A, R], arg A) (result R, err error) {
	const pause, attempts = 250 * time.Millisecond, 20
	for range attempts {
		result, err = ask(ctx, c, request, arg)
		if lobby.CodeOf(err) != lobby.Busy {
			break
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return result, ctx.Err()
		case <-c.ctx.Done():
			return result, errClosed()
		}
	}
	return result, err
}

func errClosed() error { return lobby.Errorf(lobby.Unreachable, "The connection is closed.") }
