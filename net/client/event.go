package client

import (
	"context"
	"sync"

	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/control/wire"
	"github.com/mullion/mullion/net/lobby"
)

// maxQueuedEvents bounds the events not yet polled. Past it the oldest is dropped.
const maxQueuedEvents = 1024

// Event is something that happened unasked: one of the types below, or a
// game's own notice, which [Heard] reads.
type Event interface{ event() }

type (
	// StatusChanged reports a new [Status]. Err is the cause, unless the player asked for it.
	StatusChanged struct {
		Status Status
		Err    error
	}
	// Announced is a line from the server to everyone, such as that it is shutting down.
	Announced struct{ Text string }
	// RoomsChanged is the new list of rooms, while [Client.WatchRooms] is on.
	RoomsChanged struct{ Rooms []lobby.Listing }
	// RoomChanged is the player's room, on entering it and on each change.
	RoomChanged struct{ lobby.Room }
	// RoomLeft says that the player is in no room. Reason is empty if they chose to go.
	RoomLeft struct{ Reason string }
	// Chatted is a line of the room's chat, the player's own too.
	Chatted struct{ lobby.ChatLine }
	// MatchEnded is the result of the room's match. [MatchSaved] follows.
	MatchEnded struct{ lobby.Result }
	// MatchSaved says that a result is stored or, in Problem, why it is not.
	MatchSaved struct{ Match, Problem string }
	// ContactChanged is a contact's new relation or presence. Its Unread is not set.
	ContactChanged struct{ lobby.Contact }
	// MessageReceived is a private message from a friend.
	MessageReceived struct{ lobby.Message }
	// Invited is a friend's invitation to a room.
	Invited struct{ lobby.Invitation }

	gameNotice struct{ frame wire.Frame }
)

func (StatusChanged) event()   {}
func (Announced) event()       {}
func (RoomsChanged) event()    {}
func (RoomChanged) event()     {}
func (RoomLeft) event()        {}
func (Chatted) event()         {}
func (MatchEnded) event()      {}
func (MatchSaved) event()      {}
func (ContactChanged) event()  {}
func (MessageReceived) event() {}
func (Invited) event()         {}
func (gameNotice) event()      {}

// Heard returns what an event holds, if it is the given notice of the game's own.
func Heard[T any](e Event, notice lobby.Notice[T]) (value T, ok bool) {
	if e, ok := e.(gameNotice); ok && e.frame.Type == uint16(notice) {
		value, err := wire.Decode[T](e.frame.Body)
		return value, err == nil
	}
	return value, false
}

// Poll returns the next event, or nil if there is none. Call it each frame
// until it returns nil.
func (c *Client) Poll() Event { return c.events.pop() }

// Next is like Poll, but waits for an event. Never call it from a frame.
func (c *Client) Next(ctx context.Context) (Event, error) {
	for {
		if e := c.Poll(); e != nil {
			return e, nil
		}
		select {
		case <-c.events.arrived:
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-c.stopped:
			return nil, errClosed()
		}
	}
}

// heard takes a notice, on the connection's goroutine. One that this version
// does not know is left alone.
func (c *Client) heard(k *conn, frame wire.Frame) {
	push := c.events.push
	if frame.Type >= lobby.FirstGameMessage {
		push(gameNotice{frame})
	}
	on(frame, protocol.Announcement, func(t protocol.Text) { push(Announced(t)) })
	on(frame, protocol.NodesChanged, func(n protocol.Nodes) {
		c.lock.Lock()
		defer c.lock.Unlock()
		c.nodes = n.Nodes
	})
	on(frame, protocol.RoomsChanged, func(protocol.None) { signal(c.listStale) })
	on(frame, protocol.Entered, func(a protocol.Admission) {
		c.entered(k, a)
		c.wait.entered(a.Room)
	})
	on(frame, protocol.RoomChanged, c.roomChanged)
	on(frame, protocol.Left, func(t protocol.Text) { c.exit(t.Text) })
	on(frame, protocol.Chatted, func(line lobby.ChatLine) { push(Chatted{line}) })
	on(frame, protocol.MatchEnded, func(r lobby.Result) { c.pushOnce(&c.endedMatch, r.Match, MatchEnded{k.standings.complete(r)}) })
	on(frame, protocol.MoreStandings, k.standings.add)
	on(frame, protocol.MatchRated, func(r protocol.Ratings) { c.pushOnce(&c.ratedMatch, r.Match, MatchRated(r)) })
	on(frame, protocol.MatchSaved, func(s protocol.Saving) { c.pushOnce(&c.savedMatch, s.Match, MatchSaved(s)) })
	on(frame, protocol.QueueChanged, c.wait.changed)
	on(frame, protocol.QueueLeft, func(t protocol.Text) { c.wait.end(t.Text) })
	on(frame, protocol.MatchFound, c.matchFound)
	on(frame, protocol.ContactChanged, func(contact lobby.Contact) { push(ContactChanged{contact}) })
	on(frame, protocol.MessageReceived, func(m lobby.Message) { push(MessageReceived{m}) })
	on(frame, protocol.Invited, func(i lobby.Invitation) { push(Invited{i}) })
}

// pushOnce drops news of a match that the server has repeated after a reconnection.
func (c *Client) pushOnce(latest *string, match string, e Event) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if *latest != match {
		*latest = match
		c.events.push(e)
	}
}

func on[T any](frame wire.Frame, notice lobby.Notice[T], do func(T)) {
	if frame.Type == uint16(notice) {
		if value, err := wire.Decode[T](frame.Body); err == nil {
			do(value)
		}
	}
}

type eventQueue struct {
	lock    sync.Mutex
	events  []Event
	arrived chan struct{}
}

func (q *eventQueue) push(e Event) {
	q.lock.Lock()
	defer q.lock.Unlock()
	if len(q.events) == maxQueuedEvents {
		q.events = q.events[1:]
	}
	q.events = append(q.events, e)
	signal(q.arrived)
}

func (q *eventQueue) pop() Event {
	q.lock.Lock()
	defer q.lock.Unlock()
	if len(q.events) == 0 {
		return nil
	}
	e := q.events[0]
	q.events[0], q.events = nil, q.events[1:]
	return e
}

func signal(token chan<- struct{}) {
	select {
	case token <- struct{}{}:
	default:
	}
}
