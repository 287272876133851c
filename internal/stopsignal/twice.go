//go:build !js

package stopsignal

import (
	"context"
	"fmt"
	"os"
	"syscall"
	"time"
)

// hurryLimit is how long a program has after a second signal. A server needs
// that long only if its store is out of reach.
const hurryLimit = 15 * time.Second

// WatchTwice is like [Watch], for a program that takes its time to finish. The
// first signal ends finish, and is its cause. A second ends hurry, and the process
// soon after. A third ends the process at once.
func WatchTwice() (finish, hurry context.Context) {
	caught := make(chan os.Signal, 1)
	catch(caught)
	finish, askToFinish := context.WithCancelCause(context.Background())
	hurry, askToHurry := context.WithCancel(context.Background())
	go func() {
		askToFinish(fmt.Errorf("stopped by a signal (%v)", <-caught))
		awaitRepeat(caught)
		askToHurry()
		time.AfterFunc(hurryLimit, func() { os.Exit(1) })
		awaitRepeat(caught)
		os.Exit(1)
	}()
	return finish, hurry
}

// awaitRepeat returns when someone insists. A terminal that closes does not.
func awaitRepeat(caught <-chan os.Signal) {
	began := time.Now()
	for received := range caught {
		if received != syscall.SIGHUP && time.Since(began) >= repeatTime {
			return
		}
	}
}
