package mapview

import (
	"math"

	"github.com/mullion/mullion/engine/tilemap/internal/tiled"
)

// A tileLayer keeps its cells by where they stand on the screen. Rows of that are the drawing order in every orientation.
type tileLayer struct {
	cells index
	// looks holds each tile with each set of flips that it has here, and reach is the box round them all.
	looks          []look
	reach          box
	upward, toLeft bool
}

// A look is a tile as it is drawn.
type look struct {
	art  *tileArt
	quad quad
}

func newTileLayer(m *tiled.Map, l *tiled.Layer, art *art) *tileLayer {
	t := &tileLayer{upward: m.DrawsUpward, toLeft: m.DrawsToLeft}
	rows, looks := map[int32][]entry{}, map[tiled.Cell]uint32{}
	for at, cell := range l.All() {
		i, known := looks[cell]
		if !known {
			tile := &art.tiles[cell.Index()]
			picture := tile.at(0).size()
			corners := box{most: picture}.corners(m.PlaceCell(cell, tile.still.size(), picture))
			for _, corner := range corners {
				t.reach = t.reach.with(corner)
			}
			i = uint32(len(t.looks))
			looks[cell], t.looks = i, append(t.looks, look{tile, quadOf(corners)})
		}
		foot := m.Foot(at) // on a half pixel, if an isometric cell's size is odd
		y := whole(math.Ceil(foot.Y))
		rows[y] = append(rows[y], entry{whole(math.Ceil(foot.X)), i})
	}
	t.cells = indexOf(rows)
	return t
}

func (t *tileLayer) draw(f *frame) {
	least, most := f.visible.least.Sub(t.reach.most), f.visible.most.Sub(t.reach.least)
	rows := t.cells.between(least.Y, most.Y)
	for i := range rows {
		if t.upward {
			i = len(rows) - 1 - i
		}
		cells := rows[i].between(least.X, most.X)
		for j := range cells {
			if t.toLeft {
				j = len(cells) - 1 - j
			}
			look := &t.looks[cells[j].value]
			f.stamp(look.art.at(f.milliseconds), &look.quad, float32(cells[j].x), float32(rows[i].y), f.tint)
		}
	}
}

// maxCopies bounds the copies of a repeated picture on each axis, when the camera is very far away.
const maxCopies = 512

type imageLayer struct {
	*tiled.Layer
	picture *piece
}

func (l *imageLayer) draw(f *frame) {
	size := l.picture.size()
	q := quadOf(size.Corners())
	left, across := copies(f.visible.least.X/size.X, f.visible.most.X/size.X, l.RepeatX)
	top, down := copies(f.visible.least.Y/size.Y, f.visible.most.Y/size.Y, l.RepeatY)
	for y := range down {
		for x := range across {
			f.stamp(l.picture, &q, float32((left+float64(x))*size.X), float32((top+float64(y))*size.Y), f.tint)
		}
	}
}

// copies returns which copies of a picture lie between two places, all measured in pictures.
func copies(from, to float64, repeats bool) (first float64, count int) {
	if !repeats {
		from, to = max(from, 0), min(to, 1)
	}
	first = math.Floor(max(from, (from+to-maxCopies)/2))
	return first, int(min(max(math.Ceil(to)-first, 0), maxCopies))
}
