package hub

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/play/room"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/peers"
	"github.com/mullion/mullion/net/internal/service/hub/text"
	"github.com/mullion/mullion/net/lobby"
)

const (
	maxRoomNameCharacters = 40
	idCharacters          = 10
	codeCharacters        = 6
	// codeAlphabet leaves out I, O, 0 and 1, which people misread.
	codeAlphabet = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"
)

// roomID depends on the request alone, so a creation that is repeated, here or
// on another node, names the same room.
func roomID(creator account.ID, key string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %s", creator, key))
	return strings.ToLower(base32.NewEncoding(codeAlphabet).EncodeToString(sum[:])[:idCharacters])
}

func (h *Hub) newCode() string {
	for {
		code := make([]byte, codeCharacters)
		rand.Read(code)
		for i, random := range code {
			code[i] = codeAlphabet[int(random)%len(codeAlphabet)]
		}
		if _, elsewhere := h.config.Peers.FindRoom(string(code)); !elsewhere && h.codes[string(code)] == nil {
			return string(code)
		}
	}
}

func (s *session) createRoom(ctx context.Context, c protocol.Creation) (protocol.Entry, error) {
	r, err := s.draft(ctx, c)
	if err != nil {
		return protocol.Entry{}, err
	}
	here := c.Here || !s.canMove(ctx)
	s.hub.lock.Lock()
	defer s.hub.lock.Unlock()
	return s.open(r, here)
}

// draft checks a creation and returns the room that it describes, not yet open.
func (s *session) draft(ctx context.Context, c protocol.Creation) (*lounge, error) {
	info := s.game.info
	name, err := text.Line("A room's name", c.Name, 1, maxRoomNameCharacters)
	if err != nil {
		return nil, err
	}
	if c.MaxPlayers == 0 {
		c.MaxPlayers = info.MaxPlayers
	}
	if fewest := max(info.MinPlayers, 1); c.MaxPlayers < fewest || c.MaxPlayers > info.MaxPlayers {
		return nil, lobby.Errorf(lobby.Invalid, "A room of this game has %d to %d seats, not %d.", fewest, info.MaxPlayers, c.MaxPlayers)
	}
	if _, able := s.game.game.(engine.BotMaker); c.Bots && !able {
		return nil, lobby.Errorf(lobby.Invalid, "This game has no bots.")
	}
	if c.Key == "" {
		c.Key = rand.Text()
	}
	match, err := s.prepare(ctx, engine.Match{Options: c.Options})
	if err != nil {
		return nil, err
	}
	return &lounge{
		hub: s.hub, game: s.game, id: roomID(s.player.ID, c.Key), name: name, private: c.Private, bots: c.Bots, maxPlayers: c.MaxPlayers,
		creator: s.player.ID, state: lobby.Waiting, kicked: map[account.ID]bool{}, settings: engine.Match{Options: match.Options},
	}, nil
}

// open makes a drafted room real and enters it, or names a better node for it.
func (s *session) open(r *lounge, here bool) (entry protocol.Entry, err error) {
	h := s.hub
	if same := h.rooms[r.id]; same != nil {
		if same.creator != s.player.ID || same.game != s.game {
			return entry, lobby.Errorf(lobby.Taken, "That room's id is in use. Try again.")
		}
		return s.enter(same, protocol.Joining{Again: true})
	}
	if s.gone {
		return entry, errGone()
	}
	if nodes := peers.Placement(s.game.info.Name, h.self(), h.config.Peers.Nodes()); !here && len(nodes) > 0 && nodes[0] != h.config.Address {
		return s.sendTo(nodes...), nil
	}
	if h.draining {
		return entry, lobby.Errorf(lobby.Unavailable, shuttingDown)
	}
	if len(h.rooms) >= h.limits.Rooms {
		return entry, lobby.Errorf(lobby.Full, "The server is full: it takes %d rooms.", h.limits.Rooms)
	}
	r.play, err = h.config.Host.Open(s.game.game, r.playConfig())
	if err != nil {
		h.log.Warn("room not opened", "error", err)
		return entry, lobby.Errorf(lobby.Full, "The server cannot open another room: %v.", err)
	}
	r.code = h.newCode()
	h.rooms[r.id], h.codes[r.code] = r, r
	h.roomCountChanged()
	h.log.Debug("room opened", "room", r.id, "name", r.name, "game", s.game.info.Name)
	entry, err = s.enter(r, protocol.Joining{})
	if err != nil {
		r.close("")
	}
	return entry, err
}

func (r *lounge) playConfig() room.Config {
	h := r.hub
	hear := func(speaker room.Member, silent bool) {
		h.lock.Lock()
		defer h.lock.Unlock()
		if i := slices.IndexFunc(r.members, func(m *member) bool { return m.speaker == speaker }); i >= 0 {
			r.members[i].silent = silent
			r.publish()
		}
	}
	return room.Config{
		Sync: h.config.Match.Sync, Debug: h.config.Match.Debug,
		Finished: r.finished,
		Failed:   func(err error) { h.locked(func() { r.fail(err) })() },
		Silent:   func(speaker room.Member) { hear(speaker, true) },
		Heard:    func(speaker room.Member) { hear(speaker, false) },
	}
}

func (s *session) sendTo(nodes ...string) protocol.Entry {
	s.vacate()
	return protocol.Entry{Elsewhere: nodes}
}

func (s *session) joinRoom(ctx context.Context, j protocol.Joining) (protocol.Entry, error) {
	h := s.hub
	j.Room = strings.TrimSpace(j.Room)
	h.lock.Lock()
	if r := s.findRoom(j.Room); r != nil {
		defer h.lock.Unlock()
		return s.enter(r, j)
	}
	h.lock.Unlock()
	return s.joinElsewhere(ctx, j)
}

func (s *session) findRoom(idOrCode string) *lounge {
	h := s.hub
	r := h.codes[strings.ToUpper(idOrCode)]
	// Anyone may learn an id, so it opens a private room only to its members.
	if byID, m := h.rooms[strings.ToLower(idOrCode)], h.members[s.player.ID]; byID != nil && (!byID.private || m != nil && m.room == byID) {
		r = byID
	}
	if r == nil || r.game != s.game {
		return nil
	}
	return r
}

// joinElsewhere refuses what the other node surely would, as moving costs the player their present room.
func (s *session) joinElsewhere(ctx context.Context, j protocol.Joining) (entry protocol.Entry, err error) {
	h := s.hub
	far, byCode := h.config.Peers.FindRoom(strings.ToUpper(j.Room))
	if !byCode {
		far, _ = h.config.Peers.FindRoom(strings.ToLower(j.Room))
	}
	var l farListing
	switch {
	case j.Here || far.Game != s.game.info.Name || json.Unmarshal(far.Listing, &l) != nil || !byCode && !l.OnList:
		return entry, lobby.Errorf(lobby.NotFound, "Unknown room: none has the id or code %.40q.", j.Room)
	// One who asks again may hold one of the seats.
	case l.Players >= l.MaxPlayers && !j.Spectate && !j.Again:
		return entry, roomFull(l.MaxPlayers)
	case !s.canMove(ctx):
		return entry, lobby.Errorf(lobby.Unavailable, "That room is on a server that cannot take logins just now. Try again in a moment.")
	}
	h.lock.Lock()
	defer h.lock.Unlock()
	return s.sendTo(far.Address), nil
}

func roomFull(seats int) error {
	return lobby.Errorf(lobby.Full, "The room is full: all %d seats are taken.", seats)
}

// enter puts the player into r. One who is there already keeps their place.
func (s *session) enter(r *lounge, j protocol.Joining) (entry protocol.Entry, err error) {
	h := s.hub
	m := h.members[s.player.ID]
	switch {
	case s.gone:
		err = errGone()
	case m == nil || m.room != r:
		err = s.enterAnew(r, j.Spectate)
	case m.session != s || j.Again:
		err = m.attach(s)
	}
	if err != nil {
		return entry, err
	}
	return protocol.Entry{Room: r.view()}, nil
}

func (s *session) enterAnew(r *lounge, spectate bool) error {
	if err := r.checkWelcome(s.player.ID); err != nil {
		return err
	}
	seat, err := r.place(s.player.ID, spectate)
	if err != nil {
		return err
	}
	s.vacate()
	r.lastSpeaker++
	m := &member{room: r, player: s.player, seat: seat, speaker: r.lastSpeaker, muted: map[account.ID]bool{}}
	r.say("%s joined.", s.player.Name)
	r.members = append(r.members, m)
	s.hub.members[s.player.ID] = m
	if r.host == nil {
		r.host = m
	}
	if seat != lobby.Spectator {
		r.edition++
		if r.match != nil {
			r.match.players[seat] = s.player
		}
	}
	err = m.attach(s)
	if err != nil {
		m.leave("", "%s left.")
	}
	return err
}

func (r *lounge) checkWelcome(player account.ID) error {
	switch {
	case r.kicked[player]:
		return lobby.Errorf(lobby.Forbidden, kickedOut)
	case r.host != nil && r.host.contacts[player].Relation == lobby.Blocked:
		return lobby.Errorf(lobby.Forbidden, "The host is not letting you into this room.")
	}
	return nil
}

func (s *session) quickJoin(ctx context.Context, c protocol.Creation) (protocol.Entry, error) {
	c.RoomSettings = lobby.RoomSettings{Name: s.player.Name + "’s room"}
	// Drafting first lets the search and the creation share one hold of the
	// lock, so that two players who ask at once end up together.
	own, err := s.draft(ctx, c)
	if err != nil {
		return protocol.Entry{}, err
	}
	h := s.hub
	c.Here = c.Here || !s.canMove(ctx)
	h.lock.Lock()
	defer h.lock.Unlock()
	if m := h.members[s.player.ID]; m != nil && m.room.game == s.game && m.room.listed.OnList {
		return s.enter(m.room, protocol.Joining{Again: true})
	}
	best := s.fullestOpenRoom(c.Here)
	switch r := h.rooms[best]; {
	case best == "":
		return s.open(own, c.Here)
	case r != nil:
		return s.enter(r, protocol.Joining{})
	}
	return s.sendTo(s.game.far[best].node), nil
}

// fullestOpenRoom returns the id of the waiting room that the player would bring nearest to a start.
func (s *session) fullestOpenRoom(here bool) string {
	s.game.refresh()
	var best lobby.Listing
	for _, l := range s.game.list {
		if l.InGame || l.Players >= l.MaxPlayers || l.Players <= best.Players {
			continue
		}
		if r := s.hub.rooms[l.ID]; r == nil && !here || r != nil && r.game == s.game && r.checkWelcome(s.player.ID) == nil {
			best = l
		}
	}
	return best.ID
}
