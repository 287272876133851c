//go:build !js

package stopsignal

import (
	"os"
	"os/signal"
	"syscall"
)

// catch sends the signals that end a program to a channel.
func catch(caught chan<- os.Signal) {
	signal.Notify(caught, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) {
		signal.Notify(caught, syscall.SIGHUP)
	}
	// A hangup also ends whatever reads the output. Writing must then fail, not kill.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
}
