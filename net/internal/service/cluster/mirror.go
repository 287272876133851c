package cluster

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/peers"
)

// mirror is the local copy of the stream, by term. Records may arrive before
// their lease and after it has gone.
type mirror map[string]*peer

type peer struct {
	live    bool
	renewed time.Time // when we last read its lease
	node    peers.Node
	rooms   map[string]peers.Room
	parties map[string]peers.Party // by the end of the subject
	logins  map[account.ID]login
	guests  map[account.ID]account.Name
}

// news is what a change to the mirror means for the listener.
type news struct {
	nodes   bool
	games   map[string]bool
	players []account.ID
}

func (n *news) roomsOf(game string) {
	if n.games == nil {
		n.games = map[string]bool{}
	}
	n.games[game] = true
}

// update changes the mirror under the lock, then tells the listener without it.
func (c *Cluster) update(change func(*news)) {
	var n news
	c.lock.Lock()
	change(&n)
	listener := c.listener
	c.lock.Unlock()
	if listener == nil {
		return
	}
	if n.nodes {
		listener.NodesChanged()
	}
	for game := range n.games {
		listener.RoomsChanged(game)
	}
	for _, player := range n.players {
		if c.superseded(player) {
			listener.Superseded(player)
		}
		listener.PresenceChanged(player)
	}
}

// peer returns what is known of a term, which may be nothing yet.
func (m mirror) peer(term string) *peer {
	if m[term] == nil {
		m[term] = &peer{
			rooms: map[string]peers.Room{}, parties: map[string]peers.Party{},
			logins: map[account.ID]login{}, guests: map[account.ID]account.Name{},
		}
	}
	return m[term]
}

// apply takes in one message of the stream. Empty data removes the record.
func (m mirror) apply(term, key string, data []byte, n *news) error {
	if len(data) == 0 && m[term] == nil {
		return nil
	}
	p := m.peer(term)
	switch kind, id, _ := strings.Cut(key, "."); kind {
	case kindLease:
		return p.applyLease(data, n)
	case kindRoom:
		return p.applyRoom(id, data, n)
	case kindParty:
		return p.applyParty(id, data)
	case kindPlayer:
		return p.applyLogin(id, data, n)
	}
	return nil // a kind that a later version added
}

func (p *peer) applyLease(data []byte, n *news) error {
	if len(data) > 0 {
		var node peers.Node
		if err := json.Unmarshal(data, &node); err != nil {
			return err
		}
		n.nodes = node.Draining != p.node.Draining
		p.node, p.renewed = node, time.Now()
	}
	p.setLive(len(data) > 0 && p.node.Address != "", n)
	return nil
}

func (p *peer) setLive(live bool, n *news) {
	if live == p.live {
		return
	}
	p.live, n.nodes = live, true
	for _, r := range p.rooms {
		n.roomsOf(r.Game)
	}
	for id := range p.logins {
		n.players = append(n.players, id)
	}
}

func (p *peer) applyRoom(token string, data []byte, n *news) error {
	id, err := hex.DecodeString(token)
	if err != nil {
		return err
	}
	r, known := p.rooms[string(id)]
	switch {
	case len(data) > 0:
		r = peers.Room{}
		if err := json.Unmarshal(data, &r); err != nil {
			return err
		}
		p.rooms[string(id)] = r
	case known:
		delete(p.rooms, string(id))
	default:
		return nil
	}
	if p.live {
		n.roomsOf(r.Game)
	}
	return nil
}

// applyParty makes no news, since a queue looks at its parties in its own time.
func (p *peer) applyParty(token string, data []byte) error {
	if len(data) == 0 {
		delete(p.parties, token)
		return nil
	}
	var party peers.Party
	if err := json.Unmarshal(data, &party); err != nil {
		return err
	}
	p.parties[token] = party
	return nil
}

func (p *peer) applyLogin(token string, data []byte, n *news) error {
	number, err := strconv.ParseInt(token, 10, 64)
	if err != nil {
		return err
	}
	id := account.ID(number)
	switch _, known := p.logins[id]; {
	case len(data) > 0:
		if err := p.setLogin(id, data); err != nil {
			return err
		}
	case known:
		delete(p.logins, id)
		delete(p.guests, id)
	default:
		return nil
	}
	if p.live {
		n.players = append(n.players, id)
	}
	return nil
}

func (p *peer) setLogin(id account.ID, data []byte) error {
	var l login
	if err := json.Unmarshal(data, &l); err != nil {
		return err
	}
	if _, named := p.guests[id]; l.Player.Guest && !named {
		name, err := account.ParseName(l.Player.Name)
		if err != nil {
			return fmt.Errorf("guest's name: %w", err)
		}
		p.guests[id] = name
	}
	p.logins[id] = l
	return nil
}

// latestLogin returns a player's newest login on a live node, and that node's term.
func (m mirror) latestLogin(player account.ID) (latest login, term string, found bool) {
	for name, p := range m {
		if l, here := p.logins[player]; here && p.live && (!found || later(l, name, latest, term)) {
			latest, term, found = l, name, true
			latest.Address = p.node.Address
		}
	}
	return latest, term, found
}

// later breaks a tie by name, so that every node picks the same winner.
func later(a login, aTerm string, b login, bTerm string) bool {
	return a.Since > b.Since || a.Since == b.Since && aTerm > bTerm
}
