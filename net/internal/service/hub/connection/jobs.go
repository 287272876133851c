package connection

import (
	"context"
	"slices"
	"time"

	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/control/wire"
	"github.com/mullion/mullion/net/lobby"
)

// RequestTimeout is how long a job's context lasts.
const RequestTimeout = 15 * time.Second

// maxQueuedJobs is how many requests may wait on one connection. One more is refused.
const maxQueuedJobs = 8

func (c *Conn) dispatch(request wire.Frame) {
	if request.Type == uint16(protocol.Probe) {
		return
	}
	c.gate.counts.requests.Add(1)
	if c.handler.Quick(request.Type) && !c.busy() {
		c.carryOut(c.ctx, request)
		return
	}
	queued := c.queue(func(ctx context.Context) { c.carryOut(ctx, request) })
	if !queued {
		c.gate.counts.note(tooFast)
		c.refuse(request.Number, lobby.Errorf(lobby.Busy, "More than %d requests are waiting.", maxQueuedJobs))
	}
}

func (c *Conn) carryOut(ctx context.Context, request wire.Frame) {
	reply, refusal := c.handler.Answer(ctx, request)
	if refusal != nil {
		c.refuse(request.Number, refusal)
	} else {
		c.answer(request.Number, reply)
	}
}

func (c *Conn) queue(job func(context.Context)) bool {
	c.lock.Lock()
	defer c.lock.Unlock()
	if len(c.jobs) >= maxQueuedJobs {
		return false
	}
	c.insertJob(len(c.jobs), job)
	return true
}

// RunNext runs a job after the present request has been answered, and ahead of
// those that wait. If the connection ends first, it does not run.
func (c *Conn) RunNext(job func(context.Context)) {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.insertJob(0, job)
}

func (c *Conn) insertJob(at int, job func(context.Context)) {
	if c.ended {
		return
	}
	c.jobs = slices.Insert(c.jobs, at, job)
	if !c.working {
		c.working = true
		c.helpers.Go(c.work)
	}
}

func (c *Conn) work() {
	for job := c.nextJob(); job != nil; job = c.nextJob() {
		ctx, cancel := context.WithTimeout(c.ctx, RequestTimeout)
		job(ctx)
		cancel()
	}
}

func (c *Conn) nextJob() func(context.Context) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if len(c.jobs) == 0 || c.ended {
		c.jobs, c.working = nil, false
		return nil
	}
	job := c.jobs[0]
	c.jobs = c.jobs[1:]
	return job
}

func (c *Conn) busy() bool {
	c.lock.Lock()
	defer c.lock.Unlock()
	return c.working
}
