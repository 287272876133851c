package protocol_test

import (
	"bytes"
	"testing"

	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/lobby"
)

func FuzzRoomPage(f *testing.F) {
	f.Add(protocol.RoomPage{Revision: 9, Pages: 1, Rooms: []lobby.Listing{{ID: "abc", Name: "Été", Port: 4242, Players: 1, MaxPlayers: 4, InGame: true}, {}}}.AppendBody(nil))
	f.Add(bytes.Repeat([]byte{0xff}, 30))
	f.Fuzz(func(t *testing.T, body []byte) {
		var query protocol.RoomQuery
		if query.ParseBody(body) == nil && !bytes.HasPrefix(body, query.AppendBody(nil)) {
			t.Errorf("%+v is not what was read", query)
		}
		var page, again protocol.RoomPage
		if page.ParseBody(body) != nil {
			return
		}
		encoded := page.AppendBody(nil)
		if err := again.ParseBody(encoded); err != nil || len(encoded) > len(body) || !bytes.Equal(again.AppendBody(nil), encoded) {
			t.Errorf("%+v came back as %+v, %v", page, again, err)
		}
	})
}
