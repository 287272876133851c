package client

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/lobby"
)

// maxMissedMatches is how many rooms in a row may be out of reach before the
// client gives up, since each one keeps other players waiting.
const maxMissedMatches = 3

type (
	// QueueChanged says that the player is in the queue. It comes on entering,
	// every few seconds after that, and again when a match is called off.
	QueueChanged struct{ lobby.Queue }
	// QueueLeft says that the wait has ended with no match. Reason is empty if the player chose to go.
	QueueLeft struct{ Reason string }
	// MatchFound says that the queue has made a match. The client goes to its room
	// by itself, and [RoomChanged] follows; if it cannot, [QueueChanged] or
	// [QueueLeft] does. A match with a guest in it is not Rated.
	MatchFound struct{ Rated bool }
)

func (QueueChanged) event() {}
func (QueueLeft) event()    {}
func (MatchFound) event()   {}

// EnterQueue waits, alone, for a match of a rated game, and leaves the room that
// the player is in. They will play with the [Client.Choices] that they have now.
// The result comes once the player is in the queue, and [MatchFound] or
// [QueueLeft] ends the wait. After a lost connection the client enters again by
// itself.
func (c *Client) EnterQueue(ctx context.Context) *Ack {
	return queue(ctx, c, func(ctx context.Context) (none protocol.None, err error) {
		if err := c.ensure(ctx); err != nil {
			return none, err
		}
		c.wait.askedBy = nil
		return none, c.enterQueue(ctx, false)
	})
}

// QueueParty puts the room's seated members in the queue, to play on one team
// with the choices that they have made in the room. It is for the host, once the
// others are ready. They stay in the room until a match is found, and any change
// among them ends the wait for all.
func (c *Client) QueueParty(ctx context.Context) *Ack {
	return queue(ctx, c, func(ctx context.Context) (protocol.None, error) {
		c.wait.askedBy = nil
		return ask(ctx, c, protocol.QueueParty, protocol.None{})
	})
}

// LeaveQueue ends the wait, for the player's party too. It does nothing once the
// player has entered the match's room.
func (c *Client) LeaveQueue(ctx context.Context) *Ack {
	return queue(ctx, c, c.leaveQueue)
}

func (c *Client) leaveQueue(ctx context.Context) (protocol.None, error) {
	// Before, so that a reconnection does not enter again; after, for a notice that was on its way.
	c.wait.end("")
	defer c.wait.end("")
	return ask(ctx, c, protocol.LeaveQueue, protocol.None{})
}

// Queue returns the player's wait, with its Seconds up to date. They are waiting
// from [QueueChanged] until [QueueLeft], or until they enter the match's room.
func (c *Client) Queue() (status lobby.Queue, waiting bool) {
	w := &c.wait
	w.lock.Lock()
	defer w.lock.Unlock()
	if !w.active {
		return status, false
	}
	status = w.status
	status.Seconds += int(time.Since(w.heardAt) / time.Second)
	return status, true
}

// FindMatch is like [Client.EnterQueue], but its result is the room of the match
// that is found, however long that takes. Other requests run meanwhile. Ending ctx
// leaves the queue, and if the player leaves it in another way the error is
// [context.Canceled].
func (c *Client) FindMatch(ctx context.Context) *Pending[lobby.Room] {
	result := &Pending[lobby.Room]{done: make(chan struct{})}
	entered := queue(ctx, c, func(ctx context.Context) (none protocol.None, err error) {
		if err := c.ensure(ctx); err != nil {
			return none, err
		}
		c.wait.await(result)
		return none, c.enterQueue(ctx, false)
	})
	go func() {
		_, err := entered.Wait()
		if err == nil {
			select {
			case <-result.done:
				return
			case <-ctx.Done():
				err = ctx.Err()
			case <-c.ctx.Done():
				err = errClosed()
			}
		}
		if ctx.Err() != nil {
			// The player may have asked for another wait by the time that this runs.
			queue(c.ctx, c, func(ctx context.Context) (none protocol.None, err error) {
				if c.wait.askedBy != result {
					return none, nil
				}
				return c.leaveQueue(ctx)
			})
		}
		result.finish(lobby.Room{}, err)
	}()
	return result
}

// enterQueue asks here and, if this server is draining, on another.
func (c *Client) enterQueue(ctx context.Context, again bool) error {
	request := protocol.Queuing{Choices: c.Choices(), Again: again}
	elsewhere, err := exchange(ctx, c.conn, protocol.EnterQueue, request)
	if err == nil && len(elsewhere.Nodes) > 0 {
		if err := c.move(ctx, elsewhere.Nodes...); err != nil {
			return err
		}
		elsewhere, err = exchange(ctx, c.conn, protocol.EnterQueue, request)
	}
	switch {
	case lobby.CodeOf(err) == lobby.NotOffered:
		c.forgetChoices()
	case len(elsewhere.Nodes) > 0:
		return lobby.Errorf(lobby.Unavailable, "The server is shutting down, and no other could be reached.")
	}
	return err
}

// requeue follows a reconnection, since the server ends a wait with its
// connection. It fails only if another attempt might do better.
func (c *Client) requeue(ctx context.Context) error {
	w := &c.wait
	w.lock.Lock()
	lost, party, missed := w.active && w.found == "", len(w.status.Party) > 1, w.missed > 0
	w.lock.Unlock()
	if !lost {
		return nil
	}
	if _, inside := c.Room(); (inside || party) && !missed {
		w.end("The connection was lost, which took your party out of the queue.")
		return nil
	}
	return c.enterAgain(ctx)
}

// enterAgain ends the wait if the server refuses, and fails if it cannot be asked.
func (c *Client) enterAgain(ctx context.Context) error {
	err := c.enterQueue(ctx, true)
	if err == nil || lobby.CodeOf(err) == lobby.Unreachable || c.conn == nil {
		return err
	}
	c.wait.end(err.Error())
	return nil
}

// matchFound takes the notice, on the connection's goroutine.
func (c *Client) matchFound(found protocol.Found) {
	w := &c.wait
	party, _ := c.Room()
	w.lock.Lock()
	defer w.lock.Unlock()
	if !w.active {
		return
	}
	w.found, w.partyRoom = found.Code, party.Code
	c.events.push(MatchFound{Rated: found.Rated})
	queue(c.ctx, c, func(ctx context.Context) (none protocol.None, err error) {
		c.goToMatch(ctx, found.Code)
		return none, nil
	})
}

// goToMatch joins the room that was found, or else returns to the queue.
func (c *Client) goToMatch(ctx context.Context, code string) {
	if !c.wait.headingFor(code) {
		return
	}
	_, err := c.enterPatiently(ctx, func(ctx context.Context, here bool) (protocol.Entry, error) {
		return ask(ctx, c, protocol.JoinRoom, protocol.Joining{Room: code, Again: true, Here: here, Choices: c.Choices()})
	})
	if err == nil || !c.wait.headingFor(code) {
		return
	}
	missed := c.wait.miss()
	switch {
	case missed >= maxMissedMatches:
		c.wait.end(fmt.Sprintf("The matches that were found could not be reached. %v", plain(err)))
	case c.conn != nil:
		_ = c.enterAgain(ctx) // with no connection, requeue does it once there is one
	}
}

// A queueWait is the client's time in the queue, as the server has told it.
type queueWait struct {
	events *eventQueue
	// askedBy is the call of [Client.FindMatch] that asked for the latest wait, if
	// one did. Only the goroutine that runs requests touches it.
	askedBy *Pending[lobby.Room]

	lock    sync.Mutex
	active  bool
	status  lobby.Queue
	heardAt time.Time
	// found is the code of the room to go to, and partyRoom that of the one to leave for it.
	found, partyRoom string
	missed           int
	// results are those of the calls of [Client.FindMatch] that are waiting.
	results []*Pending[lobby.Room]
}

func (w *queueWait) changed(status lobby.Queue) {
	w.lock.Lock()
	defer w.lock.Unlock()
	w.active, w.status, w.heardAt, w.found = true, status, time.Now(), ""
	w.events.push(QueueChanged{status})
}

func (w *queueWait) await(result *Pending[lobby.Room]) {
	w.lock.Lock()
	defer w.lock.Unlock()
	w.askedBy, w.results = result, append(slices.DeleteFunc(w.results, (*Pending[lobby.Room]).Done), result)
}

func (w *queueWait) headingFor(code string) bool {
	w.lock.Lock()
	defer w.lock.Unlock()
	return w.found == code
}

// miss gives up on the room that was found.
func (w *queueWait) miss() (missed int) {
	w.lock.Lock()
	defer w.lock.Unlock()
	w.found = ""
	w.missed++
	return w.missed
}

// entered ends the wait of a player who was on the way to a match, and is in a new room.
func (w *queueWait) entered(room lobby.Room) {
	w.lock.Lock()
	defer w.lock.Unlock()
	switch {
	case w.found == "" || room.Code == w.partyRoom:
	case room.Code == w.found:
		w.finish(room, nil)
	default:
		w.abandon("")
	}
}

// end ends the wait, if there is one, with no match.
func (w *queueWait) end(reason string) {
	w.lock.Lock()
	defer w.lock.Unlock()
	if w.active {
		w.abandon(reason)
	}
}

func (w *queueWait) abandon(reason string) {
	w.events.push(QueueLeft{reason})
	var err error = lobby.Errorf(lobby.Unavailable, "%s", reason)
	if reason == "" {
		err = context.Canceled
	}
	w.finish(lobby.Room{}, err)
}

func (w *queueWait) finish(room lobby.Room, err error) {
	for _, result := range w.results {
		result.finish(room, err)
	}
	w.active, w.found, w.missed, w.results = false, "", 0, nil
}
