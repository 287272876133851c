package app

import "slices"

type subscriber struct{ receive func(event any) }

// Subscribe calls receive with each published event of type T, or that implements T, until cancel is called.
// The loop publishes every input event before the top scene gets it; the network and the game publish their own.
func Subscribe[T any](a *App, receive func(T)) (cancel func()) {
	s := &subscriber{func(event any) {
		if typed, ok := event.(T); ok {
			receive(typed)
		}
	}}
	a.subscribers = append(a.subscribers, s)
	return func() {
		s.receive = nil
		// A copy, because Publish may be walking the list.
		a.subscribers = slices.DeleteFunc(slices.Clone(a.subscribers), func(other *subscriber) bool { return other == s })
	}
}

// Publish gives an event of any type to its subscribers at once, in the order in which they subscribed.
func (a *App) Publish(event any) {
	for _, s := range a.subscribers {
		if s.receive != nil {
			s.receive(event)
		}
	}
}
