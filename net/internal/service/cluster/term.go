package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// batchRecords stays well under the client's limit of unacknowledged publishes.
const batchRecords = 512

// term is one unbroken membership.
type term struct {
	cluster    *Cluster
	name       string
	connection *nats.Conn
	closed     chan struct{}
	js         jetstream.JetStream
	stream     jetstream.Stream
	consumer   jetstream.Consumer
	incoming   chan *nats.Msg
	lease      uint64        // the sequence number of its last renewal
	echo       chan struct{} // a renewal has come back through the stream
}

func subject(term, key string) string { return statePrefix + term + "." + key }

// beginTerm connects and takes a lease. It gives up the lease of the previous
// term first, so that no one sees this node twice.
func (c *Cluster) beginTerm(ctx context.Context, number int, previous string) (*term, error) {
	t := &term{
		cluster:  c,
		name:     fmt.Sprintf("%s-%d", c.process, number),
		closed:   make(chan struct{}),
		incoming: make(chan *nats.Msg, MaxQueuedMessages),
		echo:     make(chan struct{}, 1),
	}
	// NATS leaves a request that it has refused unanswered, and says so on the side.
	ctx, refused := context.WithCancelCause(ctx)
	defer refused(nil)
	var err error
	t.connection, err = c.connect(t.closed, refused)
	if err != nil {
		return nil, err
	}
	err = t.enrol(ctx, previous)
	if hasCode(err, codeStreamFull) {
		// Only a member sweeps, and nobody can become one. Emptied, the stream makes every node begin again.
		err = errors.Join(fmt.Errorf("the shared state is full, so raise --nats-max-bytes: %w", err), t.stream.Purge(ctx))
	}
	if denied := t.connection.LastError(); errors.Is(denied, nats.ErrPermissionViolation) {
		err = fmt.Errorf("the NATS user lacks a permission that the manual's Hosting page lists: %w", denied)
	}
	if err != nil {
		t.connection.Close()
		return nil, err
	}
	c.reconnected()
	c.config.Logger.Info("joined the other nodes", "nats", t.connection.ConnectedAddr(), "term", t.name)
	return t, nil
}

func (t *term) enrol(ctx context.Context, previous string) (err error) {
	ctx, cancel := context.WithTimeout(ctx, LeaseLifetime)
	defer cancel()
	t.js, err = jetstream.New(t.connection)
	if err != nil {
		return err
	}
	t.stream, err = openStream(ctx, t.js, t.cluster.config)
	if err != nil {
		return err
	}
	for _, subject := range []string{nodePrefix + t.name, allSubject} {
		if _, err := t.connection.ChanSubscribe(subject, t.incoming); err != nil {
			return fmt.Errorf("subscribe: %w", err)
		}
	}
	// The stream holds only the last message of each subject, so all of it is the present.
	t.consumer, err = t.stream.OrderedConsumer(ctx, jetstream.OrderedConsumerConfig{InactiveThreshold: removalLifetime, MaxResetAttempts: 1})
	if err != nil {
		return fmt.Errorf("follow the stream: %w", err)
	}
	if previous != "" {
		if err := t.release(ctx, previous); err != nil {
			return err
		}
	}
	return t.renew(ctx)
}

// serve runs the term until something fails or ctx ends, and returns the cause.
func (t *term) serve(ctx context.Context) error {
	running, fail := context.WithCancelCause(ctx)
	var group sync.WaitGroup
	for _, job := range []func(context.Context) error{t.publish, t.follow, t.watch, t.sweep, t.sendMessages, t.deliverMessages} {
		group.Go(func() { fail(job(running)) })
	}
	group.Wait()
	if ctx.Err() != nil {
		t.sendQueued()
		parting, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		_ = t.release(parting, t.name) // otherwise the lease runs out
		cancel()
	}
	t.connection.Close()
	t.sendQueued()
	fail(nil)
	return context.Cause(running)
}

// renew extends the lease only if it is the one that we last wrote. So a node
// that has been declared dead cannot come back under the same name.
func (t *term) renew(ctx context.Context) error {
	data, err := json.Marshal(t.cluster.takeNode())
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	ack, err := t.js.Publish(ctx, subject(t.name, kindLease), data,
		jetstream.WithMsgTTL(LeaseLifetime), jetstream.WithExpectLastSequencePerSubject(t.lease))
	if err != nil {
		return fmt.Errorf("renew the lease: %w", err)
	}
	t.lease = ack.Sequence
	return nil
}

func (t *term) release(ctx context.Context, name string) error {
	if _, err := t.js.Publish(ctx, subject(name, kindLease), nil, jetstream.WithMsgTTL(removalLifetime)); err != nil {
		return fmt.Errorf("give up a lease: %w", err)
	}
	return nil
}

// publish keeps the lease alive and the stream up to date.
func (t *term) publish(ctx context.Context) error {
	ticker := time.NewTicker(renewInterval)
	defer ticker.Stop()
	for {
		var err error
		select {
		case <-ctx.Done():
			return nil
		case <-ticker.C:
			err = t.renew(ctx)
			if dropped := t.cluster.dropped.Swap(0); dropped > 0 {
				t.cluster.config.Logger.Warn("messages for other nodes dropped: NATS is not keeping up", "count", dropped)
			}
		case <-t.cluster.changed:
			records, nodeChanged := t.cluster.takeUnpublished(batchRecords)
			// The load goes first, so that whoever sees a new room also counts it.
			if nodeChanged {
				err = t.renew(ctx)
			}
			if err == nil {
				err = t.publishRecords(ctx, records)
			}
		}
		if err != nil {
			return err
		}
	}
}

// publishRecords waits for every acknowledgement. A batch holds a subject only
// once, so a retry inside the client cannot put an old value over a new one.
func (t *term) publishRecords(ctx context.Context, records map[string][]byte) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	acks := make([]jetstream.PubAckFuture, 0, len(records))
	for key, data := range records {
		var options []jetstream.PublishOpt
		if data == nil {
			options = append(options, jetstream.WithMsgTTL(removalLifetime))
		}
		ack, err := t.js.PublishAsync(subject(t.name, key), data, options...)
		if err != nil {
			return fmt.Errorf("publish %s: %w", key, err)
		}
		acks = append(acks, ack)
	}
	for _, ack := range acks {
		select {
		case <-ack.Ok():
		case err := <-ack.Err():
			return fmt.Errorf("publish: %w", err)
		case <-ctx.Done():
			return fmt.Errorf("publish: %w", ctx.Err())
		}
	}
	return nil
}

// follow keeps the mirror up to date.
func (t *term) follow(ctx context.Context) error {
	messages, err := t.consumer.Messages()
	if err != nil {
		return fmt.Errorf("follow the stream: %w", err)
	}
	defer messages.Stop()
	for {
		m, err := messages.Next(jetstream.NextContext(ctx))
		if err != nil {
			return fmt.Errorf("follow the stream: %w", err)
		}
		t.take(m.Subject(), m.Data())
	}
}

func (t *term) take(subject string, data []byte) {
	c := t.cluster
	name, key, _ := strings.Cut(strings.TrimPrefix(subject, statePrefix), ".")
	if name == t.name {
		if key == kindLease {
			select {
			case t.echo <- struct{}{}:
			default:
			}
		}
		return
	}
	var err error
	c.update(func(n *news) {
		if strings.HasPrefix(name, c.process) {
			c.mirror.peer(name) // an earlier term of ours: only to be swept
			return
		}
		err = c.mirror.apply(name, key, data, n)
	})
	if err != nil {
		c.config.Logger.Warn("another node's record cannot be read", "subject", subject, "error", err)
	}
}

// watch ends a term whose connection has closed, or whose mirror has gone stale.
func (t *term) watch(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-t.echo:
		case <-t.closed:
			return fmt.Errorf("connection lost: %w", cmp.Or(t.connection.LastError(), nats.ErrConnectionClosed))
		case <-time.After(2 * LeaseLifetime):
			return errors.New("the stream has stopped arriving")
		}
	}
}
