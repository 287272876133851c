package netcode

import (
	"errors"
	"time"

	"github.com/mullion/mullion/net/internal/play/transport"
)

const (
	// briefDownload is too short to be worth a progress bar.
	briefDownload = 500 * time.Millisecond
	// A download that has not moved for abandonedDownload is not shown: its match may have ended.
	abandonedDownload = 10 * time.Second
	// maxStalledFrames may bring updates, and no part of an awaited world: 20 seconds' worth.
	maxStalledFrames = 600
)

var errStalled = errors.New("the server is heard, but its world does not arrive; something on the way may be dropping large datagrams")

// Loading is how far a client has come with getting into a match. It downloads
// the world, and then catches up with what has happened meanwhile.
type Loading struct {
	// CatchingUp is false during a download.
	CatchingUp bool
	// Share is how much of this step is done, from 0 to 1.
	Share float64
	// Bytes is the size of the download, or 0 while catching up.
	Bytes int
}

// Loading reports whether the player is waiting to get into a match, or back into it.
func (c *Conn) Loading() (progress Loading, loading bool) {
	if c.failure() != nil {
		return Loading{}, false
	}
	behind := c.session != nil && c.session.catchUp.behind
	d := c.client.Load().Download()
	underWay := d.Bytes < d.TotalBytes && time.Since(d.Advanced) < abandonedDownload
	switch {
	case underWay && (behind || c.awaitsWorld() && time.Since(d.Began) > briefDownload):
		return Loading{Share: float64(d.Bytes) / float64(d.TotalBytes), Bytes: d.TotalBytes}, true
	case behind && time.Since(c.mailbox.lastUpdate()) < abandonedDownload:
		return Loading{CatchingUp: true, Share: c.session.catchUp.share()}, true
	}
	return Loading{}, false
}

// awaitsWorld reports whether play cannot go on until a whole world has come.
func (c *Conn) awaitsWorld() bool {
	return c.mailbox.lacksStart() || c.session != nil && c.session.repairing
}

// stallWatch notices a link that carries small datagrams and no large ones. It
// counts frames, so that neither an outage nor a hidden window looks like that.
type stallWatch struct {
	updated, advanced time.Time
	frames            int
}

// observe is called once in a frame, with the arrival of the last update.
func (w *stallWatch) observe(awaiting bool, updated time.Time, d transport.Download) error {
	switch {
	case !awaiting || !d.Advanced.Equal(w.advanced):
		w.frames = 0
	case !updated.Equal(w.updated):
		w.frames++
	}
	w.updated, w.advanced = updated, d.Advanced
	if w.frames >= maxStalledFrames {
		return errStalled
	}
	return nil
}
