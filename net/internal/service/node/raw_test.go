package node_test

import (
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mullion/mullion/net/internal/control/protocol"
	"github.com/mullion/mullion/net/internal/control/wire"
	"github.com/mullion/mullion/net/internal/service/hub"
	"github.com/mullion/mullion/net/internal/service/node"
	"github.com/mullion/mullion/net/lobby"
)

func (w *world) dialRaw() net.Conn {
	c := must(w.newMachine().DialLobby(ctx, w.Address()))
	w.Cleanup(func() { c.Close() })
	return c
}

var greeting = protocol.Greeting{Protocol: protocol.Version, Game: "test", Rules: 1}

func (w *world) rawGuest(name string) net.Conn { return rawLogin(w, w.dialRaw(), name) }

func rawLogin(t testing.TB, c net.Conn, name string) net.Conn {
	t.Helper()
	equal(t, "hello", call(c, protocol.Hello, greeting), lobby.Error{})
	equal(t, "login", call(c, protocol.Guest, protocol.Named{Name: name}), lobby.Error{})
	return c
}

func encode[A, R any](request lobby.Request[A, R], arg A) []byte {
	return must(wire.Encode(uint16(request), arg)).Append(nil, 1)
}

// call makes a request without the client, and returns its refusal, if any.
func call[A, R any](c net.Conn, request lobby.Request[A, R], arg A) lobby.Error {
	return send(c, encode(request, arg))
}

// send returns the next refusal or goodbye, or the zero Error after a reply.
func send(c net.Conn, data []byte) lobby.Error {
	go func() { _, _ = c.Write(data) }()
	for {
		frame, err := wire.Read(c, wire.MaxPayloadBytes)
		switch {
		case err != nil:
			return lobby.Error{Code: lobby.Unreachable, Text: err.Error()}
		case frame.Type == protocol.Reply:
			return lobby.Error{}
		case frame.Type == protocol.Refusal || frame.Type == uint16(protocol.Goodbye):
			return must(wire.Decode[lobby.Error](frame.Body))
		}
	}
}

func rawFrame(frameType uint16, size int, body []byte) []byte {
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint16(nil, frameType), uint32(size))
	return append(binary.BigEndian.AppendUint32(header, 1), body...)
}

// badFrames are each refused with these words.
func badFrames() map[string][]byte {
	bomb, _ := wire.Compress(nil, make([]byte, 900<<10))
	return map[string][]byte{
		"1073741824 bytes is over the limit": rawFrame(uint16(protocol.Chat), 1<<30, nil),
		"921600 bytes is over the limit":     rawFrame(0x8000|uint16(protocol.Chat), 4+len(bomb), bomb),
		"damaged LZ4":                        rawFrame(0x8000|uint16(protocol.Chat), 8, []byte{50, 0xff, 0xff, 0xff}),
		"too short":                          rawFrame(uint16(protocol.Chat), 2, nil),
		"790644820 bytes is over the limit":  []byte("xx/ HTTP/1.1\r\n\r\n"),
	}
}

func TestABadFrameEndsItsConnectionAtOnce(t *testing.T) {
	inWorld(t, node.Config{}, func(w *world) {
		bystander, began := w.guest("Ada"), time.Now()
		for words, data := range badFrames() {
			for _, c := range []net.Conn{w.dialRaw(), w.rawGuest("Mallory")} {
				if got := send(c, data); got.Code != lobby.Invalid || !strings.Contains(got.Text, words) {
					w.Errorf("got %+v, want %q", got, words)
				}
				equal(w, "afterwards", send(c, nil).Text, io.EOF.Error())
			}
		}
		equal(w, "a large frame before login", send(w.dialRaw(), rawFrame(uint16(protocol.Hello), 5000, nil)).Code, lobby.Invalid)
		equal(w, "time taken", time.Since(began), 0)
		equal(w, "counted", w.Hub.Stats().Faults["malformed"], 11)
		ok(bystander.Ping(ctx))
	})
}

func TestABadBodyIsRefusedAndTheConnectionLives(t *testing.T) {
	inWorld(t, node.Config{}, func(w *world) {
		c := w.rawGuest("Mallory")
		for _, body := range []string{"", "{", `{"text":7}`, "\xff\xfe", strings.Repeat("[", 60000)} {
			equal(w, "code", send(c, rawFrame(uint16(protocol.Chat), 4+len(body), []byte(body))).Code, lobby.Invalid)
		}
		equal(w, "an unknown type", send(c, rawFrame(999, 4, nil)).Code, lobby.Invalid)
		equal(w, "a short query", send(c, rawFrame(uint16(protocol.ListRooms), 4, nil)).Code, lobby.Invalid)
		equal(w, "a second login", call(c, protocol.Guest, protocol.Named{Name: "Eve"}).Code, lobby.Forbidden)
		equal(w, "ping", call(c, protocol.Ping, protocol.None{}), lobby.Error{})
	})
}

func TestConnectionsThatNeverFinishAreDropped(t *testing.T) {
	inWorld(t, node.Config{}, func(w *world) {
		w.dialRaw()
		dripping, chatty := w.dialRaw(), w.dialRaw()
		equal(w, "hello", call(chatty, protocol.Hello, greeting), lobby.Error{})
		hello := encode(protocol.Hello, greeting)
		for second := range 10 {
			_, _ = dripping.Write(hello[second : second+1])
			want := map[bool]lobby.Code{true: lobby.Expired, false: lobby.Busy}[second < 5]
			equal(w, "a guess", call(chatty, protocol.Resume, protocol.Token{Token: "guess"}).Code, want)
			time.Sleep(time.Second)
		}
		synctest.Wait()
		equal(w, "connections", w.Hub.Stats().Connections, 0)
	})
}

func TestHoardedConnectionsLockNoOneOut(t *testing.T) {
	inWorld(t, node.Config{}, func(w *world) {
		shared := w.newMachine()
		for range 300 {
			must(shared.DialLobby(ctx, w.Address()))
		}
		synctest.Wait()
		equal(w, "from one address", w.Hub.Stats().Connections, 256)
		ok(w.connectFrom(shared, w.game, w.Address()).Guest(ctx, "Ada"))
		for range 1100 {
			w.dialRaw()
		}
		synctest.Wait()
		equal(w, "from all, with Ada", w.Hub.Stats().Connections, 1025)
		w.guest("Bob")
	})
}

func TestAClientThatNeverReadsIsDroppedAlone(t *testing.T) {
	inWorld(t, node.Config{Limits: hub.Limits{ChatRate: 1000, RequestRate: 1000}}, func(w *world) {
		ada, deaf := w.guest("Ada"), w.rawGuest("Deaf")
		equal(w, "join", call(deaf, protocol.JoinRoom, protocol.Joining{Room: gather(ada).Code}), lobby.Error{})
		began := time.Now()
		for i := 0; w.Hub.Stats().Faults["not_reading"] == 0; i++ {
			ok(ada.Chat(ctx, fmt.Sprintf("%0120d", i)))
			if i > 3000 {
				w.Fatal("its queue has no bound")
			}
		}
		equal(w, "time that Ada waited", time.Since(began), 0)
		expect(w, ada, saying("Deaf left."))
	})
}

func TestAFloodOfRequestsIsRefusedAndThenCutOff(t *testing.T) {
	inWorld(t, node.Config{}, func(w *world) {
		c, answers := w.rawGuest("Mallory"), map[lobby.Code]int{}
		for range 500 {
			answers[call(c, protocol.Ping, protocol.None{}).Code]++
		}
		equal(w, "answers", fmt.Sprint(answers), "map[:298 busy:101 unreachable:101]")
	})
}

// FuzzSession feeds two logged-in players' connections whatever it likes, a
// request to a line: who, type, body. A first line of "h" makes the game one with heroes and teams,
// and one of "q" a rated one. A line of "." lets a second pass.
func FuzzSession(f *testing.F) {
	script := func(lines ...string) { f.Add(strings.Join(lines, "\n")) }
	script(`a {"name":"x","max_players":2,"bots":true,"options":{"stage":"2"}}`, `b"{}`, `b${"on":true}`, `a({}`, `a+{"on":true}`, `b#{}`, `a#{}`)
	script(`a"{}`, `a'{"option":"stage","name":"x","size":3,"offset":0,"data":"YWJj"}`, `a&{"options":{"speed":"50"}}`, `b!{"room":"x","spectate":true}`, `a%{"on":true}`)
	script(`a3{"name":"Bob","action":"request"}`, `b3{"name":"Ada","action":"accept"}`, `a5{"name":"Bob","text":"hi"}`, `b6{"name":"Ada","number":1}`, `a8{"page":1}`, "a\x15{}")
	script(`a"{}`, `b"{}`, `a,{"text":"hi"}`, `a){"player":"1"}`, `a-{"player":"1","on":true}`, `a3{"name":"Bob","action":"block"}`, `a:{"match":"x","part":0}`, "b\x1e0123456789")
	script("h", `a={}`, `a<{"choices":{"hero":"mage"}}`, `a {"name":"x","bots":true,"choices":{"hero":"page"}}`, `a>{"team":1}`, `a?{}`, `a({}`, `a<{"choices":{"hero":"ghost"}}`, `a#{}`)
	script("h", `a"{"choices":{"hero":"dragon"}}`, `a"{}`, `b"{"choices":{"hero":"page"}}`, `b>{"team":0}`, `b${"on":true}`, `a({}`, `a?{}`, `a({}`, `b>{"team":-1}`, `b<{"choices":null}`)
	script("q", `aA{}`, `bA{"again":true,"choices":{"hero":"owl"}}`, ".", `aA{"again":true}`, `bC{}`, `bA{"choices":{"hero":"cat"}}`, `bA{}`, ".", "a\x15{}")
	script("q", `a"{}`, `b"{}`, `b${"on":true}`, `aB{}`, `a%{"on":true}`, `bB{}`, `aA{}`, ".", `bB{}`, `b#{}`, `aC{}`)
	script(`a8{"board":"wins","options":"mode=a&mode=%26"}`, `b8{"options":"%"}`, `aF{}`)
	f.Fuzz(func(t *testing.T, script string) {
		config := node.Config{}
		if strings.HasPrefix(script, "h\n") {
			config = withHeroes()
		}
		if strings.HasPrefix(script, "q\n") {
			config = queueing(queuedGame{players: 2, heroes: true})
		}
		config.Match = hub.MatchConfig{SkipCountdown: true}
		inWorld(t, config, func(w *world) {
			players := [2]net.Conn{w.dialRaw(), w.dialRaw()}
			for i, name := range []string{"Bob", "Ada"} {
				call(players[i], protocol.Hello, greeting)
				call(players[i], protocol.Register, lobby.Credentials{Name: name, Password: password})
			}
			for line := range strings.SplitSeq(script, "\n") {
				if line == "." {
					time.Sleep(time.Second)
				}
				if len(line) >= 2 && line[1] != byte(protocol.Probe) {
					send(players[line[0]%2], rawFrame(uint16(line[1]), 2+len(line), []byte(line[2:])))
					time.Sleep(frame)
				}
			}
			players[0].Close()
			players[1].Close()
			time.Sleep(protocol.SeatHold + time.Second)
			if s := w.Hub.Stats(); s.Failures+s.Crashes > 0 || s.Rooms+s.Connections+s.Players+s.Queue.Players > 0 {
				w.Errorf("%+v", s)
			}
		})
	})
}
