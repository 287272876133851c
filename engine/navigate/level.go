package navigate

import (
	"bytes"
	"cmp"
	"hash/crc32"
	"image"
	"slices"
	"unsafe"

	"github.com/mullion/mullion/ecs"
)

// A toll is a cell's cost less 1, or solid. So the worst of several cells is their highest toll.
const solid = 255

func (c Cell) toll() uint8 {
	if c.Solid {
		return solid
	}
	return max(c.Cost, 1) - 1
}

// A terrain is the level with one set of obstacles on it.
type terrain struct {
	obstacles []Obstacle
	tolls     []uint8
	opaque    []bool
	// version keys the caches: equal versions have equal tolls. It depends on history, and reaches no answer.
	version uint64
	// digest depends on the tolls alone, so a Path may hold it.
	digest uint32
}

// A level is an unnamed resource: the fixed cells, and caches of what follows from them and the obstacles.
type level struct {
	frame
	obstacles *ecs.Query[Obstacle]
	bare      terrain
	// Two terrains are kept, since each frame's rollback crosses a change of obstacles until it is confirmed.
	now, before terrain
	versions    uint64
	graphs      cache[graph]
	flows       cache[flow]

	// The rest is scratch.
	searcher   searcher
	field      field
	turns      []point
	goals      []int32
	trial      terrain
	trialGraph graph
	seen       []bool
}

func (l *level) build(w *ecs.World, f frame, cell func(image.Point) Cell, flows int) {
	l.frame, l.obstacles = f, ecs.NewQuery[Obstacle](w)
	l.graphs.limit, l.flows.limit = keptGraphs, cmp.Or(flows, defaultFlows)
	l.bare = terrain{tolls: slices.Repeat([]uint8{solid}, f.count()), opaque: slices.Repeat([]bool{true}, f.count())}
	for y := f.cells.Min.Y; y < f.cells.Max.Y; y++ {
		for x := f.cells.Min.X; x < f.cells.Max.X; x++ {
			var c Cell
			if cell != nil {
				c = cell(image.Pt(x, y))
			}
			i := f.indexOf(image.Pt(x, y))
			l.bare.tolls[i], l.bare.opaque[i] = c.toll(), c.Opaque
		}
	}
	l.lay(&l.now)
}

// terrain returns the one for the obstacles that the world has now.
func (l *level) terrain() *terrain {
	if l.matches(&l.now) {
		return &l.now
	}
	l.now, l.before = l.before, l.now
	if l.now.tolls == nil || !l.matches(&l.now) {
		l.lay(&l.now)
	}
	return &l.now
}

// matches compares bytes, since every question starts here. Padding that differs only costs a needless lay.
func (l *level) matches(t *terrain) bool {
	rest := t.obstacles
	for c := range l.obstacles.Chunks() {
		if len(c.A) > len(rest) || !bytes.Equal(bytesOf(c.A), bytesOf(rest[:len(c.A)])) {
			return false
		}
		rest = rest[len(c.A):]
	}
	return len(rest) == 0
}

func bytesOf(obstacles []Obstacle) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(obstacles))), len(obstacles)*int(unsafe.Sizeof(Obstacle{})))
}

func (l *level) lay(t *terrain) {
	t.copyCells(&l.bare)
	t.obstacles = t.obstacles[:0]
	for c := range l.obstacles.Chunks() {
		t.obstacles = append(t.obstacles, c.A...)
	}
	for _, o := range t.obstacles {
		t.cover(&l.frame, o)
	}
	if bytes.Equal(t.tolls, l.before.tolls) {
		t.version, t.digest = l.before.version, l.before.digest
		return
	}
	l.versions++
	t.version, t.digest = l.versions, crc32.ChecksumIEEE(t.tolls)
}

func (t *terrain) copyCells(from *terrain) {
	t.tolls, t.opaque = append(t.tolls[:0], from.tolls...), append(t.opaque[:0], from.opaque...)
}

func (t *terrain) cover(f *frame, o Obstacle) {
	area, toll := o.Cells.Intersect(f.cells), o.toll()
	for y := area.Min.Y; y < area.Max.Y; y++ {
		first := f.indexOf(image.Pt(area.Min.X, y))
		for i := first; i < first+area.Dx(); i++ {
			t.tolls[i], t.opaque[i] = max(t.tolls[i], toll), t.opaque[i] || o.Opaque
		}
	}
}

func (l *level) graph(t *terrain, span point) *graph {
	g, found := l.graphs.get(func(g *graph) bool { return g.version == t.version && g.span == span })
	if !found {
		g.build(&l.frame, t, span)
	}
	return g
}

// A cache holds up to limit items, the latest used first.
type cache[T any] struct {
	items []*T
	limit int
}

// get returns the item that is wanted, or else one to fill: a new one, or the longest unused.
func (c *cache[T]) get(wanted func(*T) bool) (item *T, found bool) {
	i := slices.IndexFunc(c.items, wanted)
	found = i >= 0
	if !found {
		if len(c.items) < c.limit {
			c.items = append(c.items, new(T))
		}
		i = len(c.items) - 1
	}
	item = c.items[i]
	copy(c.items[1:], c.items[:i])
	c.items[0] = item
	return item, found
}
