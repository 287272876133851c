package hub

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/control/wire"
	"github.com/mullion/mullion/net/internal/service/hub/account"
	"github.com/mullion/mullion/net/internal/service/hub/lobbyroom"
	"github.com/mullion/mullion/net/lobby"
)

// roomHeadBytes covers what a game does not affect: a room's name, id, code and state, and a ticket.
const roomHeadBytes = 600

// checkRoomFits refuses a game whose fullest room could not be described in one frame.
func checkRoomFits(info engine.Info) error {
	room := lobby.Room{Code: strings.Repeat("X", roomHeadBytes), Options: map[string]string{}, Chosen: map[string]map[string][]uint32{}}
	longest := lobby.Member{
		Player: lobby.Player{ID: math.MinInt64, Name: strings.Repeat("x", account.MaxNameCharacters*utf8.UTFMax), Guest: true},
		Seat:   info.MaxPlayers, Team: len(info.Teams), Speaker: math.MaxUint32, Ready: true, WantsPause: true, Away: true,
	}
	if info.Rated { // A guest has no rating, which is the longer of the two.
		longest.Guest, longest.Rating = false, -9999
	}
	room.Members = slices.Repeat([]lobby.Member{longest}, info.MaxPlayers+lobbyroom.MaxSpectators)
	for _, o := range info.Options {
		values := longestFirst(o)
		if o.File {
			values = append(values, strings.Repeat("x", maxFileNameCharacters*utf8.UTFMax))
		}
		room.Options[o.Name] = slices.MaxFunc(values, func(a, b string) int { return cmp.Compare(len(a), len(b)) })
	}
	for _, o := range info.SeatOptions {
		values, speakers := longestFirst(o), map[string][]uint32{}
		for i, m := range room.Members {
			value := values[i%len(values)]
			speakers[value] = append(speakers[value], m.Speaker)
		}
		room.Chosen[o.Name] = speakers
	}
	if _, err := wire.Encode(uint16(protocol.Entered), protocol.Admission{Room: room}); err != nil {
		return fmt.Errorf("game %q: a full room could not be sent (%w): give Info.SeatOptions fewer choices, or shorter Values", info.Name, err)
	}
	return nil
}

func longestFirst(o engine.Option) (values []string) {
	for _, choice := range o.Choices {
		values = append(values, choice.Value)
	}
	slices.SortFunc(values, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	return values
}
