package commandline

import (
	"strings"
	"unsafe"

	"golang.org/x/sys/windows"
)

// alertIfUnseen shows a message box, unless someone can read the standard error after the program has ended. After a
// double-click nobody can: the console is the program's own, or there is none.
func alertIfUnseen(title, message string) {
	if isRedirected(windows.Stderr) || consoleIsShared() {
		return
	}
	wide := func(text string) *uint16 { return windows.StringToUTF16Ptr(strings.ReplaceAll(text, "\x00", " ")) }
	_, _ = windows.MessageBox(0, wide(message), wide(title), windows.MB_OK|windows.MB_ICONERROR) // there is no other way to tell
}

func isRedirected(output windows.Handle) bool {
	kind, _ := windows.GetFileType(output) // a closed handle is of no kind
	return kind == windows.FILE_TYPE_DISK || kind == windows.FILE_TYPE_PIPE
}

func consoleIsShared() bool {
	var first uint32
	count, _, _ := windows.NewLazySystemDLL("kernel32.dll").NewProc("GetConsoleProcessList").Call(uintptr(unsafe.Pointer(&first)), 1)
	return uint32(count) > 1
}
