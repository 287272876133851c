package hub

import (
	"fmt"
	"maps"
	"slices"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/control/wire"
	"github.com/mullion/mullion/net/internal/play/room"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/lobby"
)

// lounge is the lobby's side of a room: who is in it and what they have agreed.
// Its datagrams and its world are the business of play. Use it under the hub's lock.
type lounge struct {
	hub        *Hub
	game       *catalog
	play       *room.Room
	id, code   string
	name       string
	private    bool
	bots       bool
	maxPlayers int
	creator    account.ID

	state       lobby.RoomState
	closed      bool
	host        *member
	members     []*member
	lastSpeaker room.Member
	kicked      map[account.ID]bool

	// settings holds the options, and the host's own files.
	settings engine.Match
	incoming *incomingFile
	// edition counts the changes that make a match being prepared out of date.
	edition   int
	countdown int
	match     *match
	// clock runs the countdown, ends a long pause, or closes an idle room.
	clock alarm

	listed   farListing
	lastView string
}

func (r *lounge) seated() int {
	count := 0
	for _, m := range r.members {
		if m.seat != lobby.Spectator {
			count++
		}
	}
	return count
}

func (r *lounge) listing() lobby.Listing {
	return lobby.Listing{ID: r.id, Name: r.name, Port: r.play.Port(), Players: r.seated(), MaxPlayers: r.maxPlayers, InGame: r.state == lobby.InGame}
}

func (r *lounge) view() lobby.Room {
	v := lobby.Room{
		Listing: r.listing(), Code: r.code, Private: r.private, Bots: r.bots, State: r.state, Countdown: r.countdown,
		Paused: r.match != nil && r.match.paused, Options: maps.Clone(r.settings.Options),
	}
	for _, m := range r.members {
		if m == r.host {
			v.Host = lobby.PlayerID(m.player.ID)
		}
		v.Members = append(v.Members, lobby.Member{
			Player: shown(m.player), Seat: m.seat, Speaker: m.speaker, Ready: m.ready, WantsPause: m.wantsPause, Away: m.away(),
		})
	}
	return v
}

// publish follows every change: it tells the members, their friends, the room
// list and the other nodes whatever is new to them.
func (r *lounge) publish() {
	if r.closed {
		return
	}
	r.countPauseVotes()
	frame := notice(protocol.RoomChanged, r.view())
	if sent := string(frame.Append(nil, 0)); sent != r.lastView {
		r.lastView = sent
		r.broadcast(frame)
	}
	for _, m := range r.members {
		if m.session != nil {
			m.session.updatePresence()
		}
	}
	r.relist()
}

func (r *lounge) broadcast(frame wire.Packed) {
	for _, m := range r.members {
		if m.session != nil {
			m.session.send(frame)
		}
	}
}

// say puts a line of the room's own into its chat.
func (r *lounge) say(format string, args ...any) {
	r.broadcast(notice(protocol.Chatted, lobby.ChatLine{Text: fmt.Sprintf(format, args...)}))
}

// stir restarts the wait after which an idle room closes. On a draining server nothing puts that off.
func (r *lounge) stir() {
	if limit := r.hub.limits.IdleRoom; r.state == lobby.Waiting && !r.closed && !r.hub.draining {
		r.clock.set(r.hub, limit, func() { r.close(fmt.Sprintf("The room was closed: nothing happened in it for %v.", limit)) })
	}
}

func (r *lounge) close(reason string) {
	if r.closed {
		return
	}
	r.closed = true
	h := r.hub
	r.clock.stop()
	for _, m := range slices.Clone(r.members) {
		m.remove(reason)
	}
	r.play.Close()
	h.fileBytes -= r.fileBytes()
	delete(h.rooms, r.id)
	delete(h.codes, r.code)
	h.config.Peers.RemoveRoom(r.id)
	r.game.update(r.id)
	h.roomCountChanged()
	h.log.Debug("room closed", "room", r.id, "reason", reason)
}

// freeSeat prefers the seat that the player had in this match, and then one
// that no one had, so that a newcomer does not inherit a leaver's score.
func (r *lounge) freeSeat(player account.ID) (seat int, err error) {
	var free []int
	for seat := range r.maxPlayers {
		if !slices.ContainsFunc(r.members, func(m *member) bool { return m.seat == seat }) {
			free = append(free, seat)
		}
	}
	if len(free) == 0 {
		return 0, roomFull(r.maxPlayers)
	}
	for _, last := range []account.ID{player, 0} {
		for _, seat := range free {
			if r.match != nil && r.match.players[seat].ID == last {
				return seat, nil
			}
		}
	}
	return free[0], nil
}

func (r *lounge) memberOf(player lobby.PlayerID) (*member, error) {
	if m := r.hub.members[account.ID(player)]; m != nil && m.room == r {
		return m, nil
	}
	return nil, lobby.Errorf(lobby.NotFound, "That player is not in this room.")
}

func (r *lounge) setHost(m *member) {
	r.host = m
	r.dropIncoming()
	r.say("%s is now the host.", m.player.Name)
}

// heir is who takes over from a host: the longest there, but for those away or only watching.
func (r *lounge) heir() *member {
	for _, fit := range []func(*member) bool{
		func(m *member) bool { return !m.away() && m.seat != lobby.Spectator },
		func(m *member) bool { return !m.away() },
	} {
		if i := slices.IndexFunc(r.members, fit); i >= 0 {
			return r.members[i]
		}
	}
	return r.members[0]
}

// tuneVoices tells the relay who must not hear whom, as far as m is concerned.
func (r *lounge) tuneVoices(m *member) {
	for _, other := range r.members {
		if other != m {
			r.play.SetDeaf(m.speaker, other.speaker, m.ignores(other.player.ID))
			r.play.SetDeaf(other.speaker, m.speaker, other.ignores(m.player.ID))
		}
	}
}
