package hub

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"strings"

	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/lobbyroom"
	"github.com/mullion/mullion/net/internal/service/hub/social"
	"github.com/mullion/mullion/net/lobby"
)

const (
	idCharacters   = 10
	codeCharacters = 6
	// codeAlphabet leaves out I, O, 0 and 1, which people misread.
	codeAlphabet = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"
)

// place ties a member to their room and their connection.
type place struct {
	room *openRoom
	// client is nil while the place is being held.
	client *client
	// login and contacts let the member back in while the store is down.
	login    account.Login
	contacts []social.Contact
}

// roomTable is this node's rooms, and who is in which. Use it under the hub's lock.
type roomTable struct {
	hub          *Hub
	byID, byCode map[string]*openRoom
	places       map[account.ID]*place
	// tokens finds a place by the token of its member's latest login.
	tokens map[string]*place
	// unreleased counts the open rooms, and the closed ones that wait for a result.
	unreleased int
	// fileBytes is the size of all the hosts' files.
	fileBytes int
	draining  bool
	// drained closes once the table is draining and every room is released.
	drained chan struct{}
}

func newRoomTable(h *Hub) *roomTable {
	return &roomTable{
		hub: h, byID: map[string]*openRoom{}, byCode: map[string]*openRoom{},
		places: map[account.ID]*place{}, tokens: map[string]*place{}, drained: make(chan struct{}),
	}
}

// roomID depends on the request alone, so a creation that is repeated, here or
// on another node, names the same room.
func roomID(creator account.ID, key string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %s", creator, key))
	return strings.ToLower(base32.NewEncoding(codeAlphabet).EncodeToString(sum[:])[:idCharacters])
}

func (t *roomTable) newCode() string {
	for {
		code := make([]byte, codeCharacters)
		rand.Read(code)
		for i, random := range code {
			code[i] = codeAlphabet[int(random)%len(codeAlphabet)]
		}
		if _, elsewhere := t.hub.config.Peers.FindRoom(string(code)); !elsewhere && t.byCode[string(code)] == nil {
			return string(code)
		}
	}
}

// find returns the room of the client's game that an id or a code opens, or nil.
func (t *roomTable) find(c *client, idOrCode string) *openRoom {
	r := t.byCode[strings.ToUpper(idOrCode)]
	// Anyone may learn an id, so it opens a private room only to its members.
	if byID := t.byID[strings.ToLower(idOrCode)]; byID != nil && (!byID.Private || t.holdsPlace(c, byID)) {
		r = byID
	}
	if r == nil || r.game != c.game {
		return nil
	}
	return r
}

// holdsPlace reports whether the client's player is a member of r, on this connection or an earlier one.
func (t *roomTable) holdsPlace(c *client, r *openRoom) bool {
	p := t.places[c.player.ID]
	return p != nil && p.room == r
}

// checkSpace refuses another room on a server that is full or stopping.
func (t *roomTable) checkSpace() error {
	if t.draining {
		return lobby.Errorf(lobby.Unavailable, lobbyroom.ShuttingDown)
	}
	if most := t.hub.limits.Rooms; len(t.byID) >= most {
		return lobby.Errorf(lobby.Full, "The server is full: it takes %d rooms.", most)
	}
	return nil
}

func (t *roomTable) add(r *openRoom) {
	t.byID[r.ID], t.byCode[r.Code] = r, r
	t.unreleased++
	t.hub.announceNode()
}

func (t *roomTable) remove(r *openRoom) {
	delete(t.byID, r.ID)
	delete(t.byCode, r.Code)
	t.hub.announceNode()
}

func (t *roomTable) released() {
	t.unreleased--
	if t.draining && t.unreleased == 0 {
		close(t.drained)
	}
}

// drain opens no more rooms, and puts an event to those that there are.
func (t *roomTable) drain(e lobbyroom.Event) {
	if !t.draining && t.unreleased == 0 {
		close(t.drained)
	}
	t.draining = true
	t.hub.announceNode()
	for _, q := range t.hub.queues {
		q.close()
	}
	t.applyToAll(e)
}

func (t *roomTable) applyToAll(e lobbyroom.Event) {
	for _, r := range t.byID {
		r.happen(e)
	}
}

// seat gives a client its player's place in a room, which may be new.
func (t *roomTable) seat(c *client, r *openRoom) {
	p := t.places[c.player.ID]
	if p == nil {
		p = &place{room: r}
		t.places[c.player.ID] = p
	}
	p.client, p.contacts = c, nil
	t.setLogin(p, c.login)
}

// unseat returns the client that had the player's place, or nil if it was being held.
func (t *roomTable) unseat(player account.ID) *client {
	p := t.places[player]
	delete(t.places, player)
	delete(t.tokens, p.login.Token)
	return p.client
}

func (t *roomTable) setLogin(p *place, login account.Login) {
	delete(t.tokens, p.login.Token)
	p.login, t.tokens[login.Token] = login, p
}
