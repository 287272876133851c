package room

import (
	"bytes"
	"cmp"
	"errors"
	"slices"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/internal/limit"
	"github.com/mullion/mullion/internal/private"
	"github.com/mullion/mullion/net/internal/play/netcode"
	"github.com/mullion/mullion/net/internal/play/transport"
)

// waitingCommand has arrived, and is not settled. One with a fault is to be dropped.
type waitingCommand struct {
	netcode.Command
	fault transport.Drop
}

// commandQueue settles one seat's commands in order of number, at most one run
// in a tick. See [netcode.Command].
type commandQueue struct {
	netcode.Tally
	// waiting is in order of number, and within [netcode.CommandWindow] of Settled.
	waiting []waitingCommand
	// lastTick is the one for which the last command that ran was given.
	lastTick uint32
	// unheard are the refusals that the player has not acknowledged. While there
	// are [netcode.CommandWindow] of them, nothing more is settled.
	unheard []netcode.Refusal
}

// accept stores a reported command, unless it has been already.
func (q *commandQueue) accept(c netcode.Command, runner *engine.Runner) transport.Drop {
	if c.Number <= q.Settled {
		return transport.DropNone
	}
	if c.Number-q.Settled > netcode.CommandWindow {
		return transport.DropCommandTooFast
	}
	i, known := slices.BinarySearchFunc(q.waiting, c.Number, func(w waitingCommand, number uint32) int { return cmp.Compare(w.Number, number) })
	if known {
		return transport.DropNone
	}
	w := waitingCommand{c, faultOf(c.Command, runner)}
	// One for the far future must not hold up the rest.
	w.Tick, w.Data = min(c.Tick, runner.Tick()+maxLeadTicks), nil
	if w.fault == transport.DropNone {
		w.Data = bytes.Clone(c.Data)
	}
	q.waiting = slices.Insert(q.waiting, i, w)
	return transport.DropNone
}

func faultOf(c engine.Command, runner *engine.Runner) transport.Drop {
	if c.Kind == private.SeatingKind {
		return transport.DropRefused
	}
	if len(c.Data) > limit.CommandBytes {
		return transport.DropCommandOversized
	}
	switch err := private.CheckCommand(runner, c); {
	case err == nil:
		return transport.DropNone
	case errors.Is(err, private.ErrUnknownCommand):
		return transport.DropCommandUnknown
	}
	return transport.DropCommandMalformed
}

// reasonFor returns what the sender of a dropped command is told.
func reasonFor(fault transport.Drop) string {
	switch fault {
	case transport.DropRefused:
		return "Only the server can seat a player."
	case transport.DropCommandOversized:
		return "The command is too large."
	case transport.DropCommandUnknown:
		return "The game has no such command."
	case transport.DropCommandTooFast:
		return "Only one command can be given in a tick."
	default:
		return "The command is malformed."
	}
}

// take returns the command for the tick about to run, if one is due. It drops and
// counts the faulty ones before that.
func (q *commandQueue) take(tick uint32, drops *transport.Server) (_ netcode.Command, due bool) {
	for len(q.waiting) > 0 && q.waiting[0].Number == q.Settled+1 && len(q.unheard) < netcode.CommandWindow {
		next := q.waiting[0]
		if next.fault == transport.DropNone && next.Tick <= q.lastTick {
			next.fault = transport.DropCommandTooFast
		}
		if next.fault == transport.DropNone && next.Tick > tick {
			break
		}
		q.Settled, q.waiting = next.Number, slices.Delete(q.waiting, 0, 1)
		if next.fault == transport.DropNone {
			q.lastTick = next.Tick
			return next.Command, true
		}
		drops.CountDrop(next.fault)
		q.refuse(engine.Refusal{Reason: reasonFor(next.fault)}, tick)
	}
	return netcode.Command{}, false
}

// refuse is for the command that was settled last.
func (q *commandQueue) refuse(r engine.Refusal, tick uint32) {
	q.unheard = append(q.unheard, netcode.Refusal{Refusal: r, Number: q.Settled, Tick: tick})
}

// hear forgets the refusals up to a number.
func (q *commandQueue) hear(number uint32) {
	q.unheard = slices.DeleteFunc(q.unheard, func(r netcode.Refusal) bool { return r.Number <= number })
}
