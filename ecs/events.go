package ecs

import (
	"iter"
	"reflect"
)

// A queue holds values that last no longer than a run of the schedule.
type queue interface{ reset() }

// Events carries values of type T from a system to the later systems of the
// same run. It empties when the next [Schedule.Run] starts and when the world
// is restored, so events are never part of a saved state.
type Events[T any] struct{ sent []T }

// NewEvents returns the world's queue of T. Every call returns the same one.
func NewEvents[T any](w *World) *Events[T] {
	t := reflect.TypeFor[T]()
	events, ok := w.eventsOf[t].(*Events[T])
	if !ok {
		events = &Events[T]{}
		w.eventsOf[t] = events
		w.events = append(w.events, events)
	}
	return events
}

// Send appends an event. It may be called inside any loop.
func (ev *Events[T]) Send(event T) { ev.sent = append(ev.sent, event) }

// Len returns the number of events in the queue.
func (ev *Events[T]) Len() int { return len(ev.sent) }

// All loops over the events in the order sent, including any that the loop
// itself sends. It consumes nothing: every reader sees every event.
func (ev *Events[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		for i := 0; i < len(ev.sent); i++ {
			if !yield(ev.sent[i]) {
				return
			}
		}
	}
}

func (ev *Events[T]) reset() {
	clear(ev.sent)
	ev.sent = ev.sent[:0]
}

// ClearEvents empties every queue of events. Only a program that runs its
// systems without a [Schedule] needs to call it.
func (w *World) ClearEvents() {
	for _, q := range w.events {
		q.reset()
	}
}
