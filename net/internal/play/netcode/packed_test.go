package netcode_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/net/internal/play/netcode"
	"github.com/mullion/mullion/net/internal/play/transport"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
)

var (
	postFormat = netcode.NewFormat(testgame.Post{Seats: engine.MaxPlayers}.Info(), true)
	// widestFormat has the most bits that an input can.
	widestFormat = netcode.NewFormat(engine.Info{
		MaxPlayers: engine.MaxPlayers, Channels: slices.Repeat([]engine.Channel{{Kind: engine.PointChannel, Step: 1}}, engine.MaxChannels),
	}, true)
	// oddFormat has a point that cannot move, one far from 0, and one with no bounds.
	oddFormat = netcode.NewFormat(engine.Info{MaxPlayers: engine.MaxPlayers, Channels: []engine.Channel{
		{Kind: engine.PointChannel, Min: fixed.V(5, -5), Max: fixed.V(5, -5)},
		{Kind: engine.PointChannel, Min: fixed.V(-30000, 29997), Max: fixed.V(-29001, 30000), Step: fixed.Int(3)},
		{Kind: engine.PointChannel},
	}}, true)
)

// wander returns inputs that rest, jump, drift or curve, and now and then leave the seat.
func wander(f netcode.Format, random *rand.Rand, ticks int) []engine.Input {
	inputs, manner, scale := make([]engine.Input, ticks), random.IntN(5), float64(int(1)<<random.IntN(31))
	for i := range inputs {
		value := func(lane int) int32 {
			switch manner {
			case 0:
				return int32(lane) << 16
			case 1:
				return int32(random.Uint32())
			case 2:
				return int32(i/5*lane) * int32(scale)
			default:
				return int32(scale * math.Sin(float64(i+lane)/9))
			}
		}
		in := engine.Input{Buttons: engine.Buttons(value(1)), X: int8(value(2)), Y: int8(value(3))}
		for n := range in.Channels {
			in.Channels[n] = [2]int32{value(4 + n), value(8 + n)}
		}
		if manner < 4 || random.IntN(4) > 0 {
			inputs[i] = f.Taken(in)
		}
	}
	return inputs
}

func TestPackedInputsArriveAsTheyWereSent(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, format := range []netcode.Format{postFormat, widestFormat, oddFormat} {
		for range 500 {
			sent := netcode.Report{Format: format, First: 1, Inputs: wander(format, random, 1+random.IntN(1<<random.IntN(9))%255)}
			got := netcode.Report{Format: format}
			must(t, got.Decode(sent.Append(nil)))
			if got.OutOfRange || !slices.Equal(got.Inputs, sent.Inputs) {
				t.Fatalf("%v came back as %v", sent.Inputs, got.Inputs)
			}
		}
	}
}

func TestTheProtocolPagesExample(t *testing.T) {
	r := netcode.Report{Format: netcode.NewFormat(engine.Info{}, true)}
	must(t, r.Decode([]byte{1, 8, 0, 0, 0, 1, 0x03, 0x03, 0x05, 0x03, 0x10}))
	if want := []engine.Input{{X: 10, Present: true}, {X: 20, Present: true}, {X: 30, Present: true}}; !slices.Equal(r.Inputs, want) {
		t.Errorf("got %+v", r.Inputs)
	}
}

func TestASplitUpdateCarriesEverySeatAndPieceOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for round := range 60 {
		format := []netcode.Format{postFormat, widestFormat}[round%2]
		sent := netcode.Update{Format: format, Tick: 100, Ticks: 24, HasHash: true}
		sent.SetSeats(engine.MaxPlayers)
		for range random.IntN(200) {
			sent.Seats[random.IntN(engine.MaxPlayers)] = wander(format, random, 24)
		}
		commands := map[uint32][]byte{}
		for tick := sent.First(); tick <= sent.Tick; tick += 1 + random.Uint32N(30) {
			commands[tick] = bytes.Repeat([]byte{byte(tick)}, 1+random.IntN(1<<random.IntN(15)))
			sent.AddCommands(tick, commands[tick])
		}
		seats, gotCommands := 0, map[uint32][]byte{}
		for _, payload := range sent.Encode(nil) {
			payload = netcode.AppendTiming(payload, netcode.Timing{})
			got := netcode.Update{Format: format}
			must(t, got.Decode(payload))
			if len(payload) > transport.MaxPayloadBytes || got.FirstSeat != seats || !slices.Equal(got.Commanded, sent.Commanded) ||
				!slices.EqualFunc(got.Seats, sent.Seats[seats:seats+len(got.Seats)], slices.Equal) {
				t.Fatalf("after %d seats, %d bytes gave %+v", seats, len(payload), got)
			}
			seats += len(got.Seats)
			for _, p := range got.Pieces {
				gotCommands[p.Tick] = append(gotCommands[p.Tick], p.Data...)
			}
		}
		if seats != engine.MaxPlayers || !reflect.DeepEqual(gotCommands, commands) {
			t.Fatalf("%d seats came, and the commands of %d ticks of %d", seats, len(gotCommands), len(commands))
		}
	}
}

func FuzzPackedReport(f *testing.F) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 8 {
		f.Add((&netcode.Report{
			Format: postFormat, First: 9, Inputs: wander(postFormat, random, 6), HasCommands: true, Stay: 2, Heard: 300,
			Commands: []netcode.Command{{Command: engine.Command{Kind: 7, Data: []byte("card")}, Number: 301, Tick: 12}},
		}).Append(nil))
	}
	f.Fuzz(func(t *testing.T, payload []byte) {
		for _, format := range []netcode.Format{postFormat, widestFormat, oddFormat} {
			first, second := netcode.Report{Format: format}, netcode.Report{Format: format}
			if first.Decode(payload) != nil {
				continue
			}
			must(t, second.Decode(first.Append(nil)))
			outOfRange := func(in engine.Input) bool { return in != format.Taken(in) && in != engine.Input{} }
			if slices.ContainsFunc(first.Inputs, outOfRange) || second.OutOfRange || !slices.Equal(first.Inputs, second.Inputs) ||
				!reflect.DeepEqual(first.Commands, second.Commands) {
				t.Errorf("%+v came back as %+v", first, second)
			}
		}
	})
}

func somePackedUpdate(format netcode.Format, tick uint32) []byte {
	u := netcode.Update{Format: format, Match: 1, Tick: tick, Ticks: 3}
	u.Seats = [][]engine.Input{0: wander(format, rand.New(rand.NewPCG(4, uint64(tick))), 5), 3: nil}
	u.AddCommands(tick-1, netcode.Command{Command: engine.Command{Kind: 7, Data: []byte("card")}, Number: tick / 3}.Append(nil))
	// Even ticks leave out the one seat that is taken.
	return netcode.AppendTiming(u.AppendWithout(nil, u.Encode(nil)[0], int(tick%2)), netcode.Timing{Tick: 5})
}

func FuzzPackedUpdate(f *testing.F) {
	f.Add(somePackedUpdate(postFormat, 9))
	f.Add(somePackedUpdate(postFormat, 6))
	f.Fuzz(func(t *testing.T, payload []byte) {
		first, second := netcode.Update{Format: postFormat}, netcode.Update{Format: postFormat}
		// A longer one may not fit a datagram again.
		if first.Decode(payload) != nil || len(payload) > 600 || slices.ContainsFunc(first.Seats, func(inputs []engine.Input) bool { return len(inputs) > 24 }) {
			return
		}
		must(t, second.Decode(first.Encode(nil)[0]))
		if !reflect.DeepEqual(first.Pieces, second.Pieces) || !slices.EqualFunc(first.Seats[:len(second.Seats)], second.Seats, slices.Equal) {
			t.Errorf("%+v came back as %+v", first, second)
		}
	})
}

func FuzzCommands(f *testing.F) {
	c := netcode.Command{Command: engine.Command{Seat: 100, Kind: 7, Data: []byte("card")}, Number: 300}
	f.Add(c.Append(c.Append(nil)))
	f.Fuzz(func(t *testing.T, data []byte) {
		first, err := netcode.DecodeCommands(data)
		if err != nil {
			return
		}
		var again []byte
		for _, c := range first {
			again = c.Append(again)
		}
		second, err := netcode.DecodeCommands(again)
		if err != nil || !reflect.DeepEqual(first, second) {
			t.Errorf("%+v came back as %+v, %v", first, second, err)
		}
	})
}

var someRefusals = netcode.Refusals{Match: 1, Stay: 1, List: []netcode.Refusal{
	{Refusal: engine.Refusal{Command: "play", Reason: "It is not your turn."}, Number: 1, Tick: 2}, {Number: 300},
}}

func FuzzRefusals(f *testing.F) {
	f.Add(someRefusals.Append(nil))
	f.Fuzz(func(t *testing.T, payload []byte) {
		first, err := netcode.DecodeRefusals(payload)
		if err != nil || len(payload) > transport.MaxPayloadBytes {
			return
		}
		second, err := netcode.DecodeRefusals(first.Append(nil))
		if err != nil || !reflect.DeepEqual(first, second) {
			t.Errorf("%+v came back as %+v, %v", first, second, err)
		}
	})
}
