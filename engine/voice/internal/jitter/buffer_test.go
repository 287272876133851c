package jitter_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mullion/mullion/engine/voice/internal/jitter"
)

const (
	frame = jitter.FrameSamples
	step  = 48 // samples read at a time: a millisecond
)

// tape is a decoder that notes how each frame was made, and when. A payload is its frame's number.
type tape struct {
	now    int
	how    []byte
	played map[int]int
}

func (t *tape) make(how byte, out *jitter.Frame) {
	t.how = append(t.how, how)
	for i := range out {
		out[i] = 1
	}
}

func (t *tape) Decode(payload []byte, out *jitter.Frame) bool {
	t.played[int(payload[0])<<8|int(payload[1])] = t.now
	t.make('.', out)
	return true
}

func (t *tape) Recover(_ []byte, out *jitter.Frame) bool { t.make('r', out); return true }
func (t *tape) Conceal(out *jitter.Frame)                { t.make('c', out) }

// delay returns the milliseconds from when a frame was sent to when it was played.
func (t *tape) delay(n int) int { return t.played[n] - 20*n }

type arrival struct {
	ms, frame int
	last      bool
}

// speech sends frames from first to last. Its link returns a frame's delay, or a negative number to lose it.
func speech(first, last int, link func(n int) int) (arrivals []arrival) {
	for n := first; n <= last; n++ {
		if delay := link(n); delay >= 0 {
			arrivals = append(arrivals, arrival{20*n + delay, n, n == last})
		}
	}
	return arrivals
}

func steady(int) int { return 30 }

func play(firstSequence uint16, arrivals []arrival) (*tape, []float32) {
	slices.SortStableFunc(arrivals, func(a, b arrival) int { return cmp.Compare(a.ms, b.ms) })
	t := &tape{played: map[int]int{}}
	b := jitter.New(t)
	out := make([]float32, (arrivals[len(arrivals)-1].ms+1000)*step)
	for ; t.now < len(out)/step; t.now++ {
		for ; len(arrivals) > 0 && arrivals[0].ms <= t.now; arrivals = arrivals[1:] {
			a := arrivals[0]
			sequence := (firstSequence + uint16(a.frame)) % (1 << jitter.SequenceBits)
			b.Put(jitter.Packet{Sequence: sequence, Last: a.last, Payload: []byte{byte(a.frame >> 8), byte(a.frame)}})
		}
		b.Read(out[t.now*step:][:step])
	}
	return t, out
}

func TestALostPacketIsRecoveredOrConcealedAndTimingHolds(t *testing.T) {
	for _, first := range []uint16{0, 1<<jitter.SequenceBits - 5, 1 << (jitter.SequenceBits - 1)} {
		tape, _ := play(first, speech(0, 11, func(n int) int {
			if n == 3 || n >= 6 && n <= 8 {
				return -1
			}
			return 30
		}))
		if got := string(tape.how); got != "...r..ccr..." {
			t.Errorf("from sequence %d, frames were made as %s", first, got)
		}
		for n := range tape.played {
			if tape.delay(n) != tape.delay(0) || tape.delay(n) > 30+25 {
				t.Errorf("frame %d was played after %d ms, and the first after %d", n, tape.delay(n), tape.delay(0))
			}
		}
	}
}

func TestSwappedAndRepeatedPacketsPlayOnceInOrder(t *testing.T) {
	arrivals := speech(0, 19, func(n int) int { return 30 + 21*(1-n%2) })
	tape, _ := play(0, append(arrivals, speech(0, 19, func(int) int { return 52 })...))
	// The buffer may make up a frame as it grows to fit this link.
	if got := string(tape.how); strings.Replace(got, "c", "", 1) != strings.Repeat(".", 20) || len(tape.played) != 20 {
		t.Errorf("frames were made as %s", got)
	}
}

func TestTheDelayGrowsWithJitterAndShrinksAfterIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	tape, out := play(0, speech(0, 1500, func(n int) int {
		if n >= 200 && n < 900 {
			return 30 + random.IntN(120)
		}
		return 30
	}))
	missed := 0
	for n := 300; n < 900; n++ {
		if _, ok := tape.played[n]; !ok {
			missed++
		}
	}
	if missed > 600/25 {
		t.Errorf("%d of 600 frames came too late", missed)
	}
	if before, after := tape.delay(199), tape.delay(1500); after > before+3 {
		t.Errorf("the delay was %d ms before the jitter and is %d ms after it", before, after)
	}
	if i := slices.Index(out[5*frame:1500*frame], 0); i >= 0 {
		t.Errorf("silence at sample %d", i)
	}
}

func TestAFastOrSlowSpeakerLosesNothing(t *testing.T) {
	for _, partsPerThousand := range []int{-2, 2} {
		link := func(n int) int { return 200 + 20*n*partsPerThousand/1000 }
		tape, _ := play(0, speech(0, 3000, link))
		if extra := tape.delay(3000) - link(3000); len(tape.how) != 3001 || len(tape.played) != 3001 || extra > 35 {
			t.Errorf("drift %d: %d frames made, %d played, the last %d ms after it came", partsPerThousand, len(tape.how), len(tape.played), extra)
		}
	}
}

func TestSpeechResumesAfterAnyPauseOrJump(t *testing.T) {
	for name, second := range map[string][]arrival{
		"at once":           speech(10, 19, steady),
		"a pause":           speech(50, 59, steady),
		"a long pause":      speech(20000, 20009, steady),
		"its clock stalled": speech(50, 59, func(int) int { return 5000 }),
		"its clock leapt":   speech(500, 509, func(int) int { return 0 }),
	} {
		if name == "its clock leapt" {
			for i := range second {
				second[i].ms -= 9000
			}
		}
		tape, _ := play(0, append(speech(0, 9, steady), second...))
		if got := string(tape.how); got != strings.Repeat(".", 20) {
			t.Errorf("%s: frames were made as %s", name, got)
		}
		if wait := tape.played[second[9].frame] - second[9].ms; wait > 25 {
			t.Errorf("%s: the last frame waited %d ms", name, wait)
		}
	}
}

func TestSpeechFadesInAndOutEvenIfItsEndIsLost(t *testing.T) {
	_, out := play(0, speech(0, 9, steady)[:9])
	for i := 1; i < len(out); i++ {
		if d := out[i] - out[i-1]; max(d, -d) > 0.01 {
			t.Fatalf("a step of %v at sample %d", d, i)
		}
	}
	if !slices.Contains(out, 1) || slices.Max(out[25*frame:]) != 0 {
		t.Error("the speech did not start, or did not stop")
	}
}

func FuzzBuffer(f *testing.F) {
	f.Add([]byte{0, 1, 20, 0, 0, 0, 0x80, 2, 90, 0x40, 0, 1, 0, 3, 255})
	f.Fuzz(func(t *testing.T, script []byte) {
		b := jitter.New(&tape{played: map[int]int{}})
		out := make([]float32, 255*step)
		for ; len(script) >= 3; script = script[3:] {
			b.Put(jitter.Packet{Sequence: uint16(script[0]&0x7f)<<8 | uint16(script[1]), Last: script[0] > 0x7f, Payload: script[:2]})
			b.Read(out[:int(script[2])*step])
		}
		for range 60 {
			b.Read(out)
		}
		if slices.Max(out) != 0 {
			t.Error("sound goes on long after the last packet")
		}
	})
}
