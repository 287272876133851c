// Package store joins the hub's repository ports into what an adapter provides,
// and copies one store into another. The adapters are the packages below it;
// storetest holds the suite that each must pass.
package store

import (
	"context"
	"time"

	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/board"
	"github.com/mullion/mullion/net/internal/service/hub/social"
)

// Store is everything that a server keeps. It is safe for concurrent use.
type Store interface {
	account.Repository
	social.Repository
	board.Repository
	// Ping reports whether the store can be reached.
	Ping(ctx context.Context) error
	// Backup writes a consistent copy to a new file while the store is in use,
	// or says what to use instead.
	Backup(ctx context.Context, path string) error
	Close() error
}

// Millis is how adapters keep a time: Unix milliseconds, with 0 for the zero time.
func Millis(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMilli()
}

// Time undoes [Millis]. The result is in UTC.
func Time(millis int64) time.Time {
	if millis == 0 {
		return time.Time{}
	}
	return time.UnixMilli(millis).UTC()
}

// Oriented returns the link as stored: seen from the lower id.
func Oriented(l social.Link) social.Link { return SeenBy(min(l.Me, l.Other), l) }

// SeenBy returns the link from the side of one of its two players.
func SeenBy(me account.ID, l social.Link) social.Link {
	if l.Me == me {
		return l
	}
	return l.Reversed()
}
