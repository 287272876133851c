package room

import (
	"errors"
	"fmt"
)

// recording holds a replay in memory, up to a limit.
type recording struct {
	limitBytes int
	data       []byte
}

// ErrReplayTooLong is why a match whose replay outgrew [Plan.ReplayBytes] has none.
var ErrReplayTooLong = errors.New("the replay is too long to keep")

// Write lets go of everything once the limit is passed: a replay without its end proves no result.
func (r *recording) Write(p []byte) (int, error) {
	if len(r.data)+len(p) > r.limitBytes {
		r.data = nil
		return 0, fmt.Errorf("%w: the limit is %d bytes", ErrReplayTooLong, r.limitBytes)
	}
	r.data = append(r.data, p...)
	return len(p), nil
}
