package hub

import (
	"context"
	"slices"
	"time"

	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/play/room"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/text"
	"github.com/mullion/mullion/net/lobby"
)

const (
	maxSpectators     = 16
	maxChatCharacters = 256
	// waitingHold is how long a place is held outside a match. With
	// protocol.SilenceLimit it frees a dead client's within ten seconds.
	waitingHold = 2 * time.Second
)

// member is a player's place in a room. It outlives a lost connection.
type member struct {
	room    *lounge
	player  account.Player
	session *session // nil while the place is being held
	seat    int
	speaker room.Member
	expiry  alarm
	proof   account.Session

	ready, wantsPause bool
	// silent says that the player's datagrams have stopped.
	silent bool
	muted  map[account.ID]bool
	// contacts are the session's, kept so that blocks hold while it is away.
	contacts map[account.ID]lobby.Contact
}

func (s *session) member() *member {
	if m := s.hub.members[s.player.ID]; m != nil && m.session == s {
		return m
	}
	return nil
}

func (m *member) away() bool { return m.session == nil || m.silent }

func (m *member) ignores(other account.ID) bool {
	return m.muted[other] || m.contacts[other].Relation == lobby.Blocked
}

// attach gives the place to a connection, with a fresh ticket.
func (m *member) attach(s *session) error {
	r := m.room
	ticket, err := r.play.Admit(m.speaker, m.seat)
	if err != nil {
		return err
	}
	m.expiry.stop()
	if m.session == nil && m.contacts != nil {
		r.say("%s is back.", m.player.Name)
	}
	m.session, m.contacts, m.silent = s, s.contacts, false
	m.setProof(s.proof)
	r.tuneVoices(m)
	tell(s, protocol.Entered, protocol.Admission{Room: r.view(), Ticket: ticket})
	r.stir()
	r.publish()
	return nil
}

func (m *member) setProof(proof account.Session) {
	delete(m.room.hub.seatTokens, m.proof.Token)
	m.proof = proof
	if proof.Token != "" {
		m.room.hub.seatTokens[proof.Token] = m
	}
}

// hold keeps the place of a player whose connection has ended, for a while.
func (m *member) hold() {
	r := m.room
	m.session = nil
	wait := waitingHold
	if r.state != lobby.Waiting {
		wait = protocol.SeatHold
		r.say("%s lost the connection.", m.player.Name)
	}
	m.expiry.set(r.hub, wait, func() { m.leave("", "%s left.") })
	r.publish()
}

// leave takes the member out, telling them the reason and the others the
// announcement, which formats the name.
func (m *member) leave(reason, announcement string) {
	r := m.room
	m.remove(reason)
	if len(r.members) == 0 {
		r.close("")
		return
	}
	r.say(announcement, m.player.Name)
	if r.host == m {
		r.setHost(r.heir())
	}
	if m.seat != lobby.Spectator {
		r.unsettle()
	}
	if r.seated() == 0 {
		r.stop()
	}
	r.publish()
}

func (m *member) remove(reason string) {
	r := m.room
	m.expiry.stop()
	r.members = slices.DeleteFunc(r.members, func(other *member) bool { return other == m })
	delete(r.hub.members, m.player.ID)
	m.setProof(account.Session{})
	r.play.Dismiss(m.speaker)
	if m.session != nil {
		tell(m.session, protocol.Left, protocol.Text{Text: reason})
		m.session.updatePresence()
	}
}

func (s *session) leaveRoom(_ context.Context, none protocol.None) (protocol.None, error) {
	s.hub.locked(s.vacate)()
	return none, nil
}

// vacate gives up the player's place, also one held for an earlier connection.
func (s *session) vacate() {
	if m := s.hub.members[s.player.ID]; m != nil && !s.gone {
		m.leave("", "%s left.")
	}
}

// withMember runs do under the lock, for a session that is in a room.
func (s *session) withMember(do func(*member) error) error {
	s.hub.lock.Lock()
	defer s.hub.lock.Unlock()
	m := s.member()
	if m == nil {
		return lobby.Errorf(lobby.Forbidden, "You are not in a room.")
	}
	if err := do(m); err != nil {
		return err
	}
	m.room.stir()
	m.room.publish()
	return nil
}

func asMember[A any](do func(*member, A) error) action[A, protocol.None] {
	return func(s *session, _ context.Context, arg A) (protocol.None, error) {
		return protocol.None{}, s.withMember(func(m *member) error { return do(m, arg) })
	}
}

func (m *member) checkHost() error {
	if m.room.host != m {
		return lobby.Errorf(lobby.Forbidden, "Only the host can do that.")
	}
	return nil
}

func (r *lounge) checkWaiting() error {
	if r.state != lobby.Waiting {
		return lobby.Errorf(lobby.Forbidden, "That has to wait until the match is over.")
	}
	return nil
}

func (m *member) setReady(ready protocol.Switch) error {
	switch {
	case m.seat == lobby.Spectator:
		return lobby.Errorf(lobby.Forbidden, "A spectator has nothing to be ready for. Take a seat first.")
	case m.room.state == lobby.InGame:
		return m.room.checkWaiting()
	}
	m.ready = ready.On
	if !ready.On {
		m.room.unsettle()
	}
	return nil
}

func (m *member) spectate(watch protocol.Switch) error {
	r := m.room
	if watch.On == (m.seat == lobby.Spectator) {
		return nil
	}
	if err := r.checkWaiting(); err != nil {
		return err
	}
	seat, err := r.place(m.player.ID, watch.On)
	if err != nil {
		return err
	}
	m.seat, m.ready = seat, false
	r.unsettle()
	return r.play.SetSeat(m.speaker, seat)
}

// place finds a free seat, or room to watch from.
func (r *lounge) place(player account.ID, spectate bool) (seat int, err error) {
	if !spectate {
		return r.freeSeat(player)
	}
	if len(r.members)-r.seated() >= maxSpectators {
		return 0, lobby.Errorf(lobby.Full, "The room is full: it takes %d spectators.", maxSpectators)
	}
	return lobby.Spectator, nil
}

// other returns the member that a request names, who must not be its sender.
func (m *member) other(target protocol.Target) (*member, error) {
	if account.ID(target.Player) == m.player.ID {
		return nil, lobby.Errorf(lobby.Invalid, "That is you.")
	}
	return m.room.memberOf(target.Player)
}

func (m *member) kick(target protocol.Target) error {
	if err := m.checkHost(); err != nil {
		return err
	}
	other, err := m.other(target)
	if err == nil {
		m.room.kicked[other.player.ID] = true
		other.leave(kickedOut, "%s was removed by the host.")
	}
	return err
}

const kickedOut = "The host removed you from the room."

func (m *member) handOver(target protocol.Target) error {
	if err := m.checkHost(); err != nil {
		return err
	}
	other, err := m.other(target)
	if err == nil {
		m.room.setHost(other)
	}
	return err
}

func (m *member) chat(typed protocol.Text) error {
	line, err := text.Line("A chat line", typed.Text, 1, maxChatCharacters)
	if err != nil {
		return err
	}
	if err := m.session.chargeChat(); err != nil {
		return err
	}
	frame := notice(protocol.Chatted, lobby.ChatLine{From: shown(m.player), Text: line})
	for _, other := range m.room.members {
		if other.session != nil && !other.ignores(m.player.ID) {
			other.session.send(frame)
		}
	}
	return nil
}

func (m *member) mute(muting protocol.Muting) error {
	other, err := m.other(muting.Target)
	if err == nil {
		m.muted[other.player.ID] = muting.On
		m.room.tuneVoices(m)
	}
	return err
}
