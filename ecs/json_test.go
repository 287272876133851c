package ecs_test

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/mullion/mullion/ecs"
)

func sample(t *testing.T) (pretty, compact string) {
	t.Helper()
	data, err := os.ReadFile("testdata/world-v1.json")
	must(t, err)
	var buffer bytes.Buffer
	must(t, json.Compact(&buffer, data))
	return string(data), buffer.String()
}

func marshal(t *testing.T, w *ecs.World) string {
	t.Helper()
	data, err := json.Marshal(w)
	must(t, err)
	return string(data)
}

func TestVersion1StillReadsAndWrites(t *testing.T) {
	pretty, compact := sample(t)
	for _, data := range []string{pretty, "\uFEFF" + strings.ReplaceAll(pretty, "\n", "\r\n\r\n")} {
		w := tree(t)
		must(t, w.UnmarshalJSON([]byte(data)))
		equal(t, "the world", marshal(t, w), compact)
		child := ecs.Entity(3<<32 | 2)
		equal(t, "the child's text", ecs.NewAccessor[text](w).Get(child).S, "élan")
		equal(t, "the next handle", w.Spawn().String(), "1v2")
	}
}

func TestAnEntityDeletedFromTheTextStaysDead(t *testing.T) {
	_, compact := sample(t)
	w := tree(t)
	must(t, w.UnmarshalJSON([]byte(strings.Replace(compact, `,{"id":"3v1","components":{"frozen":{}}}`, "", 1))))
	equal(t, "the next handles", w.Spawn().String()+" "+w.Spawn().String(), "1v2 4v1")
}

func TestBadJSONNamesTheCauseAndChangesNothing(t *testing.T) {
	_, compact := sample(t)
	for _, c := range [][3]string{
		{`"version":1`, `"version":2,"novelty":0`, `"version" is 2`},
		{`"slots":4`, `"slots":2000000000`, "at most 65536"},
		{`"3v1"`, `"4000000000v1"`, "at most 65536"},
		{`"3v1"`, `"1v1"`, "used twice"},
		{`"3v1"`, `"three"`, `"three" is not an entity`},
		{`"id":"3v1",`, ``, "missing"},
		{`"fuse"`, `"fuze"`, `component "fuze", which is not registered`},
		{`"Ticks"`, `"Tocks"`, `entity 0v1: component "fuse": json: unknown field "Tocks"`},
		{`90`, `"90"`, "Ticks"},
		{`"score"`, `"scores"`, `resource "scores" is not registered`},
		{`1200`, `1.5`, `resource "score"`},
		{`"FirstChild":"2v3"`, `"FirstChild":"3v1"`, "disagree"},
		{`1200}}}`, `12`, "unexpected end"},
		{`1200}}}`, `1200}}}{}`, "line 1: invalid character"},
	} {
		w := tree(t)
		before := marshal(t, w)
		mentions(t, w.UnmarshalJSON([]byte(strings.Replace(compact, c[0], c[1], 1))), c[2])
		equal(t, "the world after a refusal", marshal(t, w), before)
	}
}

// readsText can read itself from text but not write itself, as a type made for a
// configuration file often can.
type readsText int32

func (*readsText) UnmarshalText([]byte) error { return os.ErrInvalid }

func TestJSONLosesNoField(t *testing.T) {
	type awkward struct {
		Position
		Velocity // its fields collide with those above
		ecs.Entity
		hidden [2]struct{ state uint64 }
		Level  readsText
		Names  map[string][]int `json:"names,omitempty"`
		Hook   func()           `json:"-"`
		_      int32
	}
	want := awkward{Position: Position{1, 2}, Velocity: Velocity{3, 4}, Entity: 1 << 40, Level: 5, Names: map[string][]int{"a": {6}}}
	want.hidden[1].state = math.MaxUint64
	source, target := ecs.NewWorld(), ecs.NewWorld()
	*ecs.RegisterResource[awkward](source, "awkward") = want
	got := ecs.RegisterResource[awkward](target, "awkward")
	must(t, json.Unmarshal([]byte(marshal(t, source)), target))
	equal(t, "the value", *got, want)
}

func TestMarshalNamesWhatItCannotWrite(t *testing.T) {
	w := ecs.NewWorld()
	addIf[holder[any]](w, w.Spawn(), true)
	_, err := w.MarshalJSON()
	mentions(t, err, "holder", "ecs.Register")
	ecs.Register[holder[any]](w, "anything")
	_, err = w.MarshalJSON()
	mentions(t, err, `"anything"`, "field Value", `json:"-"`)
}
