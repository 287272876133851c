package connection_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mullion/mullion/internal/faketime"
	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/control/wire"
	"github.com/mullion/mullion/net/internal/service/hub/connection"
	"github.com/mullion/mullion/net/lobby"
)

// echo answers each request with its body. Type 1 is quick, and type 2 takes a second.
type echo struct{ ended *atomic.Int32 }

func (echo) Quick(requestType uint16) bool { return requestType == 1 }
func (e echo) Ended()                      { e.ended.Add(1) }

func (echo) Answer(_ context.Context, request wire.Frame) (wire.Packed, *lobby.Error) {
	if request.Type == 2 {
		time.Sleep(time.Second)
	}
	reply, _ := wire.Pack(protocol.Reply, request.Body)
	return reply, nil
}

// slowStream takes a while over each write and over closing, and counts those under way.
type slowStream struct {
	net.Conn
	busy atomic.Int32
}

func (s *slowStream) dawdle() {
	s.busy.Add(1)
	time.Sleep(3 * time.Second)
	s.busy.Add(-1)
}

func (s *slowStream) Write(p []byte) (int, error) {
	s.dawdle()
	return s.Conn.Write(p)
}

func (s *slowStream) Close() error {
	defer s.dawdle()
	return s.Conn.Close()
}

type served struct {
	gate  *connection.Gate
	conn  *connection.Conn
	ended atomic.Int32
}

func serve(stream io.ReadWriteCloser) *served {
	s := &served{gate: connection.NewGate(connection.Limits{LoginBurst: 2, LoginRate: 1, RequestRate: 50, ChatRate: 1}, time.Now)}
	made := make(chan *connection.Conn, 1)
	go s.gate.Serve(connection.Link{Stream: stream}, func(c *connection.Conn) connection.Handler {
		made <- c
		return echo{&s.ended}
	})
	s.conn = <-made
	synctest.Wait()
	return s
}

var closing = lobby.Errorf(lobby.Unavailable, "Closing.")

func TestNothingTouchesAStreamOnceTheGateHasClosed(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		near, _ := net.Pipe()
		stream := &slowStream{Conn: near}
		s := serve(stream)
		s.gate.Close(closing)
		if stream.busy.Load() != 0 || s.ended.Load() != 1 {
			t.Errorf("%d calls are under way, and the handler was told of the end %d times", stream.busy.Load(), s.ended.Load())
		}
		s.conn.Send(connection.Notice(protocol.Probe, protocol.None{}))
		s.conn.Dismiss(closing)
		s.conn.RunNext(func(context.Context) { t.Error("a job ran") })
		synctest.Wait()
		if stream.busy.Load() != 0 {
			t.Error("a late notice was written")
		}
	})
}

func TestRequestsAreAnsweredInOrderAndAGoodbyeComesLast(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		near, far := net.Pipe()
		s := serve(near)
		for i, kind := range []uint16{2, 1, 2, 1} {
			request, _ := wire.Pack(kind, nil)
			if _, err := far.Write(request.Append(nil, uint32(i+1))); err != nil {
				t.Fatal(err)
			}
		}
		time.AfterFunc(2100*time.Millisecond, func() { s.gate.Close(closing) })
		var got []string
		for frame, err := wire.Read(far, 1000); err == nil; frame, err = wire.Read(far, 1000) {
			got = append(got, fmt.Sprint(frame.Type, "#", frame.Number))
		}
		if want := "[1#1 1#2 1#3 1#4 101#0]"; fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	})
}

func TestAllowancesRunOutAndComeBack(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		near, _ := net.Pipe()
		s := serve(near)
		defer s.gate.Close(closing)
		granted := func(charge func() error) (count int) {
			for count < 99 && charge() == nil {
				count++
			}
			return count
		}
		counts := func() [3]int {
			return [3]int{granted(s.conn.ChargeChat), granted(s.conn.ChargeAddress), granted(s.conn.ChargeAttempt)}
		}
		first := counts()
		time.Sleep(time.Second)
		if later := counts(); first != [3]int{5, 2, 5} || later != [3]int{1, 1, 0} {
			t.Errorf("chat lines, logins and attempts: %v at once, and %v a second later", first, later)
		}
	})
}
