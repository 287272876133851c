package node_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/lobbyroom"
	"github.com/mullion/mullion/net/internal/service/hub/peers"
	"github.com/mullion/mullion/net/internal/service/node"
)

// matchingNeighbor is a cluster whose one other node does the matching, as a
// test tells it to. No client can reach it.
type matchingNeighbor struct {
	peers.Network
	listener peers.Listener

	lock    sync.Mutex
	parties []peers.Party
	rooms   []peers.Room
	told    string
}

const neighborAddress = "10.0.0.0:4242"

func inWorldWithNeighbor(t *testing.T, config node.Config, test func(*world, *matchingNeighbor)) {
	n := &matchingNeighbor{Network: peers.Alone()}
	config.Peers = n
	inWorld(t, config, func(w *world) { test(w, n) })
}

func (n *matchingNeighbor) Listen(l peers.Listener) { n.listener = l }

func (n *matchingNeighbor) Nodes() []peers.Node {
	return []peers.Node{{Address: neighborAddress, Games: []string{"test"}, Queues: []string{"test"}, Load: 1000}}
}

func (n *matchingNeighbor) SetParty(p peers.Party) {
	n.lock.Lock()
	defer n.lock.Unlock()
	n.parties = append(n.parties, p)
}

func (n *matchingNeighbor) Broadcast(message []byte) {
	n.lock.Lock()
	defer n.lock.Unlock()
	n.told = string(message)
}

func (n *matchingNeighbor) Rooms(string) []peers.Room {
	n.lock.Lock()
	defer n.lock.Unlock()
	return n.rooms
}

func (n *matchingNeighbor) FindRoom(code string) (peers.Room, bool) {
	for _, r := range n.Rooms("") {
		if r.Code == code {
			return r, true
		}
	}
	return peers.Room{}, false
}

// offered returns the latest parties that the node has shared.
func (n *matchingNeighbor) offered(count int) []peers.Party {
	n.lock.Lock()
	defer n.lock.Unlock()
	return n.parties[len(n.parties)-count:]
}

// proposal puts each of the parties on a team of its own.
func proposal(room, node string, parties []peers.Party) []byte {
	type seated struct {
		peers.Party
		Team int
	}
	var teams []seated
	for team, p := range parties {
		teams = append(teams, seated{p, team})
	}
	return fmt.Appendf(nil, `{"proposal":{"game":"test","room":%q,"node":%q,"parties":%s}}`, room, node, must(json.Marshal(teams)))
}

func (n *matchingNeighbor) open(room string) {
	listing := must(json.Marshal(lobbyroom.Listed{}))
	n.lock.Lock()
	n.rooms = append(n.rooms, peers.Room{ID: room, Code: strings.ToUpper(room[:6]), Game: "test", Listing: listing, Address: neighborAddress})
	n.lock.Unlock()
	n.listener.RoomsChanged("test")
}

func twoParties(w *world) []*player {
	players := []*player{w.guest("Ada"), w.guest("Bob"), w.guest("Cyd"), w.guest("Dee")}
	queueAsParty(players[:2]...)
	queueAsParty(players[2:]...)
	return players
}

func TestTwoMatchersMakeNoDoubleMatch(t *testing.T) {
	inWorldWithNeighbor(t, twoOnTwo, func(w *world, n *matchingNeighbor) {
		players := twoParties(w)
		w.pass(3 * time.Second)
		equal(w, "matched out of turn", w.Hub.Stats().Queue.Matched, 0)
		parties := n.offered(2)
		n.listener.Heard(proposal("aaaaaaaaaa", w.Address(), parties))
		n.listener.Heard(proposal("aaaaaaaaaa", w.Address(), parties))
		n.listener.Heard(proposal("bbbbbbbbbb", w.Address(), parties))
		equal(w, "the room", meet(w, players...).ID, "aaaaaaaaaa")
		w.pass(lobbyroom.ArrivalLimit + time.Second)
		if s := w.Hub.Stats(); s.Rooms != 1 || s.Queue.Matched != 4 || s.Queue.Players != 0 {
			w.Errorf("%+v", s)
		}
	})
}

func TestARoomThatOpensTooLateCallsNobody(t *testing.T) {
	inWorldWithNeighbor(t, twoOnTwo, func(w *world, n *matchingNeighbor) {
		players := twoParties(w)
		n.listener.Heard(proposal("aaaaaaaaaa", neighborAddress, n.offered(2)))
		w.pass(7 * time.Second)
		n.open("aaaaaaaaaa")
		expectNo[client.MatchFound](w, players[0], nil)
		equal(w, "times shared", len(n.parties), 4)
		n.listener.Heard(proposal("bbbbbbbbbb", w.Address(), n.offered(2)))
		meet(w, players...)
	})
}

func TestAPartyThatCannotReachItsRoomKeepsItsWait(t *testing.T) {
	inWorldWithNeighbor(t, twoOnTwo, func(w *world, n *matchingNeighbor) {
		players := twoParties(w)
		since := n.offered(1)[0].Since
		w.pass(10 * time.Second)
		for attempt, room := range []string{"aaaaaaaaaa", "bbbbbbbbbb", "cccccccccc"} {
			for _, p := range n.offered(2) {
				if len(p.Players) != 2 || !p.Since.Equal(since) {
					w.Fatalf("after %d attempts a party is %+v", attempt, p)
				}
			}
			n.listener.Heard(proposal(room, neighborAddress, n.offered(2)))
			n.open(room)
			for _, p := range players {
				expect[client.MatchFound](w, p, nil)
			}
			w.pass(2 * time.Second)
			if attempt < 2 && !strings.HasPrefix(n.told, `{"absence":{"room":"`+room) {
				w.Errorf("the room's node was told %s", n.told)
			}
		}
		expect(w, players[0], waitEnded("could not be reached"))
		equal(w, "waiting", w.Hub.Stats().Queue.Players, 0)
	})
}

func TestAnotherNodeCanSayThatAPlayerIsNotComing(t *testing.T) {
	inWorldWithNeighbor(t, twoOnTwo, func(w *world, n *matchingNeighbor) {
		ada, bob := w.guest("Ada"), w.guest("Bob")
		queueAsParty(ada, bob)
		far := peers.Party{ID: "far", Players: []account.Player{{ID: 1, Name: "Cyd"}, {ID: 2, Name: "Dee"}}}
		n.listener.Heard(proposal("aaaaaaaaaa", w.Address(), []peers.Party{n.offered(1)[0], far}))
		w.until("both have arrived", func() bool { return ada.room().Rated && len(ada.room().Members) == 2 })
		n.listener.Heard([]byte(`{"absence":{"room":"aaaaaaaaaa","player":{"ID":1,"Name":"Cyd"}}}`))
		expect(w, bob, because("Cyd is not coming"))
		equal(w, "waiting", w.Hub.Stats().Queue.Players, 2)
	})
}

// FuzzProposal has another node say anything. In it, A and B stand for the ids of
// two parties that wait. They must still be able to play afterwards.
func FuzzProposal(f *testing.F) {
	const start = `{"proposal":{"game":"test","room":"aaaaaaaaaa","node":"10.0.0.1:4242","parties":`
	f.Add(start + `[{"ID":"A","Players":[{"ID":1},{"ID":2}]},{"ID":"B","Players":[{"ID":3},{"ID":4}],"Team":1}]}}`)
	f.Add(start + `[{"ID":"A","Players":[{"ID":1},{"ID":1}]},{"ID":"A","Players":[{"ID":3},{"ID":4}],"Team":-1}]}}`)
	f.Add(start + `[{"ID":"B","Players":[{"ID":1},{"ID":2},{"ID":3},{"ID":4}]}]}}`)
	f.Add(`{"proposal":{"game":"other","parties":[null]},"absence":{"room":"aaaaaaaaaa","player":{"ID":1}}}`)
	f.Fuzz(func(t *testing.T, message string) {
		var order struct{ Kick, Ban json.RawMessage }
		if json.Unmarshal([]byte(message), &order) == nil && order.Kick != nil || order.Ban != nil {
			t.Skip("an operator may well end a wait")
		}
		inWorldWithNeighbor(t, twoOnTwo, func(w *world, n *matchingNeighbor) {
			players, parties := twoParties(w), n.offered(2)
			n.listener.Heard([]byte(strings.NewReplacer(`"A"`, `"`+parties[0].ID+`"`, `"B"`, `"`+parties[1].ID+`"`).Replace(message)))
			time.Sleep(lobbyroom.ArrivalLimit + 10*time.Second)
			n.listener.Heard(proposal("zzzzzzzzzz", w.Address(), n.offered(2)))
			meet(w, players...)
		})
	})
}
