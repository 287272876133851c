//go:build !windows

package commandline

// alertIfUnseen does nothing: elsewhere a terminal or the desktop's log keeps the standard error.
func alertIfUnseen(_, _ string) {}

// joinParentConsole does nothing: elsewhere a program has the terminal that it was started from.
func joinParentConsole() {}
