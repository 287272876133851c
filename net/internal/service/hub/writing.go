package hub

import (
	"context"
	"errors"

	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/board"
)

// writing has, for each player, the latest result of this node that is yet to
// change their record. Results are written in order, so it stands for any before
// it. Use it under the hub's lock.
type writing map[account.ID]*write

type write struct {
	match board.MatchID
	// tried closes after the first attempt, and done when there will be no other.
	tried, done chan struct{}
}

// begin returns the function to call with the outcome of the first attempt.
func (w writing) begin(result board.Result) (tried func(error)) {
	pending := &write{match: result.Match, tried: make(chan struct{}), done: make(chan struct{})}
	for _, m := range result.Members {
		if m.Unsettled {
			w[m.ID] = pending
		}
	}
	return func(err error) {
		close(pending.tried)
		if !errors.Is(err, board.ErrSpooled) {
			w.end(result)
		}
	}
}

// end is repeatable.
func (w writing) end(result board.Result) {
	var ended *write
	for _, m := range result.Members {
		if pending := w[m.ID]; pending != nil && pending.match == result.Match {
			ended = pending
			delete(w, m.ID)
		}
	}
	if ended != nil {
		close(ended.done)
	}
}

// awaitWrites waits until the players' records have what their matches on this
// node did to them. A result that the store has failed to take gets only
// storePatience, which covers its next attempt. Call it without the lock.
func (h *Hub) awaitWrites(ctx context.Context, players []account.ID) error {
	writes := map[*write]struct{}{}
	h.locked(func() {
		for _, player := range players {
			if pending := h.writing[player]; pending != nil {
				writes[pending] = struct{}{}
			}
		}
	})
	for pending := range writes {
		select {
		case <-pending.tried:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	ctx, cancel := context.WithTimeout(ctx, storePatience)
	defer cancel()
	for pending := range writes {
		select {
		case <-pending.done:
		case <-ctx.Done():
		}
	}
	return nil
}
