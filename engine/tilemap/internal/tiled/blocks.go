package tiled

import (
	"cmp"
	"image"
	"iter"
	"maps"
	"slices"
)

// Cell is an index into [Map.Tiles] under four flags, which lie where Tiled keeps them. Zero is empty.
type Cell uint32

// The flags of a cell. On a hexagonal map, FlipDiagonal is a turn of 60 degrees.
const (
	FlipX Cell = 1 << (31 - iota)
	FlipY
	FlipDiagonal
	Turn120

	flags = FlipX | FlipY | FlipDiagonal | Turn120
)

// Index returns the cell without its flags.
func (c Cell) Index() int { return int(c &^ flags) }

// Sixths returns the turn of a hexagonal map's cell, in sixths of a circle.
func (c Cell) Sixths() uint8 { return uint8(c/FlipDiagonal&1 + 2*(c/Turn120&1)) }

// Tile returns a cell's tile, or nil.
func (m *Map) Tile(c Cell) *Tile { return m.Tiles[c.Index()] }

// BlockSide is the side of the squares that cells are kept in. Tiled's are the same, and it sizes infinite maps by them.
const BlockSide = 1 << blockBits

const blockBits = 4

type block [BlockSide][BlockSide]Cell

// Blocks holds a layer's cells. Empty stretches take no memory.
type Blocks struct{ blocks map[blockKey]*block }

type blockKey struct{ x, y int32 }

func keyOf(x, y int) blockKey { return blockKey{int32(x >> blockBits), int32(y >> blockBits)} }

// At returns a cell, which is empty outside the layer.
func (b *Blocks) At(x, y int) Cell {
	if found := b.blocks[keyOf(x, y)]; found != nil && max(x, y) <= maxNumber && min(x, y) >= -maxNumber {
		return found[y&(BlockSide-1)][x&(BlockSide-1)]
	}
	return 0
}

// All yields the cells that are not empty, row by row from the top left.
func (b *Blocks) All() iter.Seq2[image.Point, Cell] {
	return func(yield func(image.Point, Cell) bool) {
		keys := slices.SortedFunc(maps.Keys(b.blocks), func(p, q blockKey) int {
			return cmp.Or(cmp.Compare(p.y, q.y), cmp.Compare(p.x, q.x))
		})
		for len(keys) > 0 {
			beside := 1
			for beside < len(keys) && keys[beside].y == keys[0].y {
				beside++
			}
			for y := range BlockSide {
				for _, key := range keys[:beside] {
					for x, cell := range &b.blocks[key][y] {
						if cell != 0 && !yield(image.Pt(int(key.x)*BlockSide+x, int(key.y)*BlockSide+y), cell) {
							return
						}
					}
				}
			}
			keys = keys[beside:]
		}
	}
}
