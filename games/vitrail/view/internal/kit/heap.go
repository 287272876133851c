package kit

import (
	"os"
	"runtime"
)

// slackBytes are for what else is allocated before the copy.
const slackBytes = 4 << 20

// readyHeap leaves free memory, already mapped, for the copy that a back end makes of a sheet.
// Otherwise the frame that sends it takes thousands of page faults, and starts a collection that it then waits for.
func readyHeap(bytes int) {
	if runtime.GOOS == "js" {
		return // a collection there holds the only thread
	}
	runtime.GC()
	// The first is of the copy's very size, so that it falls in the gap that the copy will.
	for _, spare := range [...][]byte{make([]byte, bytes), make([]byte, slackBytes)} {
		for i := 0; i < len(spare); i += os.Getpagesize() {
			spare[i] = 1
		}
	}
	runtime.GC()
}
