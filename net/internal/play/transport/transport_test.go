package transport_test

import (
	"bytes"
	"math/rand/v2"
	"net/netip"
	"sync"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mullion/mullion/internal/faketime"
	"github.com/mullion/mullion/net/internal/play/transport"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// bench is a server with one connection, in memory.
type bench struct {
	t       *testing.T
	network *transport.Network
	server  *transport.Server
	address netip.AddrPort
	inbox   *transport.Inbox
	peer    *transport.Peer
	ticket  transport.Ticket
	out     transport.Outbox
}

func newBench(t *testing.T, wrap func(transport.Socket) transport.Socket) *bench {
	b := &bench{t: t, network: transport.NewNetwork(), server: transport.NewServer(), inbox: transport.NewInbox()}
	socket := b.listen("10.0.0.1:1")
	b.address = socket.Addr()
	if wrap != nil {
		socket = wrap(socket)
	}
	go b.server.Serve(socket)
	b.peer, b.ticket = b.server.Accept(b.inbox)
	return b
}

func (b *bench) listen(address string) transport.Socket {
	socket, err := b.network.Listen(address)
	must(b.t, err)
	b.t.Cleanup(func() { socket.Close() })
	return socket
}

// dial returns a client and the channel of what it is handed.
func (b *bench) dial(socket transport.Socket) (*transport.Client, chan []byte) {
	got := make(chan []byte, 100)
	client, err := transport.Dial(b.ticket, socket, b.address, func(_ transport.Kind, payload []byte, _ time.Time) transport.Drop {
		got <- bytes.Clone(payload)
		return transport.DropNone
	})
	must(b.t, err)
	b.t.Cleanup(func() { client.Close() })
	return client, got
}

func (b *bench) cipher() *transport.Cipher {
	cipher, err := transport.NewCipher(b.ticket.ID, b.ticket.UpKey, b.ticket.DownKey)
	must(b.t, err)
	return cipher
}

func (b *bench) write(from transport.Socket, datagram []byte) {
	from.Write([]transport.Packet{{Addr: b.address, Data: datagram}})
	synctest.Wait()
}

// collect gathers all that a socket receives.
func collect(socket transport.Socket) chan []byte {
	got := make(chan []byte, 20000)
	go func() {
		for packets := transport.NewBatch(1); ; {
			if _, err := socket.Read(packets); err != nil {
				return
			}
			got <- bytes.Clone(packets[0].Data)
		}
	}()
	return got
}

func TestBadDatagramsAreCountedAndNeverAnswered(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		b := newBench(t, nil)
		socket := b.listen("10.0.0.2:1")
		answers, genuine := collect(socket), b.cipher().Seal(nil, transport.KindInput, []byte("input"))
		for bit := range 8 * len(genuine) {
			altered := bytes.Clone(genuine)
			altered[bit/8] ^= 1 << (bit % 8)
			b.write(socket, altered)
		}
		for size := range genuine {
			b.write(socket, genuine[:size])
		}
		b.write(socket, append(bytes.Clone(genuine), make([]byte, 60000)...))
		if len(answers) > 0 || len(b.inbox.Drain()) > 0 {
			t.Fatal("a bad datagram was answered or delivered")
		}
		b.write(socket, genuine)
		b.write(socket, genuine)
		b.peer.Close()
		b.write(socket, genuine)
		if got := b.inbox.Drain(); len(got) != 1 || string(got[0].Payload) != "input" {
			t.Errorf("delivered %v", got)
		}
		counts := b.server.Counts()
		for reason, want := range map[transport.Drop]int{
			transport.DropTruncated: transport.OverheadBytes, transport.DropOversized: 1, transport.DropReplayed: 1,
			transport.DropUnknown: 32 + 1, transport.DropForged: 8*(len(genuine)-4) + len("input"),
		} {
			if counts.Drops[reason] != uint64(want) {
				t.Errorf("%d dropped as %v, want %d", counts.Drops[reason], reason, want)
			}
		}
	})
}

func TestEachDatagramOpensOnceAcrossWrapsAndReordering(t *testing.T) {
	key := make([]byte, 16)
	sender, err := transport.NewCipher(1, key, key)
	must(t, err)
	receiver, err := transport.NewCipher(1, key, key)
	must(t, err)
	random := rand.New(rand.NewPCG(1, 2))
	ancient := sender.Seal(nil, transport.KindInput, nil)
	for round := range 700 {
		if round%100 == 99 {
			for range 20000 {
				sender.Seal(nil, transport.KindInput, nil) // lost
			}
		}
		var batch [][]byte
		for range 100 {
			datagram := sender.Seal(nil, transport.KindInput, nil)
			batch = append(batch, datagram, bytes.Clone(datagram))
		}
		random.Shuffle(len(batch), func(i, j int) { batch[i], batch[j] = batch[j], batch[i] })
		opened := 0
		if round > 5 {
			batch = append(batch, bytes.Clone(ancient))
		}
		for _, datagram := range batch {
			if _, _, drop := receiver.Open(datagram); drop == transport.DropNone {
				opened++
			}
		}
		if opened != 100 {
			t.Fatalf("round %d: %d of 100 opened", round, opened)
		}
	}
}

func TestRestartedServersNeverRepeatAKey(t *testing.T) {
	seen := map[string]bool{}
	for range 100 {
		server := transport.NewServer()
		for range 10 {
			_, ticket := server.Accept(transport.NewInbox())
			seen[string(ticket.UpKey)], seen[string(ticket.DownKey)] = true, true
		}
	}
	if len(seen) != 2000 {
		t.Errorf("%d different keys in 1000 tickets", len(seen))
	}
}

// roamer is a client's socket whose address changes, as behind a NAT.
type roamer struct {
	transport.Socket
	lock sync.Mutex
	via  transport.Socket
}

func (r *roamer) Write(packets []transport.Packet) {
	r.lock.Lock()
	defer r.lock.Unlock()
	r.via.Write(packets)
}

func (r *roamer) moveTo(via transport.Socket) {
	r.lock.Lock()
	defer r.lock.Unlock()
	r.via = via
}

func TestTrafficMovesOnlyToAProvedAddress(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		b := newBench(t, nil)
		home, elsewhere := b.listen("10.0.0.2:1"), b.listen("10.0.0.3:1")
		socket, strays := &roamer{Socket: home, via: home}, collect(elsewhere)
		client, got := b.dial(socket)
		reaches := func() (home, elsewhere bool) {
			b.peer.Send(&b.out, transport.KindUpdate, []byte("update"))
			b.out.Flush()
			synctest.Wait()
			home = len(got) > 0
			if home {
				<-got
			}
			return home, len(strays) > 0
		}
		time.Sleep(200 * time.Millisecond)
		socket.moveTo(elsewhere)
		client.Send(transport.KindInput, []byte("input"))
		challenge := <-strays
		if home, elsewhere := reaches(); !home || elsewhere {
			t.Fatal("traffic moved before the proof")
		}
		b.listen("10.0.0.4:1").Write([]transport.Packet{{Addr: home.Addr(), Data: challenge}})
		synctest.Wait()
		if home, elsewhere := reaches(); home || !elsewhere {
			t.Fatal("traffic did not move after the proof")
		}
	})
}

func TestNothingIsSentBeforeTheFirstProof(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		b := newBench(t, nil)
		socket := b.listen("10.0.0.2:1")
		got := collect(socket)
		b.write(socket, b.cipher().Seal(nil, transport.KindInput, nil))
		b.peer.SendReliably(make([]byte, 50000))
		b.peer.Pump(&b.out, time.Now())
		b.out.Flush()
		synctest.Wait()
		if len(got) != 1 || b.peer.State().Reachable {
			t.Errorf("%d datagrams came, want the challenge alone", len(got))
		}
	})
}

func TestReliableMessagesArriveOnceUnderLoss(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		b := newBench(t, nil)
		link, err := transport.ParseLink("100ms,40ms,30%,burst=4,dup=20%,reorder=10%")
		must(t, err)
		_, got := b.dial(transport.Simulate(b.listen("10.0.0.2:1"), link, 1))
		time.Sleep(5 * time.Second)
		const part = transport.MaxUnreliableBytes / 4
		for _, size := range []int{1, part - 1, part, part + 1, 2 * part, 1 << 20} {
			message := make([]byte, size)
			_, _ = rand.NewChaCha8([32]byte{}).Read(message)
			b.peer.SendReliably(message)
			for began := time.Now(); b.peer.State().Sending; time.Sleep(time.Second / 60) {
				if time.Since(began) > 30*time.Second {
					t.Fatalf("%d bytes never arrived", size)
				}
				b.peer.Pump(&b.out, time.Now())
				b.out.Flush()
			}
			if len(got) != 1 || !bytes.Equal(<-got, message) {
				t.Errorf("%d bytes did not arrive whole, once", size)
			}
		}
	})
}

func TestMessagesStillArriveAfterTheirCountWraps(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		b := newBench(t, nil)
		_, got := b.dial(b.listen("10.0.0.2:1"))
		synctest.Wait()
		for i := range 66000 {
			b.peer.SendUnreliably(&b.out, []byte{byte(i)})
			b.out.Flush()
			if message := <-got; message[0] != byte(i) {
				t.Fatalf("message %d arrived as %v", i, message)
			}
		}
	})
}

// flaky fails every other read, as Windows does after sending to a closed port.
type flaky struct {
	transport.Socket
	reads int
}

func (f *flaky) Read(packets []transport.Packet) (int, error) {
	f.reads++
	if f.reads%2 == 1 {
		return 0, syscall.ECONNRESET
	}
	return f.Socket.Read(packets)
}

func TestReadingGoesOnAfterAnError(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		b := newBench(t, func(s transport.Socket) transport.Socket { return &flaky{Socket: s} })
		client, _ := b.dial(&flaky{Socket: b.listen("10.0.0.2:1")})
		time.Sleep(2900 * time.Millisecond)
		if q := client.Quality(); q.Silence > 500*time.Millisecond || !b.peer.State().Reachable {
			t.Errorf("%+v", q)
		}
	})
}

func TestAnInboxThatIsNotDrainedStopsGrowing(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		b := newBench(t, nil)
		socket, cipher := b.listen("10.0.0.2:1"), b.cipher()
		for range 1000 {
			b.write(socket, cipher.Seal(nil, transport.KindInput, make([]byte, 1024)))
			time.Sleep(10 * time.Millisecond)
		}
		if held, dropped := len(b.inbox.Drain()), b.server.Counts().Drops[transport.DropOverflow]; held != 256 || dropped != 744 {
			t.Errorf("%d held and %d dropped", held, dropped)
		}
	})
}

func FuzzOpen(f *testing.F) {
	key := make([]byte, 16)
	sender, err := transport.NewCipher(1, key, key)
	must(f, err)
	genuine := sender.Seal(nil, transport.KindInput, []byte("input"))
	f.Add(genuine)
	f.Fuzz(func(t *testing.T, datagram []byte) {
		receiver, err := transport.NewCipher(1, key, key)
		must(t, err)
		_, _, drop := receiver.Open(bytes.Clone(datagram))
		if (drop == transport.DropNone) != bytes.Equal(datagram, genuine) {
			t.Errorf("dropped as %v", drop)
		}
	})
}

// FuzzClient sends sealed datagrams of any kind to a client, which must then
// still take an update.
func FuzzClient(f *testing.F) {
	f.Add([]byte("\x05\x00\x01\x00\x00\x00\x01data\n\n\x07\x00\x01\x01\x00\x00\x02x\n\n\x02\x00\x00\x00\x00\x01\n\n\x0312345678"), true)
	f.Fuzz(func(t *testing.T, script []byte, pad bool) {
		faketime.Test(t, func(t *testing.T) {
			b := newBench(t, nil)
			_, got := b.dial(b.listen("10.0.0.2:1"))
			synctest.Wait()
			for i, item := range bytes.SplitN(script, []byte("\n\n"), 32) {
				if len(item) > 0 && len(item) <= transport.MaxPayloadBytes {
					payload := bytes.Clone(item[1:])
					// All parts of a message but the last must be full.
					if pad && i%3 != 2 {
						payload = append(payload, make([]byte, transport.MaxPayloadBytes-len(payload))...)
					}
					b.peer.Send(&b.out, transport.Kind(item[0]), payload)
				}
			}
			b.peer.Send(&b.out, transport.KindUpdate, []byte("last"))
			b.out.Flush()
			synctest.Wait()
			var last []byte
			for len(got) > 0 {
				last = <-got
			}
			if string(last) != "last" {
				t.Errorf("the last delivery was %q", last)
			}
		})
	})
}
