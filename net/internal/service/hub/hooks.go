package hub

import (
	"context"
	"log/slog"
	"maps"
	"sync"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/play/room"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/connection"
	"github.com/mullion/mullion/net/internal/service/hub/presence"
	"github.com/mullion/mullion/net/lobby"
)

const (
	// maxQueuedHooks is how many calls may wait. One more is dropped.
	maxQueuedHooks = 4096
	// lastHooksTimeout is how long the calls that are waiting get when the hub closes.
	lastHooksTimeout = 5 * time.Second
)

// Hooks converts from server.Hooks, which has the contract.
type Hooks struct {
	Seated   func(ctx context.Context, game string, s lobby.Seating)
	Recorded func(ctx context.Context, game string, r lobby.Result)
}

// hookQueue calls a game's hooks in order. It has a goroutine only while calls are waiting.
type hookQueue struct {
	log    *slog.Logger
	ctx    context.Context
	cancel context.CancelFunc

	lock    sync.Mutex
	waiting []hookCall
	dropped int
	// idle is nil while there is no goroutine, which closes it as it ends.
	idle chan struct{}
}

type hookCall struct {
	name string
	run  func(context.Context)
}

func newHookQueue(log *slog.Logger) *hookQueue {
	ctx, cancel := context.WithCancel(context.Background())
	return &hookQueue{log: log, ctx: ctx, cancel: cancel}
}

// add never waits, so it may be called under the hub's lock.
func (q *hookQueue) add(name string, run func(context.Context)) {
	q.lock.Lock()
	defer q.lock.Unlock()
	if len(q.waiting) == maxQueuedHooks {
		q.dropped++
		if q.dropped%maxQueuedHooks == 1 {
			q.log.Error("the game's hooks are too slow; calls dropped", "hook", name, "dropped", q.dropped)
		}
		return
	}
	q.waiting = append(q.waiting, hookCall{name, run})
	if q.idle == nil {
		q.idle = make(chan struct{})
		go q.work()
	}
}

func (q *hookQueue) work() {
	for call, ok := q.next(); ok; call, ok = q.next() {
		ctx, cancel := context.WithTimeout(q.ctx, connection.RequestTimeout)
		err := room.Guard(func() error {
			call.run(ctx)
			return nil
		})
		cancel()
		if err != nil {
			q.log.Error("hook failed", "hook", call.name, "error", err, "stack", room.StackOf(err))
		}
	}
}

func (q *hookQueue) next() (call hookCall, ok bool) {
	q.lock.Lock()
	defer q.lock.Unlock()
	if len(q.waiting) == 0 || q.ctx.Err() != nil {
		close(q.idle)
		q.waiting, q.idle = nil, nil
		return call, false
	}
	call, q.waiting[0] = q.waiting[0], hookCall{}
	q.waiting = q.waiting[1:]
	return call, true
}

// close waits a while for the last calls, and makes none after it returns.
func (q *hookQueue) close() {
	defer q.cancel()
	q.lock.Lock()
	idle := q.idle
	q.lock.Unlock()
	if idle == nil {
		return
	}
	select {
	case <-idle:
	case <-time.After(lastHooksTimeout):
		q.log.Error("the game's hooks did not finish before the server closed")
	}
}

// hookSeated tells the game that a player, and no bot, has taken a seat in the
// match that r.next is. Call it under the lock.
func (r *openRoom) hookSeated(player account.Player, seat int, as engine.Player) {
	if hook := r.hub.config.Hooks.Seated; hook != nil {
		game := r.game.info.Name
		s := lobby.Seating{Player: presence.Shown(player), Room: r.ID, Match: string(r.next.id), Seat: seat, Team: as.Team, Choices: maps.Clone(as.Choices)}
		r.hub.hooks.add("Seated", func(ctx context.Context) { hook(ctx, game, s) })
	}
}
