package plain_test

import (
	"bytes"
	"math"
	"strings"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/internal/plain"
)

type card struct {
	Rank   uint16
	hidden bool
}

type order struct {
	Small  int8
	Count  int
	Target ecs.Entity
	_      int32
	Speed  float32
	Pair   [2]int16
	Cards  ecs.List[card, [200]card]
	Note   ecs.Text[[8]byte]
	None   [1 << 30]struct{}
}

func codecFor[T any](t testing.TB) *plain.Codec[T] {
	t.Helper()
	c, err := plain.For[T]()
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func sampleOrder() *order {
	o := &order{Small: -1, Count: -65, Target: 1<<32 | 5, Speed: 1.5, Pair: [2]int16{math.MinInt16, 1}}
	o.Cards.Append(card{300, true}, card{2, false})
	o.Note.Set("é")
	return o
}

func TestPackedBytesAreTheSameOnEveryProcessor(t *testing.T) {
	const want = "\xff" + "\x81\x01" + "\x85\x80\x80\x80\x10" + "\x00\x00\xc0\x3f" + "\xff\xff\x03\x02" + "\x02\xac\x02\x01\x02\x00" + "\x02é"
	c, o := codecFor[order](t), sampleOrder()
	if got := c.Append([]byte("x"), o); string(got) != "x"+want {
		t.Fatalf("packed as %q, want %q", got[1:], want)
	}
	var back order
	back.Cards.Append(make([]card, 9)...)
	back.Cards.Items()[8].Rank = 1
	if err := c.Read([]byte(want), &back); err != nil || back.Cards != o.Cards || string(c.Append(nil, &back)) != want {
		t.Fatalf("read back %v, %v", back.Cards, err)
	}
}

func TestMaxSizeIsThatOfTheLargestValue(t *testing.T) {
	c := codecFor[order](t)
	o := &order{Count: math.MinInt32, Target: math.MaxUint64, Pair: [2]int16{math.MaxInt16, math.MinInt16}}
	for range o.Cards.Cap() {
		o.Cards.Append(card{Rank: math.MaxUint16})
	}
	o.Note.Set("12345678")
	data := c.Append(nil, o)
	if err := c.Read(data, o); err != nil || len(data) != c.MaxSize() {
		t.Fatalf("the largest value takes %d bytes and MaxSize is %d: %v", len(data), c.MaxSize(), err)
	}
}

func TestPackingAllocatesNothing(t *testing.T) {
	c, o := codecFor[order](t), sampleOrder()
	data := c.Append(nil, o)
	allocations := testing.AllocsPerRun(10, func() {
		var back order
		if err := c.Read(c.Append(data[:0], o), &back); err != nil {
			t.Fatal(err)
		}
	})
	if allocations != 0 {
		t.Fatalf("%v allocations", allocations)
	}
}

func refuses[T comparable](t *testing.T, data, want string) {
	t.Helper()
	var v, zero struct{ V T }
	err := codecFor[struct{ V T }](t).Read([]byte(data), &v)
	if err == nil || !strings.Contains(err.Error(), want) || v != zero {
		t.Errorf("%q as %T gave %v and the error %v, want zero and %q", data, v.V, v.V, err, want)
	}
}

func TestReadRefusesBadBytes(t *testing.T) {
	refuses[uint8](t, "", "field V: the bytes end too soon")
	refuses[uint32](t, "\x80", "end too soon")
	refuses[float64](t, "1234567", "end too soon")
	refuses[uint8](t, "\x01\x00", "1 bytes follow")
	refuses[uint32](t, "\x81\x00", "shortest form")
	refuses[bool](t, "\x02", "field V: a bool")
	refuses[uint16](t, "\x80\x80\x04", "16 bits")
	refuses[int16](t, "\x80\x80\x04", "16 bits")
	refuses[int](t, "\x80\x80\x80\x80\x10", "32 bits")
	refuses[uint64](t, "\xff\xff\xff\xff\xff\xff\xff\xff\xff\x02", "64 bits")
	refuses[float32](t, "\x00\x00\xc0\x7f", "NaN")
	refuses[float32](t, "\x00\x00\x80\xff", "infinite")
	refuses[float64](t, "\x00\x00\x00\x00\x00\x00\xf0\x7f", "infinite")
	refuses[ecs.List[card, [2]card]](t, "\x03\x00\x00\x00\x00\x00\x00", "field V: the length 3 is over the capacity of 2")
	refuses[ecs.List[card, [2]card]](t, "\x81\x80\x80\x80\x10\x00\x00", "over the capacity")
	refuses[ecs.List[card, [2]card]](t, "\x02\x01\x00\x01\x07", "field V[1].hidden: a bool")
	refuses[ecs.Text[[4]byte]](t, "\x01\xc3", "field V: the text is not UTF-8")
	refuses[ecs.Text[[4]byte]](t, "\x05hello", "over the capacity of 4")
}

func refusal[T any]() string {
	_, err := plain.For[T]()
	if err == nil {
		return "accepted"
	}
	return err.Error()
}

func TestForNamesTheFieldThatIsNotPlain(t *testing.T) {
	type named struct{ Name string }
	for got, want := range map[string]string{
		refusal[struct{ Cards []card }]():                  "field Cards is a slice; use only",
		refusal[struct{ Who ecs.List[named, [2]named] }](): "field Who[i].Name is a string",
		refusal[struct{ Cards ecs.List[card, [2]int] }]():  "field Cards: ecs.List[plain_test.card, [2]int] needs an array",
		refusal[struct {
			In struct{ Note ecs.Text[string] }
		}](): "field In.Note: ecs.Text[string] needs an array",
		refusal[*card](): "it is a ptr",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	type name = ecs.Text[[5]byte]
	type fuzzed struct {
		Order  order
		Wide   float64
		Nested ecs.List[ecs.List[name, [2]name], [3]ecs.List[name, [2]name]]
	}
	c := codecFor[fuzzed](f)
	f.Add(c.Append(nil, &fuzzed{}))
	f.Add(append(codecFor[order](f).Append(nil, sampleOrder()), "12345678\x02\x01\x02hi\x00"...))
	f.Fuzz(func(t *testing.T, data []byte) {
		var v fuzzed
		if c.Read(data, &v) != nil {
			return
		}
		if again := c.Append(nil, &v); !bytes.Equal(again, data) || len(data) > c.MaxSize() {
			t.Fatalf("accepted %q, which packs as %q", data, again)
		}
	})
}
