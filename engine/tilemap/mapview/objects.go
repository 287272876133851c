package mapview

import (
	"cmp"
	"math"
	"slices"

	"github.com/mullion/mullion/engine/tilemap/internal/tiled"
)

// leastBandBits gives the height of the bands that the smallest objects are indexed in: 64 pixels.
const leastBandBits = 6

type objectLayer struct {
	m *tiled.Map
	*tiled.Layer
	// objects is in drawing order.
	objects []object
	// bySize has an index for each power of two, so that one large object does not widen the search for all the others.
	bySize []sizeIndex
	found  []uint32
}

type object struct {
	*tiled.Object
	look
	bounds box
}

// A sizeIndex holds the top left corners of objects that are at most size across, in rows that are that high.
type sizeIndex struct {
	size float64
	index
}

func newObjectLayer(m *tiled.Map, l *tiled.Layer, art *art) *objectLayer {
	layer := &objectLayer{m: m, Layer: l}
	ordered := slices.DeleteFunc(slices.Clone(l.Objects), func(o *tiled.Object) bool { return !o.Visible })
	if l.SortsByY {
		slices.SortStableFunc(ordered, func(a, b *tiled.Object) int { return cmp.Compare(a.Position.Y, b.Position.Y) })
	}
	sizes := map[int]map[int32][]entry{}
	for i, source := range ordered {
		o := newObject(m, source, art)
		layer.objects = append(layer.objects, o)
		extent := o.bounds.most.Sub(o.bounds.least)
		_, bits := math.Frexp(max(extent.X, extent.Y))
		bits = max(bits, leastBandBits)
		if sizes[bits] == nil {
			sizes[bits] = map[int32][]entry{}
		}
		y := whole(math.Ldexp(o.bounds.least.Y, -bits))
		sizes[bits][y] = append(sizes[bits][y], entry{whole(o.bounds.least.X), uint32(i)})
	}
	for bits, rows := range sizes {
		layer.bySize = append(layer.bySize, sizeIndex{math.Ldexp(1, bits), indexOf(rows)})
	}
	return layer
}

func newObject(m *tiled.Map, o *tiled.Object, art *art) object {
	if o.Cell != 0 {
		tile := &art.tiles[o.Cell.Index()]
		picture := tile.at(0).size()
		corners := box{most: picture}.corners(m.PlaceTile(o, tile.still.size(), picture))
		return object{o, look{tile, quadOf(corners)}, boxOf(corners[:])}
	}
	local := box{}.with(o.Size).with(o.Least).with(o.Most)
	return object{Object: o, bounds: local.under(m.PlaceBox(o, o.Size)).grown(markReach)}
}

func (l *objectLayer) draw(f *frame) {
	least, most := f.visible.least, f.visible.most
	l.found = l.found[:0]
	for _, s := range l.bySize {
		for _, row := range s.between(math.Floor(least.Y/s.size)-1, most.Y/s.size) {
			for _, e := range row.between(least.X-s.size-1, most.X) {
				if b := &l.objects[e.value].bounds; b.most.X >= least.X && b.most.Y >= least.Y && b.least.Y <= most.Y {
					l.found = append(l.found, e.value)
				}
			}
		}
	}
	slices.Sort(l.found)
	for _, i := range l.found {
		switch o := &l.objects[i]; {
		case o.art != nil:
			f.stamp(o.art.at(f.milliseconds), &o.quad, 0, 0, f.tint.Fade(float32(o.Opacity)))
		case o.Shape == tiled.Label:
			drawText(f, o.Object, l.m.Projection().Apply(o.Position))
		case f.outlines:
			drawOutline(f, l.m, o.Object, l.Color)
		}
	}
}
