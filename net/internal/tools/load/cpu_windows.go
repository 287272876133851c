package load

import (
	"time"

	"golang.org/x/sys/windows"
)

// processCPU returns the user and system time that this process has used.
func processCPU() time.Duration {
	var created, exited, system, user windows.Filetime
	_ = windows.GetProcessTimes(windows.CurrentProcess(), &created, &exited, &system, &user)
	length := func(t windows.Filetime) time.Duration {
		return (time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime)) * 100
	}
	return length(system) + length(user)
}
