package physics

import "github.com/mullion/mullion/engine/physics/internal/solver"

const (
	// A block is a run of entities whose data fit in the processor's cache together.
	blockEntities, maxBlocks = 1024, 256
	// Contacts are regrouped every regroupPeriod steps, if there are at least manyContacts.
	regroupPeriod, manyContacts = 4, 8192
)

// regroup swaps contacts between their entities until they are in the order of their bodies' blocks. They get
// shuffled as they come and go, and in a large world each would then miss the cache. Only those that are out of place
// move, which keeps snapshots small. The order is part of the world, so nothing but the world may decide it.
func (k *contacts) regroup() {
	if k.awake.Len() < manyContacts || k.space.state.Steps%regroupPeriod != 0 {
		return
	}
	k.fetch()
	k.blocks = solver.Resize(k.blocks, len(k.rows))
	rows, blocks := k.rows, k.blocks[:len(k.rows)]
	var sizes, next [maxBlocks]int32
	for i := range rows {
		blocks[i] = uint8(rows[i].B.Index() / blockEntities % maxBlocks)
		sizes[blocks[i]]++
	}
	for block := 1; block < maxBlocks; block++ {
		next[block] = next[block-1] + sizes[block-1]
	}
	end := int32(0)
	for block, size := range sizes {
		end += size
		for i := next[block]; i < end; {
			home := blocks[i]
			if int(home) == block {
				i++
				continue
			}
			j := next[home]
			for blocks[j] == home {
				j++
			}
			rows[i], rows[j], blocks[i], blocks[j], next[home] = rows[j], rows[i], blocks[j], home, j+1
		}
	}
}
