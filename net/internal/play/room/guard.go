package room

import (
	"errors"
	"fmt"
	"runtime/debug"
)

type panicError struct {
	cause, stack string
}

func (e panicError) Error() string { return "the game panicked: " + e.cause }

// Guard runs a game's code, and turns its panic into an error.
func Guard(run func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = panicError{fmt.Sprint(cause), string(debug.Stack())}
		}
	}()
	return run()
}

// StackOf returns where the panic behind an error of [Guard] happened, or "" if there was none.
func StackOf(err error) string {
	p, _ := errors.AsType[panicError](err)
	return p.stack
}
