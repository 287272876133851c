package ecs_test

import (
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"github.com/mullion/mullion/ecs"
)

// tree returns a world with three tables, a free slot and two levels of children.
func tree(t *testing.T) *ecs.World {
	t.Helper()
	w, e := rockets(8)
	ecs.Register[padded](w, "padded")
	ecs.Register[text](w, "text")
	must(t, errors.Join(w.SetParent(e[1], e[0]), w.SetParent(e[2], e[0]), w.SetParent(e[3], e[2])))
	ecs.NewAccessor[padded](w).Add(e[4], padded{On: true})
	ecs.Resource[Score](w).Points = 9
	w.Despawn(e[7])
	return w
}

func export(t *testing.T, w *ecs.World) *ecs.Image {
	t.Helper()
	var img ecs.Image
	must(t, w.Export(&img))
	return &img
}

// setLinks writes parent, first child, previous and next for entity 0 to 3 of tree.
func setLinks(img *ecs.Image, row int, links ...ecs.Entity) {
	for i, e := range links {
		binary.NativeEndian.PutUint64(img.Tables[0].Columns[0][row*32+i*8:], uint64(e))
	}
}

func TestImportRefusesImpossibleStatesAndChangesNothing(t *testing.T) {
	e := func(index int) ecs.Entity { return 1<<32 | ecs.Entity(index) }
	for _, c := range []struct {
		cause  string
		damage func(*ecs.Image)
	}{
		{"appears twice", func(m *ecs.Image) { m.Tables[1].Entities[0] = e(0) }},
		{"does not match", func(m *ecs.Image) { m.Generations[0]++ }},
		{"does not match", func(m *ecs.Image) { m.Tables[1].Entities[0] = e(99) }},
		{"free slot 7", func(m *ecs.Image) { m.Free = []uint32{7, 7} }},
		{"free slot 99", func(m *ecs.Image) { m.Free = []uint32{99} }},
		{"neither occupied nor free", func(m *ecs.Image) { m.Free = nil }},
		{"is empty", func(m *ecs.Image) { m.Tables[0].Entities = nil }},
		{"out of order", func(m *ecs.Image) { slices.Reverse(m.Tables) }},
		{"repeats a component", func(m *ecs.Image) { m.Tables[0].Components[1] = 0 }},
		{"has only", func(m *ecs.Image) { m.Tables[0].Components[0] = -1 }},
		{"columns", func(m *ecs.Image) { m.Tables[0].Columns = nil }},
		{"not plain data", func(m *ecs.Image) { m.Tables[2].Components[2] = 5; m.Tables[2].Components[1] = 4 }},
		{"bytes, not 0", func(m *ecs.Image) { m.Tables[0].Columns[0] = nil }},
		{"bytes, not 0", func(m *ecs.Image) { m.Tables[0].Columns[1] = nil }},
		{"bool", func(m *ecs.Image) { m.Tables[1].Columns[1][0] = 2 }},
		{"0 resources", func(m *ecs.Image) { m.Resources = nil }},
		{`resource "score"`, func(m *ecs.Image) { m.Resources[0] = nil }},
		{"disagree", func(m *ecs.Image) { setLinks(m, 0, 0, e(5)) }},
		{"missing from its parent", func(m *ecs.Image) { setLinks(m, 0, 0, 0) }},
		{"ring", func(m *ecs.Image) { setLinks(m, 0, e(3), e(1), e(0), e(0)); setLinks(m, 3, e(2), e(0)) }},
	} {
		w := tree(t)
		img := export(t, w)
		c.damage(img)
		mentions(t, w.Import(img), c.cause)
		equal(t, "the world after a refusal", export(t, w), export(t, tree(t)))
	}
}

func TestWhateverImportAcceptsIsASoundWorld(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	accepted := 0
	for range 5000 {
		w := tree(t)
		img := export(t, w)
		for range 1 + rng.IntN(3) {
			table := img.Tables[rng.IntN(len(img.Tables))]
			switch rng.IntN(8) {
			case 0:
				table.Components[rng.IntN(len(table.Components))] = rng.IntN(9) - 1
			case 1:
				table.Entities[rng.IntN(len(table.Entities))] = 1<<32 | ecs.Entity(rng.IntN(10))
			case 2:
				img.Generations[rng.IntN(8)] = rng.Uint32N(3)
			default:
				binary.NativeEndian.PutUint64(img.Tables[0].Columns[0][8*rng.IntN(16):], rng.Uint64N(2)*(1<<32|rng.Uint64N(5)))
			}
		}
		if w.Import(img) != nil {
			continue
		}
		accepted++
		equal(t, "the image exported again", export(t, w), img)
		for _, e := range slices.Collect(w.Entities()) {
			w.Despawn(e)
		}
		equal(t, "Len", w.Len(), 0)
	}
	if accepted == 0 || accepted == 5000 {
		t.Errorf("%d images were accepted, so one side went untested", accepted)
	}
}

func TestExportNamesWhatItCannotCarry(t *testing.T) {
	w := tree(t)
	e := w.Spawn()
	addIf[word](w, e, true)
	mentions(t, w.Export(new(ecs.Image)), "ecs_test.word", "ecs.Register")
	ecs.Register[word](w, "word")
	addIf[text](w, e, true)
	mentions(t, w.Export(new(ecs.Image)), "ecs_test.text", "not plain data")
	w.Despawn(e)
	ecs.RegisterResource[holder[[]int]](w, "list")
	mentions(t, w.Export(new(ecs.Image)), "holder[[]int]", "not plain data")
}

func TestPaddingReachesNeitherImagesNorTrackers(t *testing.T) {
	w := tree(t)
	clean, tracker := export(t, w), ecs.NewTracker[padded](w)
	value := ecs.NewAccessor[padded](w).Get(tracker.Poll().Added[0])
	raw := unsafe.Slice((*byte)(unsafe.Pointer(value)), unsafe.Sizeof(*value))
	raw[1], raw[len(raw)-1] = 0xff, 0xff
	equal(t, "the image", export(t, w), clean)
	equal(t, "changed", len(tracker.Poll().Changed), 0)
}

type numbered[T any] struct{}

func registerEight[T any](w *ecs.World, prefix string) {
	for i, register := range []func(*ecs.World, string){
		ecs.Register[numbered[[0]T]], ecs.Register[numbered[[1]T]], ecs.Register[numbered[[2]T]], ecs.Register[numbered[[3]T]],
		ecs.Register[numbered[[4]T]], ecs.Register[numbered[[5]T]], ecs.Register[numbered[[6]T]], ecs.Register[numbered[[7]T]],
	} {
		register(w, prefix+string(rune('0'+i)))
	}
}

func TestImportsCannotGrowAWorldForEver(t *testing.T) {
	w := ecs.NewWorld()
	registerEight[int8](w, "x")
	registerEight[int16](w, "y")
	for set := range ecs.MaxImportedTables + 1 {
		table := ecs.TableImage{Entities: []ecs.Entity{1 << 32}}
		for bit := range 16 {
			if set>>bit&1 == 1 {
				table.Components, table.Columns = append(table.Components, bit+1), append(table.Columns, nil)
			}
		}
		if err := w.Import(&ecs.Image{Generations: []uint32{1}, Tables: []ecs.TableImage{table}}); set < ecs.MaxImportedTables {
			must(t, err)
		} else {
			mentions(t, err, "4096 tables")
		}
	}
}
