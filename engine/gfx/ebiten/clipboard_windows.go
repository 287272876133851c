package ebiten

import (
	"runtime"
	"time"
	"unicode/utf16"
	"unsafe"

	"golang.org/x/sys/windows"
)

const (
	unicodeText       = 13
	movableMemory     = 2
	maxClipboardBytes = 1 << 16
	// clipboardTimeout is the wait for other programs, which open the clipboard after each change to read it.
	clipboardTimeout = 200 * time.Millisecond
)

// clipboard calls Windows itself, since Ebitengine offers none. A failure pastes or copies nothing.
type clipboard struct{}

//go:uintptrescapes
func call(library, function string, args ...uintptr) uintptr {
	result, _, _ := windows.NewLazySystemDLL(library).NewProc(function).Call(args...)
	return result
}

// withClipboard holds the clipboard, which belongs to a thread, while use runs.
func withClipboard(use func()) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	for start := time.Now(); time.Since(start) < clipboardTimeout; time.Sleep(time.Millisecond) {
		if call("user32", "OpenClipboard", uintptr(windows.GetForegroundWindow())) != 0 {
			use()
			call("user32", "CloseClipboard")
			return
		}
	}
}

func (clipboard) Clipboard() (text string) {
	withClipboard(func() {
		handle := call("user32", "GetClipboardData", unicodeText)
		if memory := call("kernel32", "GlobalLock", handle); memory != 0 {
			size := min(call("kernel32", "GlobalSize", handle), maxClipboardBytes)
			units := make([]uint16, size/2+1)
			call("kernel32", "RtlMoveMemory", uintptr(unsafe.Pointer(&units[0])), memory, size)
			call("kernel32", "GlobalUnlock", handle)
			text = windows.UTF16ToString(units)
		}
	})
	return text
}

func (clipboard) SetClipboard(text string) {
	units := append(utf16.Encode([]rune(text)), 0)
	size := uintptr(2 * len(units))
	withClipboard(func() {
		handle := call("kernel32", "GlobalAlloc", movableMemory, size)
		if memory := call("kernel32", "GlobalLock", handle); memory != 0 {
			call("kernel32", "RtlMoveMemory", memory, uintptr(unsafe.Pointer(&units[0])), size)
			call("kernel32", "GlobalUnlock", handle)
			call("user32", "EmptyClipboard")
			if call("user32", "SetClipboardData", unicodeText, handle) == 0 {
				call("kernel32", "GlobalFree", handle)
			}
		}
	})
}
