package tiled

import (
	"image"
	"image/color"
	"math"
)

func (f *file) readMap(n *node) {
	m := f.m
	if n.get("orientation") == "" {
		f.fail(n, "this is not a Tiled map: it has no orientation")
	}
	m.Orientation = Orientation(f.choice(n, "orientation", "orthogonal", "isometric", "staggered", "hexagonal"))
	m.CellSize = image.Pt(f.whole(n, "tilewidth", 1, maxTilePixels), f.whole(n, "tileheight", 1, maxTilePixels))
	m.Rows = f.whole(n, "height", 0, maxNumber)
	stated := image.Rect(0, 0, f.whole(n, "width", 0, maxNumber), m.Rows)
	f.checkReach(n, stated)
	switch m.Orientation {
	case Orthogonal:
		order := f.choice(n, "renderorder", "right-down", "right-up", "left-down", "left-up")
		m.DrawsUpward, m.DrawsToLeft = order&1 != 0, order&2 != 0
	case Hexagonal:
		m.Side = f.whole(n, "hexsidelength", 0, maxTilePixels)
		fallthrough
	case Staggered:
		m.StaggersX, m.StaggersEven = f.choice(n, "staggeraxis", "y", "x") == 1, f.choice(n, "staggerindex", "odd", "even") == 1
	case Isometric:
	}
	m.Class, m.Properties, m.Infinite = n.get("class"), f.readProperties(n), f.flag(n, "infinite", false)
	m.Background = f.color(n, "backgroundcolor", color.NRGBA{})
	m.ParallaxOrigin = f.point(n, "parallaxoriginx", "parallaxoriginy", Point{})

	f.readTilesets(n)
	f.readLayers(n, &Layer{Visible: true, Parallax: Point{1, 1}, Tint: [4]float64{1, 1, 1, 1}}, -1)
	if !m.Infinite {
		m.Cells = stated
	} else if m.Cells.Empty() {
		m.Cells = image.Rect(0, 0, 1, 1)
	}
}

// checkReach refuses cells that lie too far out for their pixels to be counted in 32 bits.
func (f *file) checkReach(n *node, cells image.Rectangle) {
	furthest := int64(max(cells.Max.X, cells.Max.Y, -cells.Min.X, -cells.Min.Y))
	if furthest*int64(max(f.m.CellSize.X, f.m.CellSize.Y, f.m.Side)) > maxNumber {
		f.fail(n, "the %s reaches %d cells from the origin, over the limit of %d pixels", n.name, furthest, maxNumber)
	}
}

func (f *file) readLayers(n *node, group *Layer, groupIndex int) {
	for _, child := range n.children {
		if f.err != nil {
			return
		}
		switch child.name {
		case "layer":
			f.readCells(child, f.addLayer(child, TileLayer, group, groupIndex))
		case "objectgroup":
			l := f.addLayer(child, ObjectLayer, group, groupIndex)
			l.SortsByY, l.Color = child.get("draworder") != "index", f.color(child, "color", color.NRGBA{})
			for object := range child.all("object") {
				l.Objects = append(l.Objects, f.readObject(object))
			}
		case "imagelayer":
			l := f.addLayer(child, ImageLayer, group, groupIndex)
			l.Picture, l.RepeatX, l.RepeatY = f.readPicture(child), f.flag(child, "repeatx", false), f.flag(child, "repeaty", false)
		case "group":
			l := f.addLayer(child, GroupLayer, group, groupIndex)
			f.readLayers(child, l, len(f.m.Layers)-1)
		}
	}
}

func (f *file) addLayer(n *node, kind LayerKind, group *Layer, groupIndex int) *Layer {
	var offset Point
	if kind == ImageLayer { // before Tiled 0.15, its x and y did the offset's work
		offset = f.point(n, "x", "y", Point{})
	}
	l := &Layer{
		Kind: kind, Name: n.get("name"), Class: n.get("class"), Properties: f.readProperties(n), Group: groupIndex,
		Visible:  f.flag(n, "visible", true) && group.Visible,
		Offset:   f.point(n, "offsetx", "offsety", offset).Add(group.Offset),
		Parallax: f.point(n, "parallaxx", "parallaxy", Point{1, 1}).Times(group.Parallax),
		Adds:     n.get("mode") == "add" || group.Adds,
	}
	if max(math.Abs(l.Offset.X), math.Abs(l.Offset.Y), math.Abs(l.Parallax.X), math.Abs(l.Parallax.Y)) > maxNumber {
		f.fail(n, "with its groups, the layer's offset or parallax is over the limit of %d", maxNumber)
	}
	tint := f.color(n, "tintcolor", color.NRGBA{255, 255, 255, 255})
	for i, level := range [4]uint8{tint.R, tint.G, tint.B, tint.A} {
		l.Tint[i] = group.Tint[i] * float64(level) / 255
	}
	l.Tint[3] *= f.opacity(n, 1)
	f.m.Layers = append(f.m.Layers, l)
	return l
}

func (f *file) opacity(n *node, fallback float64) float64 {
	return min(max(f.number(n, "opacity", fallback), 0), 1)
}
