package cluster

import (
	"encoding/hex"
	"encoding/json"
	"maps"
	"strconv"
	"time"

	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/peers"
)

// The kinds of record, as they stand in subjects.
const (
	kindLease  = "lease"
	kindRoom   = "room"
	kindPlayer = "player"
	kindParty  = "party"
)

// login is the record of a player.
type login struct {
	peers.Presence
	// Since orders a player's logins: the later supersedes the earlier. It is the
	// time in microseconds, but always past any login that the node knew of, so
	// that a slow clock does not turn the order round.
	Since int64
}

// ownState is what this node has to say. Changes to one record merge while they
// wait, so it never grows past the rooms, parties and players that there are.
type ownState struct {
	node        peers.Node
	nodeChanged bool
	logins      map[account.ID]login
	records     map[string][]byte // by the end of the subject
	unpublished map[string]bool
}

func newOwnState() ownState {
	return ownState{logins: map[account.ID]login{}, records: map[string][]byte{}, unpublished: map[string]bool{}}
}

func roomKey(id string) string       { return kindRoom + "." + hex.EncodeToString([]byte(id)) }
func partyKey(id string) string      { return kindParty + "." + hex.EncodeToString([]byte(id)) }
func playerKey(id account.ID) string { return kindPlayer + "." + strconv.FormatInt(int64(id), 10) }

// SetNode implements [peers.Network].
func (c *Cluster) SetNode(n peers.Node) {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.own.node, c.own.nodeChanged = n, true
	c.wake()
}

// SetRoom implements [peers.Network].
func (c *Cluster) SetRoom(r peers.Room) {
	c.lock.Lock()
	defer c.lock.Unlock()
	put(c, roomKey(r.ID), r)
}

// RemoveRoom implements [peers.Network].
func (c *Cluster) RemoveRoom(id string) {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.remove(roomKey(id))
}

// SetParty implements [peers.Network].
func (c *Cluster) SetParty(p peers.Party) {
	c.lock.Lock()
	defer c.lock.Unlock()
	put(c, partyKey(p.ID), p)
}

// RemoveParty implements [peers.Network].
func (c *Cluster) RemoveParty(id string) {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.remove(partyKey(id))
}

// Arrive implements [peers.Network].
func (c *Cluster) Arrive(p peers.Presence) {
	c.lock.Lock()
	defer c.lock.Unlock()
	elsewhere, _, _ := c.mirror.latestLogin(p.Player.ID)
	c.setLogin(login{Presence: p, Since: max(time.Now().UnixMicro(), elsewhere.Since+1)})
}

// SetPresence implements [peers.Network].
func (c *Cluster) SetPresence(p peers.Presence) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if l, here := c.own.logins[p.Player.ID]; here {
		c.setLogin(login{Presence: p, Since: l.Since})
	}
}

// Leave implements [peers.Network].
func (c *Cluster) Leave(player account.ID) {
	c.lock.Lock()
	defer c.lock.Unlock()
	delete(c.own.logins, player)
	c.remove(playerKey(player))
}

func (c *Cluster) setLogin(l login) {
	c.own.logins[l.Player.ID] = l
	put(c, playerKey(l.Player.ID), l)
}

func put[R peers.Room | peers.Party | login](c *Cluster, key string, record R) {
	data, err := json.Marshal(record)
	if err != nil {
		panic("cluster: a room's Listing must be valid JSON: " + err.Error())
	}
	c.own.records[key] = data
	c.markUnpublished(key)
}

func (c *Cluster) remove(key string) {
	if _, exists := c.own.records[key]; exists {
		delete(c.own.records, key)
		c.markUnpublished(key)
	}
}

func (c *Cluster) markUnpublished(key string) {
	if c.outage == nil { // the next term publishes everything anyway
		c.own.unpublished[key] = true
		c.wake()
	}
}

func (c *Cluster) wake() {
	select {
	case c.changed <- struct{}{}:
	default:
	}
}

// reconnected ends an outage.
func (c *Cluster) reconnected() {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.outage, c.own.nodeChanged = nil, true
	clear(c.own.unpublished)
	for key := range maps.Keys(c.own.records) {
		c.markUnpublished(key)
	}
	c.wake()
}

// takeUnpublished returns up to limit records, with nil for one that was removed.
func (c *Cluster) takeUnpublished(limit int) (records map[string][]byte, nodeChanged bool) {
	c.lock.Lock()
	defer c.lock.Unlock()
	records = map[string][]byte{}
	for key := range c.own.unpublished {
		if len(records) == limit {
			c.wake()
			break
		}
		records[key] = c.own.records[key]
		delete(c.own.unpublished, key)
	}
	return records, c.own.nodeChanged
}

func (c *Cluster) takeNode() peers.Node {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.own.nodeChanged = false
	return c.own.node
}
