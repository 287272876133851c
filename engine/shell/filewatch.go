package shell

import (
	"os"
	"time"
)

const fileWatchInterval = 300 * time.Millisecond

// fileWatch notices that a file has been saved.
type fileWatch struct {
	path   string
	waited time.Duration
	// A change counts once two looks agree, so that a file half written is not read.
	loaded, seen fileStamp
}

type fileStamp struct{ modified, size int64 }

func newFileWatch(path string) *fileWatch {
	w := &fileWatch{path: path}
	w.loaded = w.stamp()
	return w
}

func (w *fileWatch) stamp() fileStamp {
	info, err := os.Stat(w.path)
	if err != nil {
		return fileStamp{}
	}
	return fileStamp{info.ModTime().UnixNano(), info.Size()}
}

func (w *fileWatch) changed(elapsed time.Duration) bool {
	w.waited += elapsed
	if w.waited < fileWatchInterval {
		return false
	}
	before := w.seen
	w.waited, w.seen = 0, w.stamp()
	if w.seen != before || w.seen == w.loaded {
		return false
	}
	w.loaded = w.seen
	return true
}
