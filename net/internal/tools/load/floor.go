package load

import (
	"cmp"
	"context"
	"errors"
	"net"
	"runtime"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/net/internal/play/room"
	"github.com/mullion/mullion/net/internal/play/transport"
)

const (
	// The floor is sampled from so many matches and datagrams, and scaled up.
	floorMatches   = 20
	floorDatagrams = 100_000
	// floorBurst datagrams fit a socket's default buffer.
	floorBurst = 100
)

// Floor is the CPU time of the bare work behind a run.
type Floor struct {
	// Tick is one bare tick, with a match to itself in the processor's cache.
	// Send seals and sends one datagram; Receive receives and opens one.
	Tick, Send, Receive time.Duration
	// Total is the ticks that the server ran and both ends of each of its
	// datagrams. OwnEnd leaves out the clients' end.
	Total, OwnEnd time.Duration
}

func measureFloor(ctx context.Context, config Config, spans []span, work room.Stats) (floor Floor, err error) {
	if work.Ticks == 0 || work.DatagramsIn == 0 || work.DatagramsOut == 0 {
		return floor, errors.New("the server ran no match")
	}
	// The light clients' garbage must not be charged to the floor.
	runtime.GC()
	floor.Tick, err = bareTick(ctx, config.Game, spans[:min(len(spans), floorMatches)])
	if err != nil {
		return floor, err
	}
	floor.Send, _, err = bareDatagram(work.BytesOut / work.DatagramsOut)
	if err != nil {
		return floor, err
	}
	_, floor.Receive, err = bareDatagram(work.BytesIn / work.DatagramsIn)
	if err != nil {
		return floor, err
	}
	ticks, out, in := time.Duration(work.Ticks-work.SkippedTicks), time.Duration(work.DatagramsOut), time.Duration(work.DatagramsIn)
	floor.Total = floor.Tick*ticks + (floor.Send+floor.Receive)*(out+in)
	floor.OwnEnd = floor.Tick*ticks + floor.Send*out + floor.Receive*in
	return floor, nil
}

// bareTick runs the same matches on the same script, and times the same ticks.
func bareTick(ctx context.Context, game engine.Game, spans []span) (time.Duration, error) {
	var spent, ticks time.Duration
	for _, s := range spans {
		runner, err := engine.NewRunner(game, s.match)
		err = cmp.Or(ctx.Err(), err)
		if err != nil {
			return 0, err
		}
		if s.last <= s.first {
			// Another match began meanwhile.
			s.first, s.last = 0, max(s.first, 1)
		}
		script, channels := make([]engine.Moves, s.last), game.Info().Channels
		for i := range script {
			for seat := range s.match.Players {
				script[i].Inputs = append(script[i].Inputs, scripted(channels, s.match.Seed, seat, uint32(i+1)))
			}
		}
		for _, moves := range script[:s.first] {
			runner.StepMoves(moves)
		}
		before := processCPU()
		for _, moves := range script[s.first:] {
			runner.StepMoves(moves)
			if runner.Outcome().Over {
				break
			}
		}
		spent += processCPU() - before
		ticks += time.Duration(runner.Tick() - s.first)
	}
	return spent / ticks, nil
}

// bareDatagram times both ends of a datagram over loopback, by the standard
// library, with nobody ever waiting.
func bareDatagram(wireBytes uint64) (send, receive time.Duration, err error) {
	conn, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return 0, 0, err
	}
	defer conn.Close()
	_ = conn.SetReadBuffer(1 << 20)
	_ = conn.SetReadDeadline(time.Now().Add(time.Minute))
	key := make([]byte, 16)
	cipher, err := transport.NewCipher(1, key, key)
	if err != nil {
		return 0, 0, err
	}
	self := conn.LocalAddr().(*net.UDPAddr).AddrPort()
	payload, space := make([]byte, wireBytes-transport.WireOverheadBytes), make([]byte, transport.MaxDatagramBytes)
	for range floorDatagrams / floorBurst {
		began := processCPU()
		for range floorBurst {
			if _, err := conn.WriteToUDPAddrPort(cipher.Seal(space[:0], transport.KindInput, payload), self); err != nil {
				return 0, 0, err
			}
		}
		sent := processCPU()
		for range floorBurst {
			n, _, err := conn.ReadFromUDPAddrPort(space)
			if err != nil {
				return 0, 0, err
			}
			cipher.Open(space[:n])
		}
		send, receive = send+sent-began, receive+processCPU()-sent
	}
	return send / floorDatagrams, receive / floorDatagrams, nil
}
