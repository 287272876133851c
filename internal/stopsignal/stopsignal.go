// Package stopsignal turns the signals that end a program into a request to finish.
package stopsignal

import (
	"context"
	"os"
	"os/signal"
	"time"
)

// repeatTime is how long a further signal counts as part of the first. A closing terminal, and some supervisors,
// send one to the process and one to its group.
const repeatTime = time.Second

// Watch returns a context that ends on SIGINT, SIGTERM or SIGHUP. Another of them a second later ends the process.
// Under nohup, SIGHUP stays ignored. Call release when there is nothing left
// to finish.
func Watch() (ctx context.Context, release func()) {
	ctx, cancel := context.WithCancel(context.Background())
	caught := make(chan os.Signal, 1)
	catch(caught)
	go func() {
		defer signal.Stop(caught)
		select {
		case <-caught:
			cancel()
			time.Sleep(repeatTime)
		case <-ctx.Done():
		}
	}()
	return ctx, cancel
}
