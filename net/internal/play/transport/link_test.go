package transport_test

import (
	"encoding/binary"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/internal/faketime"
	"github.com/mullion/mullion/net/internal/play/transport"
)

func TestParseLink(t *testing.T) {
	usual := transport.Link{RTT: 150 * time.Millisecond, Jitter: 15 * time.Millisecond, Loss: 0.05}
	for text, want := range map[string]transport.Link{
		"": {}, "0,0,0": {}, "1s": {RTT: time.Second}, "150ms,15ms,5%": usual, " 150 MS, 15ms , 5 %": usual,
		"loss=50%,burst=4,dup=25%,reorder=1%": {Loss: 0.5, Burst: 4, Duplicate: 0.25, Reorder: 0.01},
	} {
		if got, err := transport.ParseLink(text); got != want || err != nil {
			t.Errorf("%q gave %+v, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		"150": "rtt", "-1ms": "rtt", "1h": "rtt", "1ms,x": "jitter", "1ms,1ms,5": "such as 5%", "1ms,1ms,101%": "loss",
		"1ms,1ms,NaN%": "loss", "1ms,1ms,1%,1%": "needs a name", "burst=0": "burst", "lag=3": "not one of",
	} {
		if _, err := transport.ParseLink(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func FuzzParseLink(f *testing.F) {
	f.Add("150ms,15ms,5%,burst=4,dup=25%,reorder=1%")
	f.Fuzz(func(t *testing.T, text string) {
		l, _ := transport.ParseLink(text)
		if !(min(l.Loss, l.Duplicate, l.Reorder, l.Burst) >= 0 && max(l.Loss, l.Duplicate, l.Reorder) <= 1) || min(l.RTT, l.Jitter) < 0 {
			t.Errorf("%+v", l)
		}
	})
}

func TestSimulatorDoesWhatItsLinkSays(t *testing.T) {
	const datagrams, gap = 20000, 30 * time.Millisecond
	link := transport.Link{RTT: 200 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.2, Burst: 5, Duplicate: 0.1, Reorder: 0.05}
	for _, inbound := range []bool{false, true} {
		faketime.Test(t, func(t *testing.T) {
			b := newBench(t, nil)
			from, to := transport.Socket(transport.Simulate(b.listen("10.0.0.2:1"), link, 1)), b.listen("10.0.0.3:1")
			if inbound {
				from, to = to, from
			}
			began := time.Now()
			go func() {
				for i := range uint32(datagrams) {
					from.Write([]transport.Packet{{Addr: to.Addr(), Data: binary.BigEndian.AppendUint32(nil, i)}})
					time.Sleep(gap)
				}
				time.Sleep(time.Second)
				to.Close()
			}()
			var copies [datagrams]int
			var arrivals, held, distinct, bursts float64
			least, most := time.Hour, time.Duration(0)
			for packets := transport.NewBatch(1); ; arrivals++ {
				if _, err := to.Read(packets); err != nil {
					break
				}
				i := binary.BigEndian.Uint32(packets[0].Data)
				copies[i]++
				if delay := time.Since(began) - time.Duration(i)*gap; delay > link.RTT/2+gap {
					held++
				} else {
					least, most = min(least, delay), max(most, delay)
				}
			}
			for i, n := range copies {
				if n > 0 {
					distinct++
				} else if i == 0 || copies[i-1] > 0 {
					bursts++
				}
			}
			for what, pair := range map[string][2]float64{
				"loss": {1 - distinct/datagrams, link.Loss}, "burst": {(datagrams - distinct) / bursts, link.Burst},
				"duplicates": {arrivals/distinct - 1, link.Duplicate}, "reordering": {held / arrivals, link.Reorder},
				"delay": {(least + most).Seconds(), link.RTT.Seconds()}, "jitter": {(most - least).Seconds() / 2, link.Jitter.Seconds()},
			} {
				if math.Abs(pair[0]/pair[1]-1) > 0.12 {
					t.Errorf("%s is %.3f, want %.3f", what, pair[0], pair[1])
				}
			}
		})
	}
}
