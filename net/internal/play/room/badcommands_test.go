package room_test

import (
	"bytes"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/internal/faketime"
	"github.com/mullion/mullion/internal/limit"
	"github.com/mullion/mullion/internal/private"
	"github.com/mullion/mullion/net/internal/play/netcode"
	"github.com/mullion/mullion/net/internal/play/room"
	"github.com/mullion/mullion/net/internal/play/transport"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
)

var post = testgame.Post{Seats: 2, Roster: true}

func postFormat() netcode.Format { return netcode.NewFormat(post.Info(), true) }

// encodeLetter returns a command as a client of the post would give it.
func encodeLetter(t testing.TB, letter testgame.Letter) engine.Command {
	local, err := engine.NewLocal(post, engine.Match{}, 1)
	if err == nil {
		err = engine.Send(local.Feed().World(), 0, letter)
	}
	if err != nil {
		t.Fatal(err)
	}
	return local.Feed().TakeCommands(nil)[0]
}

// bareWriter has a ticket to a match of the post, and sends whatever commands it likes.
type bareWriter struct {
	*transport.Client
	lock     sync.Mutex
	stay     uint16
	refusals []netcode.Refusal
}

// openBare starts a match for an honest client in seat 0, and a bare one.
func openBare(t *testing.T, sync netcode.Sync, seat int) (table, *bareWriter) {
	tb := open(t, post, room.Config{Sync: sync}, transport.Link{}, 1).bots()
	ticket, err := tb.Room.Admit(100, seat)
	must(t, err)
	link, err := tb.NewLink()
	must(t, err)
	w := new(bareWriter)
	w.Client, err = transport.Dial(ticket, link, tb.Socket.Addr(), w.receive)
	must(t, err)
	t.Cleanup(func() { w.Close() })
	tb.start(room.Plan{Match: engine.Match{Players: 2}}).play(100 * time.Millisecond)
	return tb, w
}

func (w *bareWriter) receive(kind transport.Kind, payload []byte, _ time.Time) transport.Drop {
	w.lock.Lock()
	defer w.lock.Unlock()
	switch kind {
	case transport.KindMessage:
		state, _ := netcode.DecodeState(payload)
		w.stay = state.Stay
	case transport.KindRefusals:
		refusals, _ := netcode.DecodeRefusals(payload)
		w.refusals = refusals.List
	default:
	}
	return transport.DropNone
}

func (w *bareWriter) report(r netcode.Report) {
	w.lock.Lock()
	r.Format, r.Match, r.HasCommands, r.Stay = postFormat(), 1, true, r.Stay+w.stay
	w.lock.Unlock()
	w.Send(transport.KindInput, r.Append(nil))
}

func (w *bareWriter) lastRefusals() []netcode.Refusal {
	w.lock.Lock()
	defer w.lock.Unlock()
	return w.refusals
}

func (tb table) deskOf(seat int) testgame.Desk {
	return testgame.DeskOf(tb.Clients[0].Session.Feed().Confirmed(), seat)
}

// wantUndisturbed finishes the match, in which the server must have dropped just this.
func (tb table) wantUndisturbed(cause transport.Drop, count uint64) {
	tb.t.Helper()
	if stats := tb.Rooms.Stats(); stats.Drops[cause] != count || stats.Dropped() != count {
		tb.t.Errorf("dropped %v, want %d as %v", stats.Drops, count, cause)
	}
	if d := tb.deskOf(0); d.Letters == 0 || d.Strays > 0 {
		tb.t.Errorf("the honest player has %+v", d)
	}
	tb.finish()
	tb.wantNoResyncs()
}

func TestABadCommandIsDroppedCountedAndAnswered(t *testing.T) {
	first, second := encodeLetter(t, testgame.Letter{Serial: 1}), encodeLetter(t, testgame.Letter{Serial: 2})
	local, err := engine.NewLocal(post, engine.Match{}, 1)
	must(t, err)
	seating, err := private.Seating(local.Feed().Runner(), 1, engine.Player{Name: "Impostor"})
	must(t, err)
	for cause, bad := range map[transport.Drop]netcode.Command{
		transport.DropCommandUnknown:   {Tick: 21, Command: engine.Command{Kind: first.Kind + 1, Data: first.Data}},
		transport.DropCommandOversized: {Tick: 21, Command: engine.Command{Kind: first.Kind, Data: make([]byte, limit.CommandBytes+1)}},
		transport.DropCommandMalformed: {Tick: 1 << 31, Command: engine.Command{Kind: first.Kind, Data: first.Data[:1]}},
		transport.DropCommandTooFast:   {Tick: 20, Command: second},
		transport.DropRefused:          {Tick: 21, Command: seating},
	} {
		t.Run(cause.String(), func(t *testing.T) {
			faketime.Test(t, func(t *testing.T) {
				tb, w := openBare(t, netcode.SyncInputs, 1)
				bad.Number = 2
				for range 3 {
					w.report(netcode.Report{Commands: []netcode.Command{{Command: second, Number: 3, Tick: 22}, bad, {Command: first, Number: 1, Tick: 20}}})
					tb.play(400 * time.Millisecond)
				}
				if d := tb.deskOf(1); d.Letters != 2 || d.Strays > 0 || d.LetterTick != 22 || d.Name.String() != "Player 2" {
					t.Errorf("the desk is %+v", d)
				}
				if told := w.lastRefusals(); len(told) != 1 || told[0].Number != 2 || told[0].Reason == "" {
					t.Errorf("the sender was told %+v", told)
				}
				tb.wantUndisturbed(cause, 1)
			})
		})
	}
}

func TestReportsThatGiveNoCommand(t *testing.T) {
	letter := encodeLetter(t, testgame.Letter{Serial: 1})
	numbered := func(number uint32) []netcode.Command {
		return []netcode.Command{{Command: letter, Number: number, Tick: 20}}
	}
	held := engine.Input{Buttons: 1, Present: true}.WithPoint(testgame.Cursor, fixed.V(10, 0))
	for name, c := range map[string]struct {
		seat   int
		report netcode.Report
		cause  transport.Drop
		count  uint64
	}{
		"from a spectator":     {room.Spectator, netcode.Report{Commands: numbered(1)}, transport.DropRefused, 1},
		"beyond the window":    {1, netcode.Report{Commands: numbered(netcode.CommandWindow + 1)}, transport.DropCommandTooFast, 1},
		"of another stay":      {1, netcode.Report{Stay: 1, Commands: numbered(1)}, transport.DropNone, 0},
		"a point out of range": {1, netcode.Report{First: 30, Inputs: []engine.Input{held.WithPoint(testgame.Cursor, fixed.V(301, 0))}}, transport.DropOutOfRange, 1},
		"an axis out of range": {1, netcode.Report{First: 30, Inputs: []engine.Input{held.WithAxis(testgame.Throttle, -128)}}, transport.DropOutOfRange, 1},
		// An empty input has no point, and 0 is not among this one's values.
		"an empty seat's input": {1, netcode.Report{First: 30, Inputs: []engine.Input{{}}}, transport.DropNone, 0},
	} {
		t.Run(name, func(t *testing.T) {
			faketime.Test(t, func(t *testing.T) {
				tb, w := openBare(t, netcode.SyncInputs, c.seat)
				w.report(c.report)
				tb.play(1500 * time.Millisecond)
				if in := engine.NewSeats(tb.Clients[0].Session.Feed().Confirmed()).Input(1); in.Buttons != 0 || tb.deskOf(1).Letters > 0 {
					t.Errorf("the seat holds %+v, and has %+v", in, tb.deskOf(1))
				}
				tb.wantUndisturbed(c.cause, c.count)
			})
		})
	}
}

func TestASenderWhoHearsNoRefusalsOnlyHoldsUpItself(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		tb, w := openBare(t, netcode.SyncInputs, 1)
		flood := func(heard uint32) {
			for first := uint32(1); first < 2*netcode.CommandWindow; first += netcode.CommandWindow {
				r := netcode.Report{Heard: heard}
				for n := range uint32(netcode.CommandWindow) {
					r.Commands = append(r.Commands, netcode.Command{Command: engine.Command{Kind: 1}, Number: first + n})
				}
				w.report(r)
				tb.play(500 * time.Millisecond)
			}
		}
		flood(0)
		if n := tb.drops(transport.DropCommandUnknown); n != netcode.CommandWindow {
			t.Errorf("%d refusals are kept", n)
		}
		flood(netcode.CommandWindow)
		tb.wantUndisturbed(transport.DropCommandUnknown, 2*netcode.CommandWindow)
	})
}

// FuzzPackedRoom is FuzzRoom for a game with channels and commands.
func FuzzPackedRoom(f *testing.F) {
	separator, letter := []byte("\n\n"), encodeLetter(f, testgame.Letter{Serial: 1, Unwanted: true})
	in := engine.Input{X: 5, Present: true}.WithPoint(testgame.Cursor, fixed.V(20, 0))
	var seeds [][]byte
	for stay := range uint16(2) {
		r := netcode.Report{
			Format: postFormat(), Match: 1, GapFirst: 1, GapTicks: 200, First: 9, Inputs: []engine.Input{in, in.WithAngle(testgame.Aim, 9), in},
			HasCommands: true, Stay: stay + 1, Commands: []netcode.Command{{Command: letter, Number: 1, Tick: 9}, {Number: 2}},
		}
		seeds = append(seeds, r.Append(nil))
	}
	f.Add(bytes.Join(seeds, separator), false)
	f.Add(bytes.Join(seeds, separator), true)
	f.Fuzz(func(t *testing.T, script []byte, snapshots bool) {
		faketime.Test(t, func(t *testing.T) {
			sync := netcode.SyncInputs
			if snapshots {
				sync = netcode.SyncSnapshots
			}
			tb, w := openBare(t, sync, 1)
			tooLong := func(payload []byte) bool { return len(payload) > transport.MaxPayloadBytes }
			for _, payload := range slices.DeleteFunc(bytes.SplitN(script, separator, 32), tooLong) {
				w.Send(transport.KindInput, payload)
				must(t, tb.Step())
			}
			tb.play(100 * time.Millisecond)
			tb.finish()
			tb.wantNoResyncs()
		})
	})
}
