package testenv

import (
	"os/exec"
	"syscall"
)

// EndWithTest has the command killed if the test's process dies, as it does on a
// panic or a time-out, when no cleanup runs. Call it before the command starts.
func EndWithTest(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
