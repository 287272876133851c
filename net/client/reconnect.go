package client

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/lobby"
)

const (
	dialTimeout = 8 * time.Second
	// redialTimeout is shorter, as other servers or other attempts are waiting.
	redialTimeout = 4 * time.Second
)

// ensure leaves the client connected and, if it was before, logged in and in its room.
func (c *Client) ensure(ctx context.Context) error {
	if c.conn != nil && !c.conn.closed() {
		return nil
	}
	if err := c.noticeLoss(); err != nil {
		return err
	}
	if c.Status() == Offline {
		return c.dial(ctx, c.address, dialTimeout)
	}
	if err := c.move(ctx, c.node); err != nil {
		return err
	}
	err := c.rejoin(ctx)
	if err == nil {
		err = c.requeue(ctx)
	}
	if err != nil {
		c.hangUp()
		return err
	}
	c.setStatus(Online, nil)
	return nil
}

// restore makes one attempt to get a lost login back, and gives up in the end.
func (c *Client) restore() {
	if c.conn != nil && !c.conn.closed() || c.noticeLoss() != nil || c.Status() == Offline {
		return
	}
	if err := c.ensure(c.ctx); err != nil && time.Since(c.lostAt) > protocol.SeatHold {
		c.signOff(plain(err))
	}
}

// noticeLoss forgets a dead connection. It returns the cause if that ends the login.
func (c *Client) noticeLoss() error {
	k := c.conn
	c.conn = nil
	c.lock.Lock()
	status, alone := c.status, len(c.nodes) == 0
	c.lock.Unlock()
	if status == Offline {
		return nil
	}
	cause := lobby.Errorf(lobby.Unreachable, "The connection to %s was lost.", c.node)
	if k != nil {
		cause = k.cause
		if k.dismissed && (final(cause) || cause.Code == lobby.Unavailable && alone) {
			c.signOff(cause)
			return cause
		}
	}
	if status == Online {
		c.lostAt = time.Now()
		c.setStatus(Reconnecting, cause)
	}
	return nil
}

// final reports whether another attempt would only be refused again.
func final(err error) bool {
	return slices.Contains([]lobby.Code{lobby.Replaced, lobby.Banned, lobby.Expired, lobby.Forbidden, lobby.Taken}, lobby.CodeOf(err))
}

// move logs in again on the first server that works: those given, then any other.
func (c *Client) move(ctx context.Context, preferred ...string) error {
	c.hangUp()
	c.lock.Lock()
	addresses, token := slices.Concat(preferred, []string{c.node}, c.nodes, []string{c.address}), c.login.Token
	c.lock.Unlock()
	var first error
	for i, address := range addresses {
		if slices.Contains(addresses[:i], address) {
			continue
		}
		err := c.resumeAt(ctx, address, token)
		if err == nil {
			return nil
		}
		c.hangUp()
		if final(err) {
			c.signOff(err)
			return err
		}
		if first == nil {
			first = err
		}
	}
	if code := lobby.CodeOf(first); code == lobby.WrongVersion || code == lobby.UntrustedServer {
		c.signOff(first)
	}
	return first
}

func (c *Client) resumeAt(ctx context.Context, address, token string) error {
	if err := c.dial(ctx, address, redialTimeout); err != nil {
		return err
	}
	in, err := exchange(ctx, c.conn, protocol.Resume, protocol.Token{Token: token})
	if err != nil {
		return err
	}
	c.remember(in)
	if c.watching {
		_, err = exchange(ctx, c.conn, protocol.WatchRooms, protocol.Switch{On: true})
	}
	return err
}

// dial connects and greets.
func (c *Client) dial(ctx context.Context, address string, timeout time.Duration) error {
	attempt, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	defer context.AfterFunc(c.ctx, cancel)()
	stream, err := c.network.DialLobby(attempt, address)
	if err == nil {
		c.conn = newConn(c.ctx, address, stream, c.heard)
		info := c.game.Info()
		c.welcome, err = exchange(attempt, c.conn, protocol.Hello, protocol.Greeting{Protocol: protocol.Version, Game: info.Name, Rules: info.Rules})
	}
	if err == nil {
		c.node = address
		return nil
	}
	c.hangUp()
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case lobby.CodeOf(err) != "":
		return err
	case errors.Is(err, context.DeadlineExceeded):
		return lobby.Errorf(lobby.Unreachable, "Cannot reach %s: no answer within %v.", address, timeout)
	}
	return lobby.Errorf(lobby.Unreachable, "Cannot reach %s: %v.", address, innermost(err))
}

// innermost drops the layers that only repeat the address.
func innermost(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}

func (c *Client) hangUp() {
	if c.conn != nil {
		c.conn.close()
		c.conn = nil
	}
}

// signOff ends the login, for the given cause or, with none, by the player's wish.
func (c *Client) signOff(cause error) {
	c.hangUp()
	reason := ""
	if cause != nil {
		reason = cause.Error()
	}
	c.wait.end(reason)
	c.exit(reason)
	c.watching = false
	c.forgetChoices()
	c.remember(protocol.LoggedIn{})
	c.setStatus(Offline, cause)
}

func (c *Client) remember(in protocol.LoggedIn) {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.login, c.nodes = in.Login, in.Nodes.Nodes
}

func (c *Client) setStatus(status Status, cause error) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.status != status {
		c.status = status
		c.events.push(StatusChanged{status, cause})
	}
}
