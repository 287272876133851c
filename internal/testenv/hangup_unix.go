//go:build unix

package testenv

import (
	"os"
	"os/signal"
	"syscall"
)

// AllowHangups lets the programs that are started from now on hear SIGHUP. Under nohup they would inherit ignoring it.
func AllowHangups() {
	if signal.Ignored(syscall.SIGHUP) {
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	}
}
