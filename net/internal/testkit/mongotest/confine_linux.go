package mongotest

import (
	"os/exec"
	"syscall"
)

// confine makes sure that a test which panics or times out leaves nothing behind.
func confine(mongod *exec.Cmd) {
	mongod.Args = append(mongod.Args, "--nounixsocket")
	mongod.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
