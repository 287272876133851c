package cluster

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// sweep removes the records of dead terms from the stream. Every node does, and
// a purge can be repeated, so none has to be chosen for it.
func (t *term) sweep(ctx context.Context) error {
	ticker := time.NewTicker(renewInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-ticker.C:
		}
		for _, name := range t.cluster.doubtfulTerms() {
			if err := t.purgeIfDead(ctx, name); err != nil && ctx.Err() == nil {
				t.cluster.config.Logger.Warn("a dead node's records stay for now", "error", err)
				break
			}
		}
	}
}

// doubtfulTerms includes live ones whose lease is overdue: NATS announces no
// expiry that happens while a replicated stream is electing its leader.
func (c *Cluster) doubtfulTerms() (names []string) {
	c.lock.Lock()
	defer c.lock.Unlock()
	for name, p := range c.mirror {
		if !p.live || time.Since(p.renewed) > LeaseLifetime {
			names = append(names, name)
		}
	}
	return names
}

// purgeIfDead asks the stream, since the mirror may just not have read the lease
// yet. It leaves the lease's last message, which slower nodes have still to read.
func (t *term) purgeIfDead(ctx context.Context, name string) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	switch lease, err := t.stream.GetLastMsgForSubject(ctx, subject(name, kindLease)); {
	case errors.Is(err, jetstream.ErrMsgNotFound):
	case err != nil:
		return fmt.Errorf("read a lease: %w", err)
	case len(lease.Data) > 0:
		return nil
	}
	if err := t.stream.Purge(ctx, jetstream.WithPurgeSubject(subject(name, "*.*"))); err != nil {
		return fmt.Errorf("purge: %w", err)
	}
	t.cluster.update(func(n *news) {
		t.cluster.mirror.peer(name).setLive(false, n)
		delete(t.cluster.mirror, name)
	})
	return nil
}
