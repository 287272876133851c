package server

import (
	"context"

	"github.com/mullion/mullion/net/internal/service/hub"
)

// ReadSaved returns the caller's saved data, which for a guest is the zero T. It
// fails unless the Info.Saved of the caller's game is an engine.Saved[T].
func ReadSaved[T any](ctx context.Context, from Caller) (T, error) {
	return hub.ReadSaved[T](ctx, from.caller)
}

// UpdateSaved stores what change makes of the caller's saved data, and returns
// that. If change returns an error, nothing is stored and UpdateSaved returns it.
//
// No update is lost: if a match or another server writes first, change is called
// again on the new data, so it must do nothing else. A guest is refused, and so
// is data that is too large, or that would replace damaged or newer data.
func UpdateSaved[T any](ctx context.Context, from Caller, change func(data *T) error) (T, error) {
	return hub.UpdateSaved(ctx, from.caller, change)
}
