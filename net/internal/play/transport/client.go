package transport

import (
	"encoding/binary"
	"net/netip"
	"sync"
	"time"
)

const (
	clientBatchDatagrams = 8

	pingInterval = 500 * time.Millisecond
	// eagerPingInterval applies until the server has proved the client's address.
	eagerPingInterval = 50 * time.Millisecond
	// assumedRTT is reported to the server until one has been measured.
	assumedRTT = 250 * time.Millisecond

	// A receipt goes for every few fragments, and for the first after a lull.
	receiptFragments = 4
	receiptLull      = 5 * time.Millisecond

	// unreliableAssemblers lets the pieces of that many messages arrive interleaved.
	unreliableAssemblers = 4
	// meterPings is the number of pings over which rates are averaged.
	meterPings = 4
)

// Handler receives what the server sends, on the client's own goroutine, and
// says whether it was dropped. It may keep the payload of a [KindMessage] only.
type Handler func(kind Kind, payload []byte, arrived time.Time) Drop

// Quality describes a connection over the last two seconds.
type Quality struct {
	// RTT is the smoothed round trip, 0 until measured, and Jitter its mean deviation.
	RTT, Jitter time.Duration
	// Silence is the time since the server was last heard.
	Silence time.Duration
	// Loss is the share of the server's datagrams that did not arrive, from 0 to 1.
	Loss float64
	// The rates include IP and UDP headers.
	DownBytesPerSecond, UpBytesPerSecond float64
	// Carrier is "UDP", "WebSocket" or "WebRTC".
	Carrier string
}

// Download describes the latest reliable message.
type Download struct {
	// Bytes of TotalBytes have arrived. Both count the last fragment as full.
	Bytes, TotalBytes int
	// Began and Advanced are when the first and the latest new fragment came.
	Began, Advanced time.Time
}

type meterReading struct {
	at                time.Time
	expected, arrived uint64
	traffic           Traffic
}

// Client is the dialling end of one connection. It keeps the connection alive
// on goroutines of its own, and is safe for concurrent use.
type Client struct {
	counters
	to      route
	handle  Handler
	closed  chan struct{}
	closing sync.Once
	workers sync.WaitGroup

	lock           sync.Mutex
	cipher         *Cipher
	outbox         Outbox
	dialled, heard time.Time
	proved         bool
	quality        Quality
	readings       [meterPings]meterReading

	reliable   assembler
	download   Download
	receipted  time.Time
	unreliable [unreliableAssemblers]assembler
}

// Dial starts the connection that ticket describes. It takes over socket, and
// closes it on failure too.
func Dial(ticket Ticket, socket Socket, server netip.AddrPort, handle Handler) (*Client, error) {
	cipher, err := NewCipher(ticket.ID, ticket.UpKey, ticket.DownKey)
	if err != nil {
		socket.Close()
		return nil, err
	}
	now := time.Now()
	c := &Client{
		to: route{socket: socket, addr: unmapped(server)}, handle: handle, closed: make(chan struct{}),
		cipher: cipher, dialled: now, heard: now,
	}
	for i := range c.readings {
		c.readings[i].at = now
	}
	c.workers.Go(func() { readAll(socket, clientBatchDatagrams, c.receive) })
	c.workers.Go(c.keepAlive)
	return c, nil
}

// Send sends one datagram.
func (c *Client) Send(kind Kind, payload []byte) {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.send(kind, payload)
}

// Quality returns the latest measurements.
func (c *Client) Quality() Quality {
	c.lock.Lock()
	defer c.lock.Unlock()
	q := c.quality
	q.Silence, q.Carrier = time.Since(c.heard), carrierOf(c.to.socket).String()
	return q
}

// Download returns how much of the latest reliable message has come.
func (c *Client) Download() Download {
	c.lock.Lock()
	defer c.lock.Unlock()
	return c.download
}

// Close ends the connection. Once it returns, the handler is not called again.
func (c *Client) Close() (err error) {
	c.closing.Do(func() {
		close(c.closed)
		err = c.to.socket.Close()
	})
	c.workers.Wait()
	return err
}

func (c *Client) send(kind Kind, payload []byte) {
	c.outbox.add(c.to, &c.out, c.cipher, kind, payload)
	c.outbox.Flush()
}

func (c *Client) keepAlive() {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		select {
		case <-timer.C:
			timer.Reset(c.ping(time.Now()))
		case <-c.closed:
			return
		}
	}
}

// ping sends one and returns the time until the next.
func (c *Client) ping(now time.Time) time.Duration {
	c.lock.Lock()
	defer c.lock.Unlock()
	rtt := c.quality.RTT + 2*c.quality.Jitter
	if rtt == 0 {
		rtt = assumedRTT
	}
	ping := binary.BigEndian.AppendUint32(c.outbox.payload[:0], c.stamp(now))
	c.outbox.payload = binary.BigEndian.AppendUint16(ping, uint16(min(rtt, maxRTT).Milliseconds()))
	c.send(kindPing, c.outbox.payload)
	if !c.proved && now.Sub(c.heard) < maxRTT {
		return eagerPingInterval
	}
	c.measureRates(now)
	return pingInterval
}

// stamp returns the client's clock as a ping carries it.
func (c *Client) stamp(now time.Time) uint32 { return uint32(now.Sub(c.dialled).Microseconds()) }

func (c *Client) measureRates(now time.Time) {
	then := c.readings[0]
	reading := meterReading{now, c.cipher.window.next, c.cipher.window.accepted, c.Counts().Traffic}
	copy(c.readings[:], c.readings[1:])
	c.readings[meterPings-1] = reading
	seconds := now.Sub(then.at).Seconds()
	c.quality.DownBytesPerSecond = float64(reading.traffic.BytesIn-then.traffic.BytesIn) / seconds
	c.quality.UpBytesPerSecond = float64(reading.traffic.BytesOut-then.traffic.BytesOut) / seconds
	c.quality.Loss = 1
	if expected := reading.expected - then.expected; expected > 0 {
		c.quality.Loss = max(0, 1-float64(reading.arrived-then.arrived)/float64(expected))
	}
}

func (c *Client) receive(packets []Packet) {
	now := time.Now()
	c.in.count(packets...)
	for _, p := range packets {
		kind, payload, drop := c.open(p.Data, now)
		if payload != nil {
			drop = c.handle(kind, payload, now)
		}
		c.CountDrop(drop)
	}
}

// open deals with the connection's own datagrams. It returns a payload only if
// there is one for the handler.
func (c *Client) open(datagram []byte, now time.Time) (Kind, []byte, Drop) {
	c.lock.Lock()
	defer c.lock.Unlock()
	kind, payload, drop := c.cipher.Open(datagram)
	if drop != DropNone {
		return 0, nil, drop
	}
	c.heard = now
	switch {
	case kind == KindUpdate || kind.IsVoice() || kind == KindRefusals:
		return kind, payload, DropNone
	case kind == kindPong && len(payload) == pongBytes:
		c.takePong(payload, now)
		return 0, nil, DropNone
	case kind == kindChallenge && len(payload) == tokenBytes:
		c.send(kindResponse, payload)
		return 0, nil, DropNone
	case kind == kindFragment:
		message, drop := c.takeFragment(payload, now)
		return KindMessage, message, drop
	case kind == kindPiece && len(payload) > partHeaderBytes:
		message, _, drop := c.unreliable[binary.BigEndian.Uint16(payload)%unreliableAssemblers].add(payload, maxPieces)
		return KindMessage, message, drop
	}
	return 0, nil, DropMalformed
}

func (c *Client) takePong(pong []byte, now time.Time) {
	c.proved = pong[stampBytes] == 1
	sample := max(time.Duration(c.stamp(now)-binary.BigEndian.Uint32(pong)), 1) * time.Microsecond
	switch q := &c.quality; {
	case sample > maxRTT:
	case q.RTT == 0:
		q.RTT = sample
	default:
		// A pong that waited out a paused process says nothing about the link.
		deviation := min(sample-q.RTT, q.RTT+100*time.Millisecond)
		q.RTT += deviation / 4
		q.Jitter += (deviation.Abs() - q.Jitter) / 8
	}
}

func (c *Client) takeFragment(payload []byte, now time.Time) ([]byte, Drop) {
	id, parts := c.reliable.id, c.reliable.parts
	message, index, drop := c.reliable.add(payload, maxParts)
	if c.reliable.id != id {
		c.download, parts = Download{TotalBytes: len(c.reliable.arrived) * partBytes, Began: now}, 0
	}
	if c.reliable.parts > parts {
		c.download.Bytes, c.download.Advanced = c.reliable.parts*partBytes, now
	}
	lull := now.Sub(c.receipted) >= receiptLull
	if drop == DropNone && (message != nil || lull || index%receiptFragments == receiptFragments-1) {
		c.receipted = now
		c.outbox.payload = c.reliable.appendReceipt(c.outbox.payload[:0])
		c.send(kindReceipt, c.outbox.payload)
	}
	return message, drop
}
