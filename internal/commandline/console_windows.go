package commandline

import (
	"os"

	"golang.org/x/sys/windows"
)

// joinParentConsole lets a packed client, which has no console of its own, print to the one that it was started from.
// Output that is redirected stays so.
func joinParentConsole() {
	const parentProcess = ^uint32(0)
	joined, _, _ := windows.NewLazySystemDLL("kernel32.dll").NewProc("AttachConsole").Call(uintptr(parentProcess))
	if joined == 0 { // it has a console already, or was started by a double-click
		return
	}
	console, err := os.OpenFile("CONOUT$", os.O_RDWR, 0)
	if err != nil {
		return
	}
	if !isRedirected(windows.Stdout) {
		os.Stdout = console
	}
	if !isRedirected(windows.Stderr) {
		os.Stderr = console
	}
}
