package lobbyroom

import (
	"fmt"
	"slices"
	"time"

	"github.com/mullion/mullion/net/lobby"
)

const (
	// drainLinger lets a match's last datagrams through before a draining server closes its room.
	drainLinger = 2 * time.Second
	// resultPatience is how long a closed room waits for the result of the match that it stopped.
	resultPatience = 5 * time.Second
)

// resetIdleTimer puts off the closing of a waiting room, unless the server is draining.
func (r *Room) resetIdleTimer() {
	if r.state == lobby.Waiting && !r.closed && !r.draining && r.rated == nil {
		r.due = r.now.Add(r.config.IdleLimit)
	}
}

func (Wake) apply(r *Room) error {
	for _, m := range slices.Clone(r.members) {
		if !r.closed && !m.connected() && !r.now.Before(m.heldUntil) {
			r.leave(m, "", "%s left.")
		}
	}
	switch {
	case r.due.IsZero() || r.now.Before(r.due):
	case r.closed:
		r.release()
	case r.state == lobby.Starting:
		r.countDown(r.countdown - 1)
	case r.state == lobby.InGame:
		r.endLongPause()
	case r.rated != nil:
		r.wakeRated()
	case r.draining:
		r.close(Close{Reason: ShuttingDown})
	default:
		r.close(Close{Reason: fmt.Sprintf("The room was closed: nothing happened in it for %v.", r.config.IdleLimit)})
	}
	return nil
}

func (Drain) apply(r *Room) error {
	r.draining = true
	if r.state == lobby.InGame {
		r.say("The server is shutting down. This match can finish.")
	} else {
		r.close(Close{Reason: ShuttingDown})
	}
	return nil
}

func (e Close) apply(r *Room) error {
	r.close(e)
	return nil
}

func (r *Room) close(e Close) {
	if !r.closed {
		if !e.DropMatch {
			r.stop()
		}
		for _, m := range slices.Clone(r.members) {
			r.remove(m, e.Reason)
		}
		r.closed, r.host, r.listed, r.due = true, nil, Listed{}, r.now.Add(resultPatience)
		r.emit(Closed{e.Reason})
		if r.rated != nil && r.state != lobby.InGame {
			r.emit(r.rated.calledOff())
		}
	}
	if r.state != lobby.InGame || e.DropMatch {
		r.release()
	}
}

func (r *Room) release() {
	r.released, r.due = true, time.Time{}
	r.returnToWaiting()
	r.emit(Released{})
}
