package node_test

import (
	"bufio"
	"crypto/tls"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/internal/faketime"
	"github.com/mullion/mullion/internal/testenv"
	"github.com/mullion/mullion/net/client"
	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/control/trust"
	"github.com/mullion/mullion/net/internal/play/room"
	"github.com/mullion/mullion/net/internal/service/hub"
	"github.com/mullion/mullion/net/internal/service/node"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
	"github.com/mullion/mullion/net/lobby"
)

const (
	cappedDataVariable = "MULLION_TEST_CAPPED_DATA"
	// memoryCapBytes covers all writable memory, with 8 MiB for the stack of each thread that C started.
	memoryCapBytes = 384 << 20
)

var overloadGame = testgame.Game{Motes: 100}

type cappedReport struct {
	Lobby hub.Stats
	Rooms room.Stats
	Hash  uint64
	Peak  string
}

// serveCapped is the test's other process: a server with the default limits and
// real password hashing, which dies if it outgrows its cap.
func serveCapped(t *testing.T, data string) {
	if !faketime.RaceDetector() { // whose shadow memory fits under no useful cap
		equal(t, "setrlimit", syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: memoryCapBytes, Max: memoryCapBytes}), nil)
	}
	hashes := make(chan uint64, 1)
	n := must(node.Start(ctx, node.Config{
		Games: []engine.Game{overloadGame}, Listen: "127.0.0.1:0", Data: data,
		Match: hub.MatchConfig{SkipCountdown: true, Finished: func(_ string, end room.Result) { hashes <- end.Hash }},
	}))
	defer n.Close()
	fmt.Println(n.Address())
	must(io.Copy(io.Discard, os.Stdin))
	report := cappedReport{Lobby: n.Hub.Stats(), Rooms: n.Rooms.Stats()}
	if len(hashes) > 0 {
		report.Hash = <-hashes
	}
	_, peak, _ := strings.Cut(string(must(os.ReadFile("/proc/self/status"))), "VmHWM:")
	report.Peak = strings.Join(strings.Fields(peak)[:2], " ")
	fmt.Println(string(must(json.Marshal(report))))
}

// hostile opens connections to the test's own server that each behave badly.
type hostile struct {
	*testing.T
	address string
	pins    client.Pins
	sync.WaitGroup
}

// each runs n of one kind. They come from a loopback address of their own, as from another household.
func (h *hostile) each(n int, from byte, behave func(i int, c net.Conn)) {
	for i := range n {
		h.Go(func() {
			c, err := (&net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, from)}}).Dial("tcp", h.address)
			if err != nil {
				h.Error(err)
				return
			}
			defer c.Close()
			_ = c.SetDeadline(time.Now().Add(patience))
			behave(i, c)
		})
	}
}

func (h *hostile) secure(c net.Conn) net.Conn {
	return tls.Client(c, trust.ClientConfig(h.address, h.pins, nil))
}

func (h *hostile) expectHangUp(what string, err error) {
	if os.IsTimeout(err) {
		h.Errorf("a connection that %s was left open", what)
	}
}

func drain(c net.Conn) error {
	_, err := io.Copy(io.Discard, c)
	return err
}

func (h *hostile) misbehave() {
	h.each(100, 2, func(_ int, c net.Conn) { h.expectHangUp("says nothing", drain(c)) })
	h.each(100, 3, func(_ int, c net.Conn) {
		_, _ = c.Write([]byte(strings.Repeat("garbage ", 1000)))
		h.expectHangUp("is not TLS", drain(c))
	})
	h.each(50, 4, func(_ int, c net.Conn) {
		_, _ = h.secure(c).Write(encode(protocol.Hello, greeting)[:9])
		h.expectHangUp("stops within a frame", drain(c))
	})
	for _, data := range badFrames() {
		h.each(20, 5, func(_ int, c net.Conn) {
			_, _ = h.secure(c).Write(data)
			h.expectHangUp("sends a bad frame", drain(c))
		})
	}
	h.each(5, 6, func(i int, c net.Conn) {
		c = h.secure(c)
		requests := append(encode(protocol.Hello, greeting), encode(protocol.Guest, protocol.Named{Name: fmt.Sprint("Deaf ", 2+i)})...)
		var err error
		for ; err == nil; requests = encode(protocol.ListRooms, protocol.RoomQuery{}) {
			_, err = c.Write(requests)
		}
		h.expectHangUp("asks and never reads", err)
	})
}

// register makes a burst of registrations from one address, and counts the answers.
func (h *hostile) register(n int) map[lobby.Code]int {
	answers, lock := map[lobby.Code]int{}, new(sync.Mutex)
	h.each(n, 7, func(i int, c net.Conn) {
		c = h.secure(c)
		call(c, protocol.Hello, greeting)
		answer := call(c, protocol.Register, lobby.Credentials{Name: fmt.Sprintf("Burst %c%c", 'a'+i/16, 'a'+i%16), Password: password})
		lock.Lock()
		defer lock.Unlock()
		answers[answer.Code]++
	})
	return answers
}

func TestOverloadIsRefusedUnderAMemoryCap(t *testing.T) {
	testenv.Slow(t)
	if data := os.Getenv(cappedDataVariable); data != "" {
		serveCapped(t, data)
		return
	}
	t.Parallel()
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env, child.Stderr = append(os.Environ(), cappedDataVariable+"="+t.TempDir()), os.Stderr
	stop, output := must(child.StdinPipe()), bufio.NewReader(must(child.StdoutPipe()))
	equal(t, "start", child.Start(), nil)
	defer func() { stop.Close(); equal(t, "the server's exit", child.Wait(), nil) }()
	address := strings.TrimSpace(must(output.ReadString('\n')))

	w := &world{T: t, game: overloadGame, pins: trust.Folder(t.TempDir())}
	ada := w.connectFrom(nil, w.game, address)
	ok(ada.Guest(ctx, "Ada"))
	gather(ada)
	w.start(ada)

	attack := &hostile{T: t, address: address, pins: w.pins}
	began, firstTick := time.Now(), ada.Session().Feed().Tick()
	attack.misbehave()
	answers := attack.register(120)
	over := make(chan struct{})
	go func() { attack.Wait(); close(over) }()
	for waiting := true; waiting; w.drawFrame() {
		select {
		case <-over:
			waiting = false
		default:
		}
	}
	due := time.Since(began) / frame
	ran := w.finish(ada).Ticks - int64(firstTick)
	w.until("Ada has seen the end", func() bool { return ada.Session().Over() })
	expectNo(w, ada, func(e client.StatusChanged) bool { return e.Status != client.Online })

	hash := confirmedHash(ada)
	stop.Close()
	var report cappedReport
	equal(t, "the report", json.NewDecoder(output).Decode(&report), nil)
	t.Logf("%d of %d ticks ran, %d late; peak %s; registrations %v; %v", ran, due, report.Rooms.LateTicks, report.Peak, answers, report.Lobby.Faults)
	equal(t, "Ada's hash", hash, report.Hash)
	// A busy machine may lose some ticks. A stalled room would lose nearly all.
	if ran < int64(due)/2 {
		t.Errorf("%d of %d ticks ran", ran, due)
	}
	if answers[lobby.Busy] == 0 || report.Lobby.Faults["login_rate"] == 0 || report.Lobby.Faults["malformed"] == 0 || report.Lobby.Faults["silent"] == 0 {
		t.Errorf("too little was refused")
	}
}
