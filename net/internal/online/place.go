package online

import (
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/mullion/mullion/net/internal/invitation"
	"github.com/mullion/mullion/net/lobby"
)

const (
	placeVersion = 1
	// placeLife is how long after a program's last sign of life its place is still tried. It covers the time for which
	// a server holds a seat, the time that the server takes to miss a player, and a hidden tab's slow timers.
	placeLife = 2 * time.Minute
	// placeRefresh is how often a running program gives that sign.
	placeRefresh = 15 * time.Second
)

// place is what a window needs to get back into its room after a reload or a crash. It is kept only while the
// player is in a room, so a program that ends cleanly leaves none.
type place struct {
	Version int `json:"version"`
	// Seen is when the program was last known to be running.
	Seen   time.Time `json:"seen"`
	Server string    `json:"server"`
	// Page is that of [target].
	Page  string `json:"page,omitempty"`
	Room  string `json:"room"`
	Token string `json:"token"`
	// Names are the player's, and the one that the program was started with.
	Names []string         `json:"names"`
	Muted []lobby.PlayerID `json:"muted,omitempty"`
}

func (p place) fresh() bool { return p.Version == placeVersion && time.Since(p.Seen).Abs() < placeLife }

// suits reports whether a program that was started with this link and guest name, either of which may be empty, is
// the same player's. A page's link names no lobby, so its server is compared once it has been looked up.
func (p place) suits(l invitation.Link, name string) bool {
	sameServer := l.Address == "" || l.Page != "" || strings.EqualFold(l.Address, p.Server)
	return sameServer && (name == "" || slices.ContainsFunc(p.Names, func(n string) bool { return strings.EqualFold(n, name) }))
}

// locker holds one window's place. No other running window can have the same locker.
type locker interface {
	// read returns nothing if the locker is empty or cannot be read.
	read() []byte
	write(data []byte) error
	empty()
	// release lets other windows have the locker.
	release()
}

// lockers yields the lockers that no running window has, for the caller to release. With more, it goes on to new ones.
type lockers func(more bool) iter.Seq[locker]

// freshPlace returns the place in a locker, if it is still worth trying. Anything else there is removed.
func freshPlace(l locker) (p place, ok bool) {
	if json.Unmarshal(l.read(), &p) == nil && p.fresh() {
		return p, true
	}
	l.empty()
	return place{}, false
}

// placeKeeper stores this window's place.
type placeKeeper struct {
	lockers lockers

	// lock guards the rest against the timer, which runs even while a hidden tab draws no frames.
	lock    sync.Mutex
	locker  locker
	kept    *place
	refresh *time.Timer
}

// takeUp returns the latest suitable place that a window which is gone has left, or nil. No other window will get it.
func (k *placeKeeper) takeUp(suitable func(place) bool) (latest *place) {
	k.lock.Lock()
	defer k.lock.Unlock()
	for l := range k.lockers(false) {
		if p, ok := freshPlace(l); ok && suitable(p) && (latest == nil || p.Seen.After(latest.Seen)) {
			latest, k.locker, l = &p, l, k.locker
		}
		if l != nil {
			l.release()
		}
	}
	return latest
}

// keep stores a place until the next keep or forget. It does nothing where there are no lockers.
func (k *placeKeeper) keep(p place) error {
	k.lock.Lock()
	defer k.lock.Unlock()
	if k.locker == nil {
		k.locker = k.unusedLocker()
	}
	if k.locker == nil {
		return nil
	}
	p.Version, p.Muted = placeVersion, slices.Clone(p.Muted)
	k.kept = &p
	if err := k.write(); err != nil {
		return fmt.Errorf("a restart will not bring you back to this room: %w", err)
	}
	return nil
}

func (k *placeKeeper) unusedLocker() locker {
	for l := range k.lockers(true) {
		if _, taken := freshPlace(l); !taken {
			return l
		}
		l.release()
	}
	return nil
}

// write stores the kept place, and arranges to do so again. The caller holds the lock.
func (k *placeKeeper) write() error {
	k.stopRefresh()
	k.refresh = time.AfterFunc(placeRefresh, func() {
		k.lock.Lock()
		defer k.lock.Unlock()
		if k.kept != nil {
			_ = k.write() // keep has told the player if this storage fails
		}
	})
	k.kept.Seen = time.Now()
	data, err := json.Marshal(k.kept)
	if err != nil {
		return err
	}
	return k.locker.write(data)
}

func (k *placeKeeper) stopRefresh() {
	if k.refresh != nil {
		k.refresh.Stop()
	}
}

// forget removes the place that was kept or taken up, if any.
func (k *placeKeeper) forget() {
	k.lock.Lock()
	defer k.lock.Unlock()
	k.stopRefresh()
	if k.locker != nil {
		k.locker.empty()
		k.locker.release()
	}
	k.locker, k.kept = nil, nil
}
