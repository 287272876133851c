//go:build !linux

package mongotest

import "os/exec"

// confine does nothing: only Linux can end a child with its parent.
func confine(*exec.Cmd) {}
