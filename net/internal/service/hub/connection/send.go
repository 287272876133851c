package connection

import (
	"sync"
	"time"

	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/control/wire"
	"github.com/mullion/mullion/net/lobby"
)

const (
	// maxUnsentBytes bounds what waits for one client. Past it the connection ends.
	maxUnsentBytes = 256 << 10
	// goodbyeTimeout is how long a client gets to take its last frame.
	goodbyeTimeout = time.Second
)

// Write buffers are shared, so that an idle connection holds none.
var writeBuffers = sync.Pool{New: func() any { return new([]byte) }}

// Notice packs a notice that is known to fit a frame.
func Notice[T any](kind lobby.Notice[T], value T) wire.Packed {
	frame, err := wire.Encode(uint16(kind), value)
	if err != nil {
		panic("connection: " + err.Error())
	}
	return frame
}

// Send queues a notice.
func (c *Conn) Send(frame wire.Packed) {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.send(frame)
}

func (c *Conn) send(frame wire.Packed) {
	mustFlush := c.enqueue(frame, 0)
	if mustFlush {
		c.helpers.Go(c.flush)
	}
}

// Dismiss ends the connection once the client has been told the cause.
func (c *Conn) Dismiss(cause *lobby.Error) {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.send(Notice(protocol.Goodbye, *shortened(cause)))
	if !c.ended {
		c.end()
		c.timer = time.AfterFunc(goodbyeTimeout, c.hangUp)
	}
}

// answer writes on the caller's goroutine, which spares a quick request a hand-over.
func (c *Conn) answer(number uint32, frame wire.Packed) {
	c.lock.Lock()
	mustFlush := c.enqueue(frame, number)
	c.lock.Unlock()
	if mustFlush {
		c.flush()
	}
}

func (c *Conn) refuse(number uint32, why *lobby.Error) {
	if frame, err := wire.Encode(protocol.Refusal, shortened(why)); err == nil {
		c.answer(number, frame)
	}
}

// shortened makes a refusal fit a frame, though it may quote what it was sent.
func shortened(why *lobby.Error) *lobby.Error { return lobby.Errorf(why.Code, "%.1000s", why.Text) }

// enqueue reports whether the caller has to flush. Call it under the lock.
func (c *Conn) enqueue(frame wire.Packed, number uint32) (mustFlush bool) {
	if c.ended {
		return false
	}
	if c.unsent == nil {
		c.unsent = writeBuffers.Get().(*[]byte)
	}
	if len(*c.unsent)+frame.Len() > maxUnsentBytes {
		c.gate.counts.note(notReading)
		c.end()
		c.cancel()
		return false
	}
	*c.unsent = frame.Append(*c.unsent, number)
	mustFlush, c.flushing = !c.flushing, true
	return mustFlush
}

// flush writes until nothing waits, and then hangs up if that was the last frame.
func (c *Conn) flush() {
	for {
		c.lock.Lock()
		batch, ended := c.unsent, c.ended
		c.unsent, c.flushing = nil, batch != nil
		c.lock.Unlock()
		if batch == nil {
			if ended {
				c.hangUp()
			}
			return
		}
		_, err := c.Stream.Write(*batch)
		*batch = (*batch)[:0]
		writeBuffers.Put(batch)
		if err != nil {
			c.hangUp()
		}
	}
}
