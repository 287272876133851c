package snapshot_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/snapshot"
)

type (
	// card has padding, and a rate that a list must ignore.
	card struct {
		Rank uint8
		Fuse int32 `rate:"-1"`
		up   bool
	}
	name        = ecs.Text[[12]byte]
	hand[A any] struct {
		Cards ecs.List[card, A]
		Owner name
	}
	smallHand = hand[[40]card]
	guests    struct{ Names ecs.List[name, [3]name] }
)

func handFixture[A any](t testing.TB) (fixture, *ecs.Accessor[hand[A]]) {
	t.Helper()
	w := ecs.NewWorld()
	ecs.Register[hand[A]](w, "Hand")
	ecs.RegisterResource[guests](w, "guests")
	codec, err := snapshot.NewCodec(w)
	if err != nil {
		t.Fatal(err)
	}
	return fixture{w, codec, ecs.Resource[engine.Frame](w)}, ecs.NewAccessor[hand[A]](w)
}

func TestListsArriveAsTheirModelsThroughAnyBaseline(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 0))
	server, hands := handFixture[[40]card](t)
	client, theirs := handFixture[[40]card](t)
	models := map[ecs.Entity][]card{}
	sent, received := []*snapshot.Snapshot{nil}, []*snapshot.Snapshot{nil}
	got := &snapshot.Snapshot{}
	for step := range 400 {
		server.frame.Tick++
		client.frame.Tick++
		if len(models) < 6 {
			e := server.Spawn()
			hands.Add(e, smallHand{})
			models[e] = nil
		}
		e := slices.Collect(server.Entities())[random.IntN(len(models))]
		h, at := hands.Get(e), random.IntN(len(models[e])+1)
		switch added := slices.Repeat([]card{{uint8(step), random.Int32(), step%2 == 0}}, random.IntN(20)); {
		case random.IntN(20) == 0:
			server.Despawn(e)
			delete(models, e)
		case at < len(models[e]) && random.IntN(2) == 0:
			h.Cards.Remove(at)
			models[e] = slices.Delete(models[e], at, at+1)
		case h.Cards.Insert(at, added...):
			models[e] = slices.Insert(models[e], at, added...)
			h.Owner.Set(strings.Repeat("é", at))
		}

		now, base := server.capture(t), random.IntN(len(sent))
		data := server.Encode(nil, now, sent[base])
		// got is used again, so a skipped block must overwrite what it held.
		if err := errors.Join(client.Decode(got, data, received[base]), client.Apply(got)); err != nil || client.Hash() != server.Hash() {
			t.Fatalf("step %d: %v, or the hashes differ", step, err)
		}
		for e, model := range models {
			if !slices.Equal(theirs.Get(e).Cards.Items(), model) || *theirs.Get(e) != *hands.Get(e) {
				t.Fatalf("step %d: got %v, want %v", step, theirs.Get(e), model)
			}
		}
		sent, received = append(sent, now), append(received, client.capture(t))
	}
}

func TestDiffNamesItemsLengthsAndTexts(t *testing.T) {
	for want, change := range map[string]func(*smallHand, *guests){
		"entity 0, Hand.Cards[3].Rank: 0 against 9":       func(h *smallHand, _ *guests) { h.Cards.Items()[3].Rank = 9 },
		"entity 0, Hand.Cards: length 4 against length 5": func(h *smallHand, _ *guests) { h.Cards.Append(card{}) },
		`entity 0, Hand.Owner: "Ann" against "A\nn"`:      func(h *smallHand, _ *guests) { h.Owner.Set("A\nn") },
		`guests.Names[1]: "" against "Bo"`:                func(_ *smallHand, g *guests) { g.Names.Items()[1].Set("Bo") },
	} {
		f, hands := handFixture[[40]card](t)
		e, g := f.Spawn(), ecs.Resource[guests](f.World)
		hands.Add(e, smallHand{})
		hands.Get(e).Cards.Append(make([]card, 4)...)
		hands.Get(e).Owner.Set("Ann")
		g.Names.Append(name{}, name{})
		before, hash := f.capture(t), f.Hash()
		change(hands.Get(e), g)
		if d, _ := f.Diff(before, f.capture(t)); d.String() != want || f.Hash() == hash {
			t.Errorf("got %q, want %q; hashes %x and %x", d, want, hash, f.Hash())
		}
	}
}

func TestAForgedLengthIsRefusedByName(t *testing.T) {
	server, hands := handFixture[[40]card](t)
	e := server.Spawn()
	hands.Add(e, smallHand{})
	*(*uint32)(unsafe.Pointer(&hands.Get(e).Cards)) = 41
	client, _ := handFixture[[40]card](t)
	var s snapshot.Snapshot
	err := errors.Join(client.Decode(&s, server.Encode(nil, server.capture(t), nil), nil), client.Apply(&s))
	if want := `"Hand": field Cards: the length 41 is over the capacity of 40`; err == nil || !strings.Contains(err.Error(), want) || client.Len() != 0 {
		t.Errorf("got %v and %d entities, want %s", err, client.Len(), want)
	}
}

func TestEmptyCellsCostNoBytes(t *testing.T) {
	f, hands := handFixture[[200]card](t)
	var last ecs.Entity
	for i := range 1000 {
		last = f.Spawn()
		hands.Add(last, hand[[200]card]{})
		if i%100 == 0 {
			hands.Get(last).Cards.Append(card{1, 2, true})
		}
	}
	base := f.capture(t)
	f.frame.Tick++
	hands.Get(last).Cards.Append(card{Rank: 7})
	whole, delta := len(f.Encode(nil, base, nil)), len(f.Encode(nil, f.capture(t), base))
	// Each entity's generation takes some of the whole snapshot.
	if whole > 250 || delta > 32 {
		t.Errorf("1,000 lists with 10 items take %d bytes, and one more item %d", whole, delta)
	}
}

func TestAGridCostsOneEntryAndItsChangedCells(t *testing.T) {
	w := ecs.NewWorld()
	grid := ecs.RegisterResource[[256][256]uint8](w, "grid")
	var codec *snapshot.Codec
	allocations := testing.AllocsPerRun(1, func() { codec, _ = snapshot.NewCodec(w) })
	f := fixture{World: w, Codec: codec}
	empty := f.capture(t)
	_, _ = rand.NewChaCha8([32]byte{}).Read(unsafe.Slice(&grid[0][0], 256*256))
	base := f.capture(t)
	grid[200][13]++
	whole, delta := len(f.Encode(nil, empty, nil)), len(f.Encode(nil, f.capture(t), base))
	if whole > 12 || delta > 20 || len(f.Schema()) > 600 || allocations > 1000 {
		t.Errorf("empty: %d bytes; one cell: %d; the schema: %d, in %v allocations", whole, delta, len(f.Schema()), allocations)
	}
}

func storedFields[T any](t *testing.T) (version, fields int) {
	w := ecs.NewWorld()
	ecs.RegisterResource[struct{ V T }](w, "r")
	codec, err := snapshot.NewCodec(w)
	if err != nil {
		t.Fatal(err)
	}
	var schema struct {
		Version   int
		Resources []struct{ Fields []struct{} }
	}
	if err := json.Unmarshal(codec.Schema(), &schema); err != nil {
		t.Fatal(err)
	}
	return schema.Version, len(schema.Resources[0].Fields)
}

func TestListsAndLargeArraysAreOneEntryOfASchema(t *testing.T) {
	for i, c := range []struct {
		stored          func(*testing.T) (int, int)
		version, fields int
	}{
		{storedFields[[255]int8], 0, 255},
		{storedFields[[256]int8], 2, 1},
		{storedFields[ecs.List[card, [1]card]], 3, 1},
		{storedFields[ecs.List[card, [50_000]card]], 3, 1},
		{storedFields[[2]name], 3, 1},
	} {
		if version, fields := c.stored(t); version != c.version || fields != c.fields {
			t.Errorf("case %d has version %d and %d entries, want %d and %d", i, version, fields, c.version, c.fields)
		}
	}
}

// The sample was stored when a hand held 40 cards.
func TestAStoredSchemaOutlivesARaisedCapacity(t *testing.T) {
	schema, schemaErr := os.ReadFile("testdata/schema-v3.json")
	whole, wholeErr := os.ReadFile("testdata/schema-v3.snapshot")
	f, hands := handFixture[[64]card](t)
	codec, err := snapshot.NewCodecForSchema(f.World, schema)
	if err := errors.Join(schemaErr, wholeErr, err); err != nil {
		t.Fatal(err)
	}
	var s snapshot.Snapshot
	if err := errors.Join(codec.Decode(&s, whole, nil), codec.Apply(&s)); err != nil {
		t.Fatal(err)
	}
	h := hands.Get(slices.Collect(f.Entities())[0])
	if !slices.Equal(h.Cards.Items(), []card{{9, -5, true}, {2, 0, false}}) || h.Owner.String() != "Zoë" || codec.Hash() != 0xaa1d71d886880a41 {
		t.Errorf("got %v, with the hash %#x", h, codec.Hash())
	}
	if !bytes.Equal(codec.Schema(), schema) {
		t.Errorf("the schema came back as %s", codec.Schema())
	}

	smaller, _ := handFixture[[39]card](t)
	if _, err := snapshot.NewCodecForSchema(smaller.World, schema); err == nil || !strings.Contains(err.Error(), `"Cards[39].Rank"`) {
		t.Errorf("a lowered capacity gave %v", err)
	}
}

func FuzzSchema(f *testing.F) {
	source, hands := handFixture[[40]card](f)
	f.Add(source.Schema())
	f.Add([]byte(`{"components":[{"name":"Hand","fields":[{"path":"Owner","kind":"text","count":99,"fields":[{"path":"Owner[i]","kind":"uint8"}]}]}]}`))
	f.Add([]byte(`{"components":[{"name":"Hand","fields":[{"path":"Cards[1].Rank","kind":"uint8","rate":"Hand.Cards[1].Rank"}]}]}`))
	full := smallHand{}
	full.Cards.Append(card{1, 2, true}, card{3, 4, true})
	full.Owner.Set("Zoë")
	hands.Add(source.Spawn(), full)
	f.Fuzz(func(t *testing.T, schema []byte) {
		codec, err := snapshot.NewCodecForSchema(source.World, schema)
		var sent, got snapshot.Snapshot
		if err != nil || codec.Capture(&sent) != nil {
			return
		}
		if err := codec.Decode(&got, codec.Encode(nil, &sent, nil), nil); err != nil {
			t.Fatal(err)
		}
		if d, differs := codec.Diff(&sent, &got); differs {
			t.Fatal(d)
		}
	})
}
