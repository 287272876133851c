// Package cluster joins servers into one service over NATS with JetStream.
//
// The nodes keep their state in one stream, which holds the last message of
// each subject, and every node mirrors it in memory:
//
//	mullion.v1.state.TERM.lease        the node; NATS expires it unless it is renewed
//	mullion.v1.state.TERM.room.ID      one of its rooms; an empty message removes it
//	mullion.v1.state.TERM.player.ID    one of its players; likewise
//	mullion.v1.state.TERM.party.ID     one of its parties in a queue; likewise
//
// A term is one unbroken connection of one process. Its records count only
// while its lease lives, and a lease that has expired cannot be renewed. So NATS
// alone decides who is a member, and the remedy for every failure is the same:
// connect again, begin a new term, and publish everything afresh.
//
// Messages for players are not stored:
//
//	mullion.v1.node.TERM    the player's id in 8 bytes, big-endian, then the message
//	mullion.v1.all          a broadcast
package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mullion/mullion/net/internal/service/hub/peers"
)

// LeaseLifetime is how long a node counts as alive after it was last heard from.
const LeaseLifetime = 5 * time.Second

// MaxReplicas is the most copies of a stream that JetStream keeps.
const MaxReplicas = 5

// MinBytes is the smallest stream that is of use: it holds a few thousand players.
const MinBytes = 1 << 20

// MaxQueuedMessages is how many messages may wait to be sent, and how many to be
// delivered. Further ones are dropped and logged.
const MaxQueuedMessages = 4096

const (
	renewInterval     = time.Second
	requestTimeout    = 3 * time.Second
	reconnectInterval = 500 * time.Millisecond
)

// Config says how to reach NATS. URL and Logger are required.
type Config struct {
	// URL names one NATS server, or several separated by commas. It may hold a
	// user and password, or a token.
	URL string
	// Credentials is the path of a NATS .creds file, if one is needed.
	Credentials string
	// Replicas is how many servers of a NATS cluster keep the state; 1 by default.
	Replicas int
	// MaxBytes, if not 0, bounds the stream. It should be at least [MinBytes].
	MaxBytes int64
	// Authority is the path of PEM certificates to trust in place of the system's.
	// Certificate and Key are the paths of those to show. Any of them requires TLS.
	Authority, Certificate, Key string
	Logger                      *slog.Logger
}

// Cluster is a [peers.Network] on NATS.
type Cluster struct {
	config  Config
	process string // random; starts the name of each of our terms
	stop    context.CancelFunc
	stopped chan struct{}

	outgoing chan envelope
	dropped  atomic.Int64  // messages, since that was last logged
	changed  chan struct{} // wakes the publisher

	lock     sync.Mutex
	listener peers.Listener
	outage   error // nil during a term
	own      ownState
	mirror   mirror
}

var _ peers.Network = (*Cluster)(nil)

// Join connects to NATS, and fails if it cannot. From then on the cluster
// outlasts any outage by itself, until Close. No error repeats a password.
func Join(ctx context.Context, config Config) (*Cluster, error) {
	if err := checkURL(config.URL); err != nil {
		return nil, err
	}
	config.Replicas = cmp.Or(config.Replicas, 1)
	c := &Cluster{
		config:   config,
		process:  rand.Text()[:16],
		stopped:  make(chan struct{}),
		outgoing: make(chan envelope, MaxQueuedMessages),
		changed:  make(chan struct{}, 1),
		own:      newOwnState(),
		mirror:   mirror{},
	}
	first, err := c.beginTerm(ctx, 1, "")
	if err != nil {
		return nil, err
	}
	ctx, c.stop = context.WithCancel(context.WithoutCancel(ctx))
	go c.run(ctx, first)
	return c, nil
}

// Listen implements [peers.Network].
func (c *Cluster) Listen(l peers.Listener) {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.listener = l
}

// Outage returns why the other nodes cannot be reached, or nil if they can.
func (c *Cluster) Outage() error {
	c.lock.Lock()
	defer c.lock.Unlock()
	return c.outage
}

// Close leaves the service: the others drop this node at once, without waiting
// for its lease. The listener is not called after Close has returned.
func (c *Cluster) Close() {
	c.stop()
	<-c.stopped
}

func (c *Cluster) run(ctx context.Context, current *term) {
	defer close(c.stopped)
	var previous string
	for number := 2; ; number++ {
		if current != nil {
			err := current.serve(ctx)
			if ctx.Err() != nil {
				return
			}
			c.config.Logger.Warn("cut off from the other nodes; matches here go on", "error", err)
			c.cutOff(err)
			previous = current.name
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(reconnectInterval):
		}
		var err error
		current, err = c.beginTerm(ctx, number, previous)
		if err != nil {
			if ctx.Err() == nil && c.Outage().Error() != err.Error() {
				c.config.Logger.Warn("still cut off", "error", err)
			}
			c.cutOff(err)
		}
	}
}

// cutOff forgets the other nodes, since nothing more is known of them.
func (c *Cluster) cutOff(why error) {
	c.update(func(n *news) {
		c.outage = why
		for name, p := range c.mirror {
			p.setLive(false, n)
			delete(c.mirror, name)
		}
	})
}
