//go:build !js

package online

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/mullion/mullion/engine/settings"
	"github.com/mullion/mullion/internal/folderlock"
	"github.com/mullion/mullion/net/lobby"
)

const (
	// maxLockers is how many windows of one game can keep a place at once.
	maxLockers = 64
	placeFile  = "place.json"
	// lookUpTimeout is how long a page may take to name its server's port.
	lookUpTimeout = 8 * time.Second
)

// pageServer is empty outside a browser.
func pageServer() string { return "" }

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

// lookUpServer returns the lobby address behind a page's link: the page's host, at the port that the page names.
// A server that does not say has the default port.
func lookUpServer(ctx context.Context, l link) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, lookUpTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, l.page+"port", nil)
	if err != nil {
		return "", err
	}
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", fmt.Errorf("cannot reach %s: %w", l.page, cmp.Or(errors.Unwrap(err), err))
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(io.LimitReader(response.Body, 16)) // what is not a port counts as no answer
	port, err := strconv.ParseUint(string(body), 10, 16)
	if response.StatusCode != http.StatusOK || err != nil {
		port = lobby.DefaultPort
	}
	return net.JoinHostPort(request.URL.Hostname(), strconv.FormatUint(port, 10)), nil
}
