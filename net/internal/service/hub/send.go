package hub

import (
	"sync"
	"time"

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

type sendQueue struct {
	lock     sync.Mutex
	unsent   *[]byte
	flushing bool
	// ended says that nothing more is taken.
	ended bool
}

func (q *sendQueue) hasEnded() bool {
	q.lock.Lock()
	defer q.lock.Unlock()
	return q.ended
}

// enqueue reports whether the caller has to start a flush.
func (s *session) enqueue(frame wire.Packed, number uint32, last bool) bool {
	q := &s.out
	q.lock.Lock()
	defer q.lock.Unlock()
	if q.ended {
		return false
	}
	if q.unsent == nil {
		q.unsent = writeBuffers.Get().(*[]byte)
	}
	if len(*q.unsent)+frame.Len() > maxUnsentBytes {
		q.ended = true
		s.hub.counts.note(NotReading)
		go s.hangUp()
		return false
	}
	*q.unsent, q.ended = frame.Append(*q.unsent, number), last
	idle := !q.flushing
	q.flushing = true
	return idle
}

// send queues a notice. It never waits, so it can be called under the hub's lock.
func (s *session) send(frame wire.Packed) {
	if s.enqueue(frame, 0, false) {
		go s.flush()
	}
}

// sendLast is send, and then the end of the connection.
func (s *session) sendLast(frame wire.Packed) {
	if s.enqueue(frame, 0, true) {
		go s.flush()
	}
	time.AfterFunc(goodbyeTimeout, s.hangUp)
}

// answer sends on the caller's goroutine, which spares a quick request a hand-over.
func (s *session) answer(frame wire.Packed, number uint32) {
	if s.enqueue(frame, number, false) {
		s.flush()
	}
}

func (s *session) flush() {
	q := &s.out
	for {
		q.lock.Lock()
		batch, ended := q.unsent, q.ended
		q.unsent, q.flushing = nil, batch != nil
		q.lock.Unlock()
		if batch == nil {
			if ended {
				s.hangUp()
			}
			return
		}
		_, err := s.link.Stream.Write(*batch)
		*batch = (*batch)[:0]
		writeBuffers.Put(batch)
		if err != nil {
			s.hangUp()
		}
	}
}

// notice packs one of the hub's own notices, all of which fit a frame.
func notice[T any](kind lobby.Notice[T], value T) wire.Packed {
	frame, err := wire.Encode(uint16(kind), value)
	if err != nil {
		panic("hub: " + err.Error())
	}
	return frame
}

func tell[T any](s *session, kind lobby.Notice[T], value T) { s.send(notice(kind, value)) }
