package board

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/refusal"
)

// MaxQueuedResults is how many results may wait in memory for their first
// attempt. [Outbox.Submit] refuses one more.
const MaxQueuedResults = 4096

const (
	attemptTimeout = 10 * time.Second
	retryInterval  = time.Second
	// maxFailures is how often a kept result may fail, while the repository
	// answers, before later ones go ahead of it.
	maxFailures = 3
	// sweepInterval is how long a result that a crash left unsettled waits for another node.
	sweepInterval = time.Minute
)

// ErrSpooled tells that a result is safe in the spool, but not yet on the boards.
var ErrSpooled = errors.New("result is kept until the store returns")

// ErrPassedOver asks [Spool.Drain] to keep a result and go on to the next.
var ErrPassedOver = errors.New("the store does not take this result")

// Spool keeps results on this machine while the repository is out of reach.
// An [Outbox] calls it from one goroutine.
type Spool interface {
	// Put keeps a result durably, replacing any of the same match.
	Put(r Result, replay []byte) error
	// Drain hands over the kept results in the order in which they ended, and
	// forgets each once record returns nil. It stops at the first error, or
	// returns [ErrPassedOver] at the end.
	Drain(record func(r Result, replay []byte) error) error
}

// Outbox records results in the background, so that no room waits for the
// repository, and repeats what fails until it succeeds.
type Outbox struct {
	service *Service
	spool   Spool
	queue   chan submission
	stop    context.CancelFunc
	running sync.WaitGroup

	// These belong to the outbox's goroutine.
	recorded func(Result)
	failures map[MatchID]int

	lock   sync.Mutex // orders Submit and Close
	closed bool
}

type submission struct {
	result Result
	replay []byte
	done   func(error)
}

// NewOutbox returns an outbox that records nothing until [Outbox.Start].
func NewOutbox(service *Service, spool Spool) *Outbox {
	return &Outbox{service: service, spool: spool, queue: make(chan submission, MaxQueuedResults), stop: func() {}, failures: map[MatchID]int{}}
}

// Start first records whatever an earlier run left in the spool. The outbox's
// goroutine calls recorded with each result that it has stored and settled. The
// caller must Close the outbox.
func (o *Outbox) Start(recorded func(Result)) {
	ctx, stop := context.WithCancel(context.Background())
	o.stop, o.recorded = stop, recorded
	o.running.Go(func() { o.run(ctx) })
}

// Submit takes over a result and its replay, and never blocks. Unless it returns
// an error, it calls done once, on the outbox's goroutine: with nil when the
// result is on the boards, with [ErrSpooled] when it will be, or with the reason
// why it is lost. Only nil may be acknowledged as saved.
func (o *Outbox) Submit(r Result, replay []byte, done func(error)) error {
	o.lock.Lock()
	defer o.lock.Unlock()
	if o.closed {
		return errors.New("the outbox is closed")
	}
	select {
	case o.queue <- submission{result: r, replay: replay, done: done}:
		return nil
	default:
		return errors.New("too many results are waiting to be written")
	}
}

// Close records what is queued until ctx ends, spools the rest, and returns.
func (o *Outbox) Close(ctx context.Context) {
	o.lock.Lock()
	if !o.closed {
		o.closed = true
		close(o.queue)
	}
	o.lock.Unlock()
	defer o.stop()
	defer context.AfterFunc(ctx, o.stop)()
	o.running.Wait()
}

func (o *Outbox) run(ctx context.Context) {
	// While a retry is due the repository is taken to be down, and results go
	// straight to the spool instead of each waiting for its own timeout.
	retry := o.drain(ctx)
	o.sweep(ctx)
	sweeps := time.NewTicker(sweepInterval)
	defer sweeps.Stop()
	for {
		select {
		case <-sweeps.C:
			o.sweep(ctx)
		case s, open := <-o.queue:
			if !open {
				return
			}
			if retry == nil {
				err := o.record(ctx, s.result, s.replay)
				if err == nil || refusal.Is(err, refusal.Invalid) {
					s.done(err)
					continue
				}
				o.service.log.Warn("result not written; will retry", "match", s.result.Match, "error", err)
				retry = time.After(retryInterval)
			}
			s.done(o.keep(s))
		case <-retry:
			retry = o.drain(ctx)
		}
	}
}

// drain empties the spool. If it cannot, it returns when to try again.
func (o *Outbox) drain(ctx context.Context) <-chan time.Time {
	err := o.spool.Drain(func(r Result, replay []byte) error {
		err := o.record(ctx, r, replay)
		switch {
		case err == nil:
			o.service.log.Info("kept result written", "match", r.Match)
		case refusal.Is(err, refusal.Invalid):
			o.service.log.Error("kept result dropped", "match", r.Match, "error", err)
			return nil
		case o.answers(ctx, r.Match):
			o.failures[r.Match]++
			if o.failures[r.Match] >= maxFailures {
				return errors.Join(ErrPassedOver, err)
			}
		}
		return err
	})
	if err != nil {
		o.service.log.Debug("kept results not written yet", "error", err)
		return time.After(retryInterval)
	}
	clear(o.failures)
	return nil
}

// answers tells a result that the repository does not take from an outage.
func (o *Outbox) answers(ctx context.Context, match MatchID) bool {
	ctx, cancel := context.WithTimeout(ctx, retryInterval)
	defer cancel()
	_, err := o.service.repository.Result(ctx, match)
	return err == nil || errors.Is(err, account.ErrNotFound)
}

func (o *Outbox) sweep(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
	defer cancel()
	if err := o.service.SettleLeftovers(ctx); err != nil {
		o.service.log.Warn("results not settled yet; will retry", "error", err)
	}
}

func (o *Outbox) keep(s submission) error {
	if err := o.spool.Put(s.result, s.replay); err != nil {
		o.service.log.Error("result lost: neither the store nor the spool took it", "match", s.result.Match, "error", err)
		return err
	}
	return ErrSpooled
}

func (o *Outbox) record(ctx context.Context, r Result, replay []byte) error {
	ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
	defer cancel()
	settled, err := o.service.Record(ctx, r, replay)
	if err == nil {
		o.recorded(settled)
	}
	return err
}
