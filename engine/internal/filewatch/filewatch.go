// Package filewatch notices that files have been saved.
package filewatch

import (
	"io/fs"
	"time"
)

const interval = 300 * time.Millisecond

// Watch follows files that belong together.
type Watch struct {
	stat   func(name string) (fs.FileInfo, error)
	files  []file
	waited time.Duration
}

type file struct {
	name         string
	loaded, seen stamp
}

type stamp struct{ modified, size int64 }

// New returns a watch on the named files, as they are at this moment.
func New(stat func(name string) (fs.FileInfo, error), names ...string) *Watch {
	w := &Watch{stat: stat}
	for _, name := range names {
		w.Add(name)
	}
	return w
}

// Add watches one more file, which need not exist. Call it before reading the file, so that no save is missed.
func (w *Watch) Add(name string) { w.files = append(w.files, file{name: name, loaded: w.stamp(name)}) }

func (w *Watch) stamp(name string) stamp {
	info, err := w.stat(name)
	if err != nil {
		return stamp{}
	}
	return stamp{info.ModTime().UnixNano(), info.Size()}
}

// Changed reports each save once. It waits until two looks at all the files agree, so that one half written is not read.
func (w *Watch) Changed(elapsed time.Duration) bool {
	w.waited += elapsed
	if w.waited < interval {
		return false
	}
	w.waited = 0
	steady, changed := true, false
	for i := range w.files {
		f := &w.files[i]
		now := w.stamp(f.name)
		steady, changed, f.seen = steady && now == f.seen, changed || now != f.loaded, now
	}
	if !steady || !changed {
		return false
	}
	for i := range w.files {
		w.files[i].loaded = w.files[i].seen
	}
	return true
}
