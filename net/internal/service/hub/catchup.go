package hub

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/mullion/mullion/net/internal/service/hub/connection"
	"github.com/mullion/mullion/net/internal/service/hub/peers"
)

const (
	// banCheckInterval bounds how long a ban goes unnoticed if its node is never heard from again.
	banCheckInterval = 30 * time.Second
	// reloadGap spreads the reading of everyone's contacts, which leaves the store room for logins.
	reloadGap = time.Millisecond
)

// catchUp makes up for messages between nodes, which are lost while one is cut
// off. What they would have told is in the store, so it reads that again
// whenever a node comes or goes.
type catchUp struct {
	hub     *Hub
	due     chan struct{}
	cancel  context.CancelFunc
	running sync.WaitGroup
}

func startCatchUp(h *Hub) *catchUp {
	ctx, cancel := context.WithCancel(context.Background())
	u := &catchUp{hub: h, due: make(chan struct{}, 1), cancel: cancel}
	if h.config.Peers != peers.Alone() {
		u.running.Go(func() { u.run(ctx) })
	}
	return u
}

func (u *catchUp) soon() {
	select {
	case u.due <- struct{}{}:
	default:
	}
}

func (u *catchUp) stop() {
	u.cancel()
	u.running.Wait()
}

func (u *catchUp) run(ctx context.Context) {
	ticker := time.NewTicker(banCheckInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			u.enforceBans(ctx)
		case <-u.due:
			u.enforceBans(ctx)
			u.reloadAllContacts(ctx)
		}
	}
}

func (u *catchUp) enforceBans(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, connection.RequestTimeout)
	defer cancel()
	bans, err := u.hub.config.Accounts.Bans(ctx)
	if err != nil {
		u.hub.log.Debug("bans not read", "error", err)
	} else if len(bans) > 0 {
		u.hub.locked(func() { u.hub.enforce(bans) })
	}
}

func (u *catchUp) reloadAllContacts(ctx context.Context) {
	var clients []*client
	u.hub.locked(func() { clients = slices.Collect(maps.Values(u.hub.clients)) })
	for _, c := range clients {
		if !c.player.Guest && ctx.Err() == nil {
			u.hub.locked(func() { reloadContacts(c) })
			time.Sleep(reloadGap)
		}
	}
}
