package room_test

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/mullion/mullion/internal/faketime"
	"github.com/mullion/mullion/net/internal/play/room"
	"github.com/mullion/mullion/net/internal/play/transport"
	"github.com/mullion/mullion/net/internal/testkit/rig"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
)

func TestALargeRoomRelaysAFewVoicesAtOnce(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		tb := open(t, testgame.Game{}, room.Config{}, transport.Link{}, 1)
		listener := tb.Clients[0]
		// heard has the speakers talk for a second, and returns those who got through in its last quarter.
		heard := func(speakers []*rig.Client) []room.Member {
			voices := map[room.Member]bool{}
			for frame := range 20 {
				for _, c := range speakers {
					c.Conn.SendVoice([]byte("hello"))
					time.Sleep(50 * time.Millisecond / time.Duration(len(speakers)))
					for len(listener.Conn.Voice()) > 0 {
						if voice := <-listener.Conn.Voice(); frame >= 15 {
							voices[voice.Speaker] = true
						}
					}
				}
			}
			return slices.Sorted(maps.Keys(voices))
		}
		for len(tb.Clients) < 24 {
			tb.join(room.Spectator)
		}
		tb.play(time.Second)
		if got := heard(tb.Clients[1:]); len(got) != 23 {
			t.Errorf("in a room of 24, only %v were heard", got)
		}
		for len(tb.Clients) < 144 {
			tb.join(room.Spectator)
		}
		tb.play(time.Second)
		for first := 1; first <= 2; first++ {
			speakers := tb.Clients[first : first+6]
			want := []room.Member{speakers[0].Member, speakers[1].Member, speakers[2].Member, speakers[3].Member}
			if got := heard(speakers); !slices.Equal(got, want) {
				t.Errorf("in a room of 144, %v were heard; want %v", got, want)
			}
		}
	})
}
