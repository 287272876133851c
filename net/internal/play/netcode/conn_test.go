package netcode_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/internal/faketime"
	"github.com/mullion/mullion/net/internal/play/netcode"
	"github.com/mullion/mullion/net/internal/play/transport"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
)

// The client's play is tested against a real room, in package room.

// inertGame has a world and no systems.
type inertGame struct{ testgame.Game }

func (inertGame) Setup(w *ecs.World, _ *ecs.Schedule, _ engine.Match) error {
	type bundle struct{ Position testgame.Position }
	ecs.Register[testgame.Position](w, "position")
	ecs.NewSpawner[bundle](w).SpawnBatch(3, bundle{})
	return nil
}

// connect returns a client, and the server's end of its connection.
func connect(t *testing.T, game engine.Game) (*netcode.Conn, *transport.Peer) {
	network, server := transport.NewNetwork(), transport.NewServer()
	serverSocket, err := network.Listen("10.0.0.1:1")
	must(t, err)
	clientSocket, err := network.Listen("10.0.0.2:1")
	must(t, err)
	go server.Serve(serverSocket)
	peer, ticket := server.Accept(transport.NewInbox())
	conn, err := netcode.Dial(game, ticket, clientSocket, serverSocket.Addr())
	must(t, err)
	t.Cleanup(func() {
		conn.Close()
		serverSocket.Close()
	})
	time.Sleep(time.Millisecond)
	return conn, peer
}

func TestAnotherVersionOfTheGameIsAnError(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		conn, peer := connect(t, inertGame{})
		start, _ := opening(t, testgame.Game{}, netcode.SyncInputs)
		var out transport.Outbox
		peer.SendUnreliably(&out, start)
		out.Flush()
		synctest.Wait()
		if session, err := conn.Session(); session != nil || err == nil || !strings.Contains(err.Error(), "another version") {
			t.Errorf("got %v", err)
		}
	})
}

func TestStateIsCompressedOnlyWhenThatShrinksIt(t *testing.T) {
	for snapshot, wantBytes := range map[string]int{
		"x":                                    11,
		"abcdefghijklmnopqrstuvwxyz0123456789": 46,
		strings.Repeat("glass", 1000):          60,
	} {
		message := (&netcode.State{Tick: 0x01020304, Snapshots: [][]byte{[]byte(snapshot)}}).Append(nil)
		state, err := netcode.DecodeState(message)
		must(t, err)
		if string(state.Snapshots[0]) != snapshot || len(message) > wantBytes {
			t.Errorf("%d bytes took %d, and came back as %d", len(snapshot), len(message), len(state.Snapshots[0]))
		}
	}
}
