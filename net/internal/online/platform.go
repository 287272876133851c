//go:build !js

package online

import (
	"errors"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strconv"

	"github.com/mullion/mullion/engine/settings"
	"github.com/mullion/mullion/internal/folderlock"
)

const (
	// maxLockers is how many windows of one game can keep a place at once.
	maxLockers = 64
	placeFile  = "place.json"
)

// showRoomInAddress has no address bar outside a browser.
func showRoomInAddress(string) {}

// platformLockers are the folders running/1, running/2 and so on beside the settings, each locked by the window
// that uses it. Storage that is not a folder has none, since a running window could not be told from a crashed one.
func platformLockers(storage settings.Storage, _ string) lockers {
	dir, isFolder := storage.(settings.Dir)
	return func(more bool) iter.Seq[locker] {
		return func(yield func(locker) bool) {
			for number := 1; isFolder && number <= maxLockers; number++ {
				folder := dir.Locate(filepath.Join("running", strconv.Itoa(number)))
				if more && os.MkdirAll(folder, 0o700) != nil {
					return
				}
				held, err := folderlock.Try(folder)
				if errors.Is(err, folderlock.ErrLocked) {
					continue
				}
				if err != nil || !yield(folderLocker{settings.Dir(folder), held}) {
					return
				}
			}
		}
	}
}

type folderLocker struct {
	dir  settings.Dir
	held io.Closer
}

func (l folderLocker) read() []byte {
	data, _ := l.dir.Read(placeFile)
	return data
}

func (l folderLocker) write(data []byte) error { return l.dir.Write(placeFile, data) }
func (l folderLocker) empty()                  { _ = os.Remove(l.dir.Locate(placeFile)) }
func (l folderLocker) release()                { _ = l.held.Close() }
