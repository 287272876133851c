package snapshot_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/snapshot"
)

type (
	vec      struct{ X, Y int32 }
	position struct {
		At vec `rate:"velocity.By"`
	}
	velocity struct{ By vec }
	// mixed has every kind of field, and padding between them.
	mixed struct {
		Flag   bool
		Big    int64
		small  int8
		Native int
		Single float32 `rate:"mixed.Double"`
		Double float64 `rate:"2"`
		Fuse   uint16  `rate:"-1"`
		Target ecs.Entity
		Grid   [2][2]uint8
	}
	tag   struct{}
	large struct{ Cells [3000]uint8 }
	mover struct {
		Position position
		Velocity velocity
	}
)

type fixture struct {
	*ecs.World
	*snapshot.Codec
	frame *engine.Frame
}

func newFixture(t testing.TB) fixture {
	w := ecs.NewWorld()
	ecs.Register[position](w, "position")
	ecs.Register[velocity](w, "velocity")
	ecs.Register[mixed](w, "mixed")
	ecs.Register[tag](w, "tag")
	ecs.Register[large](w, "large")
	frame := ecs.RegisterResource[engine.Frame](w, "frame")
	codec, err := snapshot.NewCodec(w)
	if err != nil {
		t.Fatal(err)
	}
	return fixture{w, codec, frame}
}

func (f fixture) capture(t testing.TB) *snapshot.Snapshot {
	s := &snapshot.Snapshot{}
	if err := f.Capture(s); err != nil {
		t.Fatal(err)
	}
	return s
}

func (f fixture) move(ticks int32) {
	f.frame.Tick += uint32(ticks)
	for _, row := range ecs.NewQuery2[position, velocity](f.World).All() {
		row.A.At.X += row.B.By.X * ticks
		row.A.At.Y += row.B.By.Y * ticks
	}
}

func (f fixture) spawnMover(random *rand.Rand) {
	v := func() vec { return vec{random.Int32() >> 8, random.Int32() >> 12} }
	ecs.NewSpawner[mover](f.World).Spawn(mover{position{v()}, velocity{v()}})
}

func (f fixture) churn(random *rand.Rand) {
	f.move(random.Int32N(4))
	f.frame.Inputs[random.IntN(engine.MaxSeats)].X = int8(random.Int32())
	floats := []float64{0, -1.5, math.NaN(), math.Inf(1), math.MaxFloat64, random.NormFloat64()}
	for range random.IntN(12) {
		f.spawnMover(random)
		living := slices.Collect(f.Entities())
		e, other := living[random.IntN(len(living))], living[random.IntN(len(living))]
		switch random.IntN(9) {
		case 0, 1, 2:
			f.Despawn(e)
		case 3, 4:
			ecs.NewAccessor[mixed](f.World).Add(e, mixed{
				random.IntN(2) == 0, int64(random.Uint64()), int8(random.Int32()), -random.IntN(1 << 30), float32(floats[random.IntN(6)]),
				floats[random.IntN(6)], uint16(random.Int32()), other, [2][2]uint8{{1, uint8(random.Int32())}},
			})
		case 5:
			ecs.NewAccessor[velocity](f.World).Remove(e)
		case 6:
			ecs.NewAccessor[tag](f.World).Add(e, tag{})
		case 7:
			_ = f.SetParent(e, other) // a ring is refused, which is fine here
		case 8:
			f.Spawn()
		}
	}
}

func TestAnyWorldSurvivesADeltaAgainstAnyBaseline(t *testing.T) {
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		server, client := newFixture(t), newFixture(t)
		server.frame.Tick = math.MaxUint32 - 40 // the tick wraps on the way
		sent, received := []*snapshot.Snapshot{nil}, []*snapshot.Snapshot{nil}
		for step := range 60 {
			server.churn(random)
			now, got, base := server.capture(t), &snapshot.Snapshot{}, random.IntN(len(sent))
			if err := client.Decode(got, server.Encode(nil, now, sent[base]), received[base]); err != nil {
				t.Fatalf("seed %d, step %d: %v", seed, step, err)
			}
			if err := client.Apply(got); err != nil {
				t.Fatalf("seed %d, step %d: %v", seed, step, err)
			}
			if d, differs := client.Diff(now, client.capture(t)); differs || client.Hash() != server.Hash() {
				t.Fatalf("seed %d, step %d: %v", seed, step, d)
			}
			if !slices.Equal(slices.Collect(server.Entities()), slices.Collect(client.Entities())) || server.Spawn() != client.Spawn() {
				t.Fatalf("seed %d, step %d: the order or the next handle differs", seed, step)
			}
			sent, received = append(sent, now), append(received, got)
		}
	}
}

func TestSteadyMotionCostsNothing(t *testing.T) {
	f, random := newFixture(t), rand.New(rand.NewPCG(1, 0))
	for range 5000 {
		f.spawnMover(random)
	}
	base := f.capture(t)
	f.move(40_000)
	if size := len(f.Encode(nil, f.capture(t), base)); size > 32 {
		t.Errorf("a delta of 5,000 entities in straight lines takes %d bytes", size)
	}
}

func TestTheHashSeesEveryFieldAndDiffNamesIt(t *testing.T) {
	for want, change := range map[string]func(*mixed){
		"entity 1, mixed.Flag: false against true": func(m *mixed) { m.Flag = true },
		"entity 1, mixed.small: 0 against -3":      func(m *mixed) { m.small = -3 },
		"entity 1, mixed.Native: 0 against -1":     func(m *mixed) { m.Native = -1 },
		"entity 1, mixed.Single: 0 against 0.5":    func(m *mixed) { m.Single = 0.5 },
		"entity 1, mixed.Grid[1][0]: 0 against 7":  func(m *mixed) { m.Grid[1][0] = 7 },
	} {
		f := newFixture(t)
		f.Spawn()
		e, values := f.Spawn(), ecs.NewAccessor[mixed](f.World)
		values.Add(e, mixed{})
		before, hash := f.capture(t), f.Hash()
		change(values.Get(e))
		if d, _ := f.Diff(before, f.capture(t)); d.String() != want || f.Hash() == hash {
			t.Errorf("got %q, want %q; hashes %x and %x", d, want, hash, f.Hash())
		}
	}
}

func TestWhatCannotBeNetworkedIsRefusedByName(t *testing.T) {
	type named struct{ Inner struct{ Label string } }
	type mistagged struct {
		X int32 `rate:"velocity.Z"`
	}
	for want, register := range map[string]func(*ecs.World){
		`snapshot_test.named ("n") cannot be networked: field Inner.Label is a string`: func(w *ecs.World) { ecs.Register[named](w, "n") },
		`field X: the tag rate:"velocity.Z" must name a field`:                         func(w *ecs.World) { ecs.Register[mistagged](w, "m") },
	} {
		w := newFixture(t).World
		register(w)
		if _, err := snapshot.NewCodec(w); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want one with %q", err, want)
		}
	}
}

func TestTheEntityLimit(t *testing.T) {
	f := newFixture(t)
	ecs.NewSpawner[mover](f.World).SpawnBatch(snapshot.MaxEntities, mover{})
	var s snapshot.Snapshot
	if err := f.Decode(&s, f.Encode(nil, f.capture(t), nil), nil); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	f.Spawn()
	if err := f.Capture(&s); err == nil || !strings.Contains(err.Error(), "limit of 65536") {
		t.Errorf("past the limit: %v", err)
	}
}

func TestBadBytesAreRefused(t *testing.T) {
	f, random := newFixture(t), rand.New(rand.NewPCG(2, 0))
	f.churn(random)
	base := f.capture(t)
	f.move(1)
	f.churn(random)
	now := f.capture(t)
	delta := f.Encode(nil, now, base)
	var s snapshot.Snapshot
	for size := range len(delta) {
		if f.Decode(&s, delta[:size], base) == nil {
			t.Errorf("accepted the first %d of %d bytes", size, len(delta))
		}
	}
	other, _ := snapshot.NewCodec(ecs.NewWorld())
	for want, err := range map[string]error{
		"without its baseline": f.Decode(&s, delta, nil),
		"given the baseline":   f.Decode(&s, delta, now),
		"damaged":              f.Decode(&s, append(delta, 0), base),
		"same version":         other.Decode(&s, f.Encode(nil, now, nil), nil),
		"empty snapshot":       f.Apply(&s),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want one with %q", err, want)
		}
	}
}

func TestASteadyCodecDoesNotAllocate(t *testing.T) {
	f, random := newFixture(t), rand.New(rand.NewPCG(3, 0))
	for range 50 {
		f.churn(random)
	}
	base := f.capture(t)
	var now, got snapshot.Snapshot
	var data []byte
	if n := testing.AllocsPerRun(10, func() {
		f.Hash()
		err := f.Capture(&now)
		data = f.Encode(data[:0], &now, base)
		if err != nil || f.Decode(&got, data, base) != nil {
			t.Fatal("the round trip failed")
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func FuzzDecode(f *testing.F) {
	source, random := newFixture(f), rand.New(rand.NewPCG(4, 0))
	for range 4 {
		source.churn(random)
	}
	base := source.capture(f)
	source.churn(random)
	ecs.NewAccessor[large](source.World).Add(source.Spawn(), large{[3000]uint8{2999: 1}})
	f.Add(source.Encode(nil, source.capture(f), base))
	f.Add(source.Encode(nil, source.capture(f), nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		var s snapshot.Snapshot
		if source.Decode(&s, data, base) != nil {
			return
		}
		target := newFixture(t)
		if target.Apply(&s) != nil {
			return
		}
		if d, differs := target.Diff(&s, target.capture(t)); differs {
			t.Errorf("an accepted snapshot changed in the world: %v", d)
		}
	})
}

func TestAFoldedSchemaGivesTheSameCodec(t *testing.T) {
	type (
		pull  struct{ By [40][40]vec }
		cloth struct {
			Pinned bool
			At     [40][40]vec `rate:"pull.By"`
			One    [1]int8
			None   [9]struct{}
		}
	)
	w := ecs.NewWorld()
	ecs.Register[pull](w, "pull")
	ecs.Register[cloth](w, "cloth")
	frame := ecs.RegisterResource[engine.Frame](w, "frame")
	e := w.Spawn()
	ecs.NewAccessor[pull](w).Add(e, pull{})
	ecs.NewAccessor[cloth](w).Add(e, cloth{})
	ecs.NewAccessor[pull](w).Get(e).By[3][39].Y = 1000
	derived, err := snapshot.NewCodec(w)
	if err != nil {
		t.Fatal(err)
	}
	recorded, err := snapshot.NewCodecForSchema(w, derived.Schema())
	if err != nil || len(derived.Schema()) > 1500 {
		t.Fatalf("a schema of %d bytes gave %v", len(derived.Schema()), err)
	}
	f := fixture{w, recorded, frame}
	before := f.capture(t)
	frame.Tick++
	still := f.capture(t)
	ecs.NewAccessor[cloth](w).Get(e).At[3][39].Y = 1000
	moved := f.capture(t)
	if d, _ := recorded.Diff(before, moved); d.Field != "At[3][39].Y" || recorded.Hash() != derived.Hash() {
		t.Errorf("the difference is %v; hashes %x and %x", d, recorded.Hash(), derived.Hash())
	}
	if atRate, offRate := len(recorded.Encode(nil, moved, before)), len(recorded.Encode(nil, still, before)); atRate >= offRate {
		t.Errorf("a cell that moved at its rate cost %d bytes, and one that did not %d", atRate, offRate)
	}
}

func TestAForgedArrayInASchemaIsRefused(t *testing.T) {
	const cell = `{"path":"Cells[i]","kind":"uint8"}`
	for array, cause := range map[string]string{
		`"count":2000000000,"fields":[` + cell + `]`:                        "over the limit",
		`"count":2000000000`:                                                "no fields",
		`"count":-5,"fields":[` + cell + `]`:                                "fewer than two",
		`"count":3001,"fields":[` + cell + `]`:                              `no longer has the field "Cells[3000]"`,
		`"count":9,"fields":[{"path":"` + strings.Repeat("x", 2000) + `"}]`: "1024 bytes",
	} {
		schema := `{"version":2,"components":[{"name":"large","fields":[{"kind":"array",` + array + `}]}]}`
		if _, err := snapshot.NewCodecForSchema(newFixture(t).World, []byte(schema)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.60s: got %v, want %s", array, err, cause)
		}
	}
}

func addIfSet[T any](w *ecs.World, name string) func(ecs.Entity, bool) {
	ecs.Register[T](w, name)
	accessor := ecs.NewAccessor[T](w)
	return func(e ecs.Entity, set bool) {
		if set {
			accessor.Add(e, *new(T))
		}
	}
}

func TestCaptureRefusesMoreTablesThanApplyTakes(t *testing.T) {
	build := func(tables int) fixture {
		w := ecs.NewWorld()
		bits := []func(ecs.Entity, bool){
			addIfSet[[1]bool](w, "a"), addIfSet[[2]bool](w, "b"), addIfSet[[3]bool](w, "c"), addIfSet[[4]bool](w, "d"),
			addIfSet[[1]int8](w, "e"), addIfSet[[2]int8](w, "f"), addIfSet[[3]int8](w, "g"), addIfSet[[4]int8](w, "h"),
			addIfSet[[1]byte](w, "i"), addIfSet[[2]byte](w, "j"), addIfSet[[3]byte](w, "k"), addIfSet[[4]byte](w, "l"),
			addIfSet[tag](w, "m"),
		}
		for set := range tables {
			e := w.Spawn()
			for bit, add := range bits {
				add(e, set>>bit&1 != 0)
			}
		}
		codec, err := snapshot.NewCodec(w)
		if err != nil {
			t.Fatal(err)
		}
		return fixture{World: w, Codec: codec}
	}
	full, reader := build(ecs.MaxImportedTables), build(0)
	s := full.capture(t)
	var decoded snapshot.Snapshot
	if err := errors.Join(reader.Decode(&decoded, full.Encode(nil, s, s), s), reader.Apply(&decoded)); err != nil || reader.Hash() != full.Hash() {
		t.Errorf("a world at the limit came back with %v, or changed", err)
	}
	if err := build(ecs.MaxImportedTables + 1).Capture(s); err == nil || !strings.Contains(err.Error(), "limit of 4096") {
		t.Errorf("got %v", err)
	}
}
