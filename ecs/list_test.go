package ecs_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/mullion/mullion/ecs"
)

type (
	itemName = ecs.Text[[6]byte]
	bagItem  struct {
		Name   itemName
		Owner  ecs.Entity
		Gems   ecs.List[uint8, [3]uint8]
		cursed bool
	}
	satchel struct {
		Items ecs.List[bagItem, [2]bagItem]
		Label itemName
	}
)

func TestAListBehavesAsABoundedSlice(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	var list ecs.List[int16, [9]int16]
	var model []int16
	for step := range 20_000 {
		values := []int16{int16(step), -1, 7}[:random.IntN(4)]
		if random.IntN(4) == 0 {
			values = list.Items()[random.IntN(len(model)+1):]
		}
		at, fits, agrees := random.IntN(len(model)+1), len(model)+len(values) <= 9, true
		switch op, added := random.IntN(20), slices.Clone(values); {
		case op == 0:
			list.Clear()
			model = nil
		case op < 10:
			if op < 5 {
				at, agrees = len(model), list.Append(values...) == fits
			} else {
				agrees = list.Insert(at, values...) == fits
			}
			if fits {
				model = slices.Insert(model, at, added...)
			}
		case at < len(model) && op < 16:
			agrees = list.Remove(at) == model[at]
			model = slices.Delete(model, at, at+1)
		default:
			item, ok := list.Pop()
			agrees = ok == (len(model) > 0) && (!ok || item == model[len(model)-1])
			model = model[:max(len(model)-1, 0)]
		}
		var fresh ecs.List[int16, [9]int16]
		fresh.Append(model...)
		if !agrees || !slices.Equal(list.Items(), model) || list.Len() != len(model) || cap(list.Items()) != len(model) || list != fresh {
			t.Fatalf("step %d: got %v, want %v; the result agrees: %v", step, list, model, agrees)
		}
	}
}

func TestTextKeepsWholeCharacters(t *testing.T) {
	for _, c := range []struct {
		in, want string
		fits     bool
	}{
		{"", "", true}, {"abcdef", "abcdef", true}, {"abcdefg", "abcdef", false}, {"abc🂡", "abc", false},
		{"a\x00b", "a\x00b", true}, {"a\xffb", "a\uFFFDb", true}, {"abcd\xff", "abcd", false},
	} {
		var used, fresh itemName
		used.Set("zzzzzz")
		fresh.Set(c.want)
		if fits := used.Set(c.in); fits != c.fits || fmt.Sprint(used) != c.want || used.Len() != len(c.want) || used != fresh {
			t.Errorf("Set(%q) gave %q and %v", c.in, used, fits)
		}
	}
}

func TestListMistakesPanicWithTheRemedy(t *testing.T) {
	type wrong struct{ Cards [2]ecs.List[int8, [4]int16] }
	var list ecs.List[int, [4]int]
	var pointers ecs.List[*int, [4]uintptr]
	for want, mistake := range map[string]func(){
		"field Cards: ecs.List[int8, [4]int16] needs an array": func() { ecs.Register[wrong](ecs.NewWorld(), "w") },
		"as in ecs.Text[[32]byte]":                             func() { ecs.RegisterResource[ecs.Text[string]](ecs.NewWorld(), "t") },
		"as in ecs.List[*int, [10]*int]":                       func() { pointers.Append(new(int)) },
		"ecs.Text[[2]*int] needs":                              func() { new(ecs.Text[[2]*int]).Set("x") },
		"keep a count":                                         func() { new(ecs.List[struct{}, [2]struct{}]).Append(struct{}{}) },
		"Remove at 0 in a List of length 0":                    func() { list.Remove(0) },
		"Insert at 1 in a List of length 0":                    func() { list.Insert(1, 5) },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got %q, want %q", got, want)
				}
			}()
			mistake()
		}()
	}
}

func TestAForgedLengthStaysInBounds(t *testing.T) {
	var list ecs.List[int32, [3]int32]
	var text itemName
	forge := func() {
		*(*uint32)(unsafe.Pointer(&list)) = math.MaxUint32
		*(*[5]byte)(unsafe.Pointer(&text)) = [5]byte{255, 255, 255, 255, 255}
	}
	forge()
	if len(list.Items()) != 3 || list.Append(1) || list.Insert(0, 1) || text.String() != "?\x00\x00\x00\x00\x00" {
		t.Errorf("got %v and %q", list, text)
	}
	if _, ok := list.Pop(); !ok || list.Len() != 2 || !text.Set("a") || text.Len() != 1 {
		t.Errorf("got %v and %q", list, text)
	}
}

func satchelWorld() (*ecs.World, *satchel) {
	w := ecs.NewWorld()
	s := ecs.RegisterResource[satchel](w, "satchel")
	item := bagItem{Owner: w.Spawn(), cursed: true}
	item.Name.Set("<é>")
	item.Gems.Append(1, 2)
	s.Items.Append(item)
	s.Label.Set("mine")
	return w, s
}

func TestImportRefusesWhatNoListCouldHold(t *testing.T) {
	w, s := satchelWorld()
	before, offsetOf := *s, func(p unsafe.Pointer) uintptr { return uintptr(p) - uintptr(unsafe.Pointer(s)) }
	item := &s.Items.Items()[0]
	for want, offset := range map[string]uintptr{
		"field Items: the length 255 is over the capacity of 2": 0,
		"field Items[0].Gems: the length 255":                   offsetOf(unsafe.Pointer(&item.Gems)),
		"field Items[0].Gems: a cell past the length":           offsetOf(unsafe.Pointer(&item.Gems.Items()[1])) + 1,
		"field Items[0].cursed: a bool":                         offsetOf(unsafe.Pointer(&item.cursed)),
		"field Label: the text is not UTF-8":                    offsetOf(unsafe.Pointer(&s.Label)) + 4,
	} {
		var img ecs.Image
		if err := w.Export(&img); err != nil {
			t.Fatal(err)
		}
		img.Resources[0][offset] = 255
		if err := w.Import(&img); err == nil || !strings.Contains(err.Error(), want) || *s != before {
			t.Errorf("got %v, want %q and no change", err, want)
		}
	}
}

func TestExportZeroesThePaddingOfManyItems(t *testing.T) {
	type padded struct {
		A uint8
		B uint16
	}
	w := ecs.NewWorld()
	list := ecs.RegisterResource[ecs.List[padded, [20]padded]](w, "list")
	memory := unsafe.Slice((*byte)(unsafe.Pointer(list)), unsafe.Sizeof(*list))
	copy(memory, "\x14\x00\x00\x00"+strings.Repeat("\xff", 80))
	var img ecs.Image
	if err := w.Export(&img); err != nil || string(img.Resources[0]) != "\x14\x00\x00\x00"+strings.Repeat("\xff\x00\xff\xff", 20) {
		t.Errorf("got %q and %v", img.Resources, err)
	}
}

const satchelJSON = `{"Items":[{"Name":"\u003cé\u003e","Owner":"0v1","Gems":[1,2],"cursed":true}],"Label":"mine"}`

func TestListsAreArraysAndTextsAreStringsInJSON(t *testing.T) {
	w, s := satchelWorld()
	want := *s
	world, err := json.Marshal(w)
	if err != nil || !strings.Contains(string(world), satchelJSON) {
		t.Fatalf("got %s and %v", world, err)
	}
	s.Items.Append(bagItem{cursed: true})
	if err := json.Unmarshal(world, w); err != nil || *s != want {
		t.Errorf("the world came back as %v, with %v", s, err)
	}

	alone, err := json.Marshal(want)
	if err != nil || string(alone) != satchelJSON {
		t.Fatalf("got %s and %v", alone, err)
	}
	var back satchel
	back.Items.Append(bagItem{}, bagItem{cursed: true})
	// Saved data may have a field that the game has since dropped.
	if err := json.Unmarshal([]byte(strings.Replace(satchelJSON, `"Owner"`, `"Old":1,"Owner"`, 1)), &back); err != nil || back != want {
		t.Errorf("it came back as %v, with %v", back, err)
	}
}

func TestBadListsInJSONAreRefusedByName(t *testing.T) {
	w, s := satchelWorld()
	before := *s
	world, _ := json.Marshal(w)
	for _, c := range []struct{ old, replacement, cause, field string }{
		{`"Items":[`, `"Items":[{},{},`, "3 items (the capacity is 2)", ".Items of"},
		{`[1,2]`, `[1,2,3,4]`, "4 items (the capacity is 3)", "Items.Gems of"},
		{`[1,2]`, `[1,256]`, "256", "Items.Gems of"},
		{`[1,2]`, `"AQI="`, "anything but an array", "Items.Gems of"},
		{`"mine"`, `"yoursé"`, "7 bytes (the capacity is 6)", ".Label of"},
		{`"mine"`, `5`, "number", ".Label of"},
		{`"cursed"`, `"curse"`, "unknown field", `"curse"`},
	} {
		err := json.Unmarshal([]byte(strings.Replace(string(world), c.old, c.replacement, 1)), w)
		if err == nil || !strings.Contains(err.Error(), c.cause) || !strings.Contains(err.Error(), c.field) || *s != before {
			t.Errorf("%s gave %v", c.replacement, err)
		}
	}
}

func TestListsAreSavedWithoutAllocating(t *testing.T) {
	w, s := satchelWorld()
	before := *s
	var state ecs.State
	allocations := testing.AllocsPerRun(10, func() {
		w.Save(&state)
		s.Items.Insert(0, s.Items.Remove(0), bagItem{})
		s.Items.Pop()
		s.Items.Clear()
		s.Items.Append(bagItem{})
		s.Label.Set("theirs")
		w.Restore(&state)
	})
	if allocations != 0 || *s != before {
		t.Errorf("%v allocations; restored as %v", allocations, s)
	}
}

func BenchmarkListItems(b *testing.B) {
	lists, plain := make([]ecs.List[int32, [16]int32], 1000), make([][]int32, 1000)
	for i := range lists {
		plain[i] = make([]int32, 5, 16)
		lists[i].Append(plain[i]...)
	}
	b.Run("List", func(b *testing.B) {
		for range b.N {
			for i := range lists {
				lists[i].Items()[i%4]++
			}
		}
	})
	b.Run("slice", func(b *testing.B) {
		for range b.N {
			for i := range plain {
				plain[i][i%4]++
			}
		}
	})
}
