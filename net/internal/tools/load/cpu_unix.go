//go:build !windows

package load

import (
	"syscall"
	"time"
)

// processCPU returns the user and system time that this process has used.
func processCPU() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(0, &usage) // 0 is this process, for which it cannot fail.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
