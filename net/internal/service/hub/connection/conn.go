package connection

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/control/wire"
	"github.com/mullion/mullion/net/lobby"
)

const (
	// maxStrangerFrameBytes is the frame limit before login.
	maxStrangerFrameBytes = 4 << 10
	// maxExcess is how many frames in a row may be over the rate before the connection ends.
	maxExcess = 100
)

// Handler carries out one connection's requests, one at a time and in order.
// It is called with no lock held.
type Handler interface {
	// Quick reports that requests of a type never wait, so the reading goroutine can carry them out.
	Quick(requestType uint16) bool
	// Answer returns a request's reply or its refusal. The context ends with the connection.
	Answer(ctx context.Context, request wire.Frame) (wire.Packed, *lobby.Error)
	// Ended is called once, when no request will follow. One may still be running.
	Ended()
}

// Step is how far a connection has come.
type Step int32

// A connection takes these steps in order.
const (
	Connected Step = iota
	Greeted
	LoggedIn
)

// Conn is one connection. At rest it has one goroutine, which reads. Others run
// only while there are requests to carry out or frames to write. No method
// waits or touches the stream, so all can be called under a lock.
type Conn struct {
	Link
	gate    *Gate
	handler Handler
	ctx     context.Context // its end closes the stream
	cancel  context.CancelFunc
	opened  time.Time

	requests, chat *rate.Limiter
	step, attempts atomic.Int32
	// heard is when the last frame came, as a duration since opened.
	heard atomic.Int64
	// helpers counts the goroutines beside the reader. They start under lock, and never once ended.
	helpers sync.WaitGroup

	lock sync.Mutex
	// ended says that nothing more is taken, to send or to do.
	ended    bool
	unsent   *[]byte
	flushing bool
	jobs     []func(context.Context)
	working  bool
	// timer runs watch until the connection has ended, and then limits the wait for its last frame.
	timer *time.Timer
}

func newConn(g *Gate, link Link) *Conn {
	c := &Conn{
		Link: link, gate: g, opened: g.now(),
		requests: newLimiter(g.limits.RequestRate, requestBurstSeconds),
		chat:     newLimiter(g.limits.ChatRate, chatBurstSeconds),
	}
	c.ctx, c.cancel = context.WithCancel(context.Background())
	return c
}

// Step returns how far the connection has come.
func (c *Conn) Step() Step { return Step(c.step.Load()) }

// Advance records the next step.
func (c *Conn) Advance(to Step) {
	c.step.Store(int32(to))
	if to == LoggedIn {
		c.gate.loggedIn(c)
	}
}

func (c *Conn) serve() {
	c.helpers.Add(1)
	context.AfterFunc(c.ctx, func() {
		defer c.helpers.Done()
		c.Stream.Close()
	})
	c.watchAfter(protocol.ProbeAfter)
	cause := c.read()
	if cause != nil {
		c.Dismiss(cause)
	} else {
		c.hangUp()
	}
	c.handler.Ended()
	c.helpers.Wait()
}

// read returns when the stream ends, or with the cause for which it must.
func (c *Conn) read() *lobby.Error {
	for excess := 0; ; {
		frame, err := wire.Read(c.Stream, c.frameLimit())
		if wire.Malformed(err) {
			c.CountMalformed()
			return lobby.Errorf(lobby.Invalid, "The server could not read a message: %v.", err)
		}
		if err != nil {
			return nil
		}
		now := c.gate.now()
		c.heard.Store(int64(now.Sub(c.opened)))
		if c.requests.AllowN(now, 1) {
			excess = 0
			c.dispatch(frame)
			continue
		}
		refusal := lobby.Errorf(lobby.Busy, "That is more than %g requests a second. Slow down.", c.gate.limits.RequestRate)
		if excess == maxExcess {
			return refusal
		}
		excess++
		c.gate.counts.note(tooFast)
		c.refuse(frame.Number, refusal)
	}
}

// frameLimit is asked before the wait for a frame. A login can finish during
// that wait, so one that is under way counts.
func (c *Conn) frameLimit() int {
	// In this order: a login advances the step before its job ends.
	if c.busy() || c.Step() == LoggedIn {
		return wire.MaxPayloadBytes
	}
	return maxStrangerFrameBytes
}

// hangUp ends the connection without a goodbye.
func (c *Conn) hangUp() {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.end()
	c.cancel()
}

// end is called under the lock.
func (c *Conn) end() {
	if !c.ended {
		c.ended = true
		c.gate.forget(c)
	}
	if c.timer != nil {
		c.timer.Stop()
	}
}

func (c *Conn) watchAfter(wait time.Duration) {
	c.lock.Lock()
	defer c.lock.Unlock()
	switch {
	case c.ended:
	case c.timer == nil:
		c.timer = time.AfterFunc(wait, c.watch)
	default:
		c.timer.Reset(wait)
	}
}

// watch probes a silent client, and gives up on one that is dead or does not log in.
func (c *Conn) watch() {
	age := c.gate.now().Sub(c.opened)
	silence := age - time.Duration(c.heard.Load())
	next := protocol.ProbeAfter - silence
	switch {
	case silence >= protocol.SilenceLimit:
		c.gate.counts.note(silent)
		c.hangUp()
		return
	case age >= protocol.LoginTimeout && c.Step() < LoggedIn && (!c.busy() || age >= protocol.LoginTimeout+RequestTimeout):
		c.gate.counts.note(unfinished)
		c.Dismiss(lobby.Errorf(lobby.Unreachable, "There was no login within %v.", protocol.LoginTimeout))
		return
	case silence >= protocol.ProbeAfter:
		next = min(protocol.ProbeAfter, protocol.SilenceLimit-silence)
		if c.Step() >= Greeted {
			c.Send(Notice(protocol.Probe, protocol.None{}))
		}
	}
	if age < protocol.LoginTimeout {
		next = min(next, protocol.LoginTimeout-age)
	}
	c.watchAfter(next)
}
