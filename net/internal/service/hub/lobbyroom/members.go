package lobbyroom

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/presence"
	"github.com/mullion/mullion/net/lobby"
)

// member is a player in a room. A member outlives a lost connection.
type member struct {
	account.Player
	name    account.Name
	seat    int
	speaker uint32
	rating  int
	// team is 0 for a spectator.
	team int
	// choices has every seat option. It is replaced, and never changed.
	choices map[string]string
	// heldUntil is zero while the member has a connection.
	heldUntil time.Time
	// silent says that their datagrams have stopped.
	silent            bool
	ready, wantsPause bool
	muted, blocked    []account.ID
}

func (m *member) shown() lobby.Player { return presence.Shown(m.Player) }
func (m *member) seated() bool        { return m.seat != lobby.Spectator }
func (m *member) connected() bool     { return m.heldUntil.IsZero() }
func (m *member) away() bool          { return !m.connected() || m.silent }

func (m *member) ignores(other account.ID) bool {
	return slices.Contains(m.muted, other) || slices.Contains(m.blocked, other)
}

// find returns the first member who fits, or nil.
func (r *Room) find(fits func(*member) bool) *member {
	if i := slices.IndexFunc(r.members, fits); i >= 0 {
		return r.members[i]
	}
	return nil
}

func (r *Room) member(player account.ID) *member {
	return r.find(func(m *member) bool { return m.ID == player })
}

func (r *Room) seated() (count int) {
	for _, m := range r.members {
		if m.seated() {
			count++
		}
	}
	return count
}

// Ignores reports whether a member has muted or blocked a player.
func (r *Room) Ignores(player, other account.ID) bool {
	m := r.member(player)
	return m != nil && m.ignores(other)
}

func (e Disconnect) apply(r *Room) error {
	if m := r.member(e.Player); m != nil {
		m.heldUntil = r.now.Add(protocol.SeatHold)
		if r.state != lobby.Waiting {
			r.say("%s lost the connection.", m.Name)
		}
	}
	return nil
}

func (e Silence) apply(r *Room) error {
	if m := r.find(func(m *member) bool { return m.speaker == e.Speaker }); m != nil {
		m.silent = e.On
	}
	return nil
}

func (e Blocks) apply(r *Room) error {
	if m := r.member(e.Player); m != nil {
		r.changeHearing(m, func() { m.blocked = e.Blocked })
	}
	return nil
}

// changeHearing makes a change to whom m ignores, and reports each voice that it affects.
func (r *Room) changeHearing(m *member, change func()) {
	before := *m
	change()
	for _, other := range r.members {
		if deaf := m.ignores(other.ID); deaf != before.ignores(other.ID) {
			r.emit(Deafened{Listener: m.speaker, Speaker: other.speaker, Deaf: deaf})
		}
	}
}

func (e Leave) apply(r *Room) error {
	switch m := r.member(e.Player); {
	case m == nil:
	case e.Reason == "":
		r.leave(m, "", "%s left.")
	default:
		r.leave(m, e.Reason, "%s was removed by the server's operator.")
	}
	return nil
}

// leave takes a member out. They are told the reason, and the others how they went, which has a verb for the name.
func (r *Room) leave(m *member, reason, how string) {
	news, gathering := fmt.Sprintf(how, m.Name), r.rated != nil && r.state != lobby.InGame
	if gathering && m.seated() {
		r.remove(m, reason)
		r.callOff(news, m.ID)
		return
	}
	if m.seated() && r.seated() == 1 {
		r.stop()
	}
	r.remove(m, reason)
	if len(r.members) == 0 && !gathering {
		r.close(Close{})
		return
	}
	r.say("%s", news)
	if r.host == m {
		r.setHost(r.nextHost())
	}
	if m.seated() {
		r.lineUpChanged(news)
		r.desert(m)
	}
}

func (r *Room) remove(m *member, reason string) {
	r.members = slices.DeleteFunc(r.members, func(other *member) bool { return other == m })
	r.emit(Removed{Player: m.ID, Speaker: m.speaker, Reason: reason})
}

func (r *Room) setHost(m *member) {
	r.host = m
	r.say("%s is now the host.", m.Name)
}

// nextHost is the member who has been there longest, passing over those who are away or only watch.
func (r *Room) nextHost() *member {
	return cmp.Or(
		r.find(func(m *member) bool { return !m.away() && m.seated() }),
		r.find(func(m *member) bool { return !m.away() }),
		r.members[0],
	)
}
