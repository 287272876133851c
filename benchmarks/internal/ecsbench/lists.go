package ecsbench

import (
	"unsafe"

	"github.com/mullion/mullion/benchmarks/internal/measure"
	"github.com/mullion/mullion/ecs"
)

type (
	card struct{ Rank, Suit uint16 }
	hand struct{ Cards ecs.List[card, [32]card] }
)

// saveRestoreLists has n lists, of every length in turn. Each run empties one
// between the save and the restore.
func saveRestoreLists(n int) measure.Work {
	w := ecs.NewWorld()
	hands, dealt := ecs.NewAccessor[hand](w), 0
	var last ecs.Entity
	for i := range n {
		var h hand
		for rank := range 1 + i%h.Cards.Cap() {
			h.Cards.Append(card{Rank: uint16(rank)})
		}
		last, dealt = w.Spawn(), dealt+h.Cards.Len()
		hands.Add(last, h)
	}
	var state ecs.State
	return measure.Work{
		Run: func() {
			w.Save(&state)
			hands.Get(last).Cards.Clear()
			w.Restore(&state)
		},
		Check: func(int) error {
			held := 0
			for _, h := range ecs.NewQuery[hand](w).All() {
				held += h.Cards.Len()
			}
			return expect("the number of cards restored", held, dealt)
		},
	}
}

func plainCopyLists(n int) measure.Work {
	// What the world holds for each entity: a hand, a handle and a record.
	return plainCopyBytesTwice(n * (int(unsafe.Sizeof(hand{})) + 8 + 12))
}
