package testenv

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

// InNamespaces reports whether this process has the namespaces, such as
// [syscall.CLONE_NEWNET], to itself, and is root in them. If not, it runs the
// top-level test again in a process that has, and the caller should return.
func InNamespaces(t *testing.T, namespaces uintptr) bool {
	t.Helper()
	const marker = "MULLION_TEST_IN_NAMESPACES"
	if os.Getenv(marker) != "" {
		return true
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), marker+"=1")
	EndWithTest(child)
	child.SysProcAttr.Cloneflags = syscall.CLONE_NEWUSER | namespaces
	child.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}}
	child.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}}
	var output strings.Builder
	child.Stdout, child.Stderr = &output, &output
	Need(t, child.Start())
	if err := child.Wait(); err != nil {
		t.Errorf("%v:\n%s", err, &output)
	}
	return false
}
