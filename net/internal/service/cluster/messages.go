package cluster

import (
	"context"
	"encoding/binary"
	"errors"

	"github.com/nats-io/nats.go"

	"github.com/mullion/mullion/net/internal/service/hub/account"
)

const playerIDBytes = 8

type envelope struct {
	subject string
	data    []byte
}

// Send implements [peers.Network].
func (c *Cluster) Send(player account.ID, message []byte) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if _, term, found := c.elsewhere(player); found {
		c.enqueue(envelope{nodePrefix + term, append(binary.BigEndian.AppendUint64(nil, uint64(player)), message...)})
	}
}

// Broadcast implements [peers.Network].
func (c *Cluster) Broadcast(message []byte) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.outage == nil {
		c.enqueue(envelope{allSubject, message})
	}
}

// enqueue stands between the hub and Publish, which blocks when NATS stops reading.
func (c *Cluster) enqueue(e envelope) {
	select {
	case c.outgoing <- e:
	default:
		c.dropped.Add(1)
	}
}

func (t *term) sendMessages(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case e := <-t.cluster.outgoing:
			if err := t.send(e); err != nil {
				return err
			}
		}
	}
}

func (t *term) send(e envelope) error {
	err := t.connection.Publish(e.subject, e.data)
	if errors.Is(err, nats.ErrMaxPayload) {
		t.cluster.config.Logger.Error("message is larger than NATS's max_payload; dropped", "bytes", len(e.data))
		return nil
	}
	return err
}

// sendQueued empties the queue when a term ends. On a dead connection that drops
// the messages, which would be stale by the next term.
func (t *term) sendQueued() {
	for range len(t.cluster.outgoing) {
		_ = t.send(<-t.cluster.outgoing)
	}
}

func (t *term) deliverMessages(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case m := <-t.incoming:
			t.cluster.deliver(m)
		}
	}
}

func (c *Cluster) deliver(m *nats.Msg) {
	c.lock.Lock()
	listener := c.listener
	c.lock.Unlock()
	switch {
	case listener == nil:
	case m.Subject == allSubject:
		listener.Heard(m.Data)
	case len(m.Data) >= playerIDBytes:
		listener.Delivered(account.ID(binary.BigEndian.Uint64(m.Data)), m.Data[playerIDBytes:])
	}
}
