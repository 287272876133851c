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
		for _, name := range t.cluster.termsNotLive() {
			if err := t.purgeIfDead(ctx, name); err != nil && ctx.Err() == nil {
				t.cluster.config.Logger.Warn("a dead node's records stay for now", "error", err)
				break
			}
		}
	}
}

func (c *Cluster) termsNotLive() (names []string) {
	c.lock.Lock()
	defer c.lock.Unlock()
	for name, p := range c.mirror {
		if !p.live {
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
