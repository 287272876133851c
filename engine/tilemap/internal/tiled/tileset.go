package tiled

import (
	"cmp"
	"image"
	"image/color"
	"slices"
	"sort"
)

type numberedTileset struct {
	first int
	*Tileset
}

// readTilesets reads those that a map or a template holds or names.
func (f *file) readTilesets(n *node) {
	for child := range n.all("tileset") {
		first := f.whole(child, "firstgid", 1, maxNumber)
		if source := child.get("source"); source != "" {
			f.tilesets = append(f.tilesets, numberedTileset{first, f.openTileset(f.follow(child, source))})
		} else {
			f.tilesets = append(f.tilesets, numberedTileset{first, f.readTileset(child)})
		}
	}
	slices.SortStableFunc(f.tilesets, func(a, b numberedTileset) int { return cmp.Compare(a.first, b.first) })
}

// openTileset returns nil after an error.
func (r *reader) openTileset(name string) *Tileset {
	if r.err == nil && r.tilesets[name] == nil {
		f, root := r.open(name, "tileset")
		if root == nil {
			return nil
		}
		if root.get("source") != "" {
			f.fail(root, "a tileset's file cannot refer to another tileset")
		} else if root.get("tilewidth") == "" {
			f.fail(root, "this is not a Tiled tileset: it has no tilewidth")
		}
		r.tilesets[name] = f.readTileset(root)
	}
	return r.tilesets[name]
}

func (f *file) readTileset(n *node) *Tileset {
	set := &Tileset{
		Name: n.get("name"), Sheet: f.readPicture(n), tiles: map[int]*Tile{},
		Margin: f.whole(n, "margin", 0, maxTilePixels), Spacing: f.whole(n, "spacing", 0, maxTilePixels),
		Anchor:      f.readAnchor(n),
		FillsCell:   f.choice(n, "tilerendersize", "tile", "grid") == 1,
		KeepsAspect: f.choice(n, "fillmode", "stretch", "preserve-aspect-fit") == 1,
	}
	least := 0
	if set.Sheet != nil {
		least = 1
	}
	set.TileSize = image.Pt(f.whole(n, "tilewidth", least, maxTilePixels), f.whole(n, "tileheight", least, maxTilePixels))
	if offset := n.child("tileoffset"); offset != nil {
		set.Offset = image.Pt(f.whole(offset, "x", -maxTilePixels, maxTilePixels), f.whole(offset, "y", -maxTilePixels, maxTilePixels))
	}
	if grid := n.child("grid"); grid != nil && grid.get("orientation") == "isometric" {
		size := image.Pt(f.whole(grid, "width", 1, maxTilePixels), f.whole(grid, "height", 1, maxTilePixels))
		set.ShapeGrid = Grid{Orientation: Isometric, CellSize: size, Rows: 1}
	}
	for child := range n.all("tile") {
		f.readTile(child, set)
	}
	return set
}

func (f *file) readAnchor(n *node) Point {
	place := f.choice(n, "objectalignment", "unspecified",
		"topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright") - 1
	switch {
	case place >= 0:
		return Point{float64(place % 3), float64(place / 3)}.Times(Point{0.5, 0.5})
	case f.m.Orientation == Isometric:
		return Point{0.5, 1}
	}
	return Point{0, 1}
}

// tile returns a tile whether or not the files say anything of it. Only the picture knows how many a sheet has.
func (s *Tileset) tile(id int) *Tile {
	if s.tiles[id] == nil {
		s.tiles[id] = &Tile{Set: s, ID: id, Picture: s.Sheet}
	}
	return s.tiles[id]
}

// readTile adds to a tile, which old JSON describes in two places.
func (f *file) readTile(n *node, set *Tileset) {
	tile := set.tile(f.whole(n, "id", 0, maxNumber))
	tile.Class = cmp.Or(n.get("type"), n.get("class"), tile.Class)
	if properties := f.readProperties(n); properties != nil {
		tile.Properties = properties
	}
	if picture := f.readPicture(n); picture != nil && set.Sheet == nil {
		tile.Picture = picture
		corner := image.Pt(f.whole(n, "x", 0, maxTilePixels), f.whole(n, "y", 0, maxTilePixels))
		size := image.Pt(f.whole(n, "width", 0, maxTilePixels), f.whole(n, "height", 0, maxTilePixels))
		if corner != (image.Point{}) || size != (image.Point{}) {
			tile.Part = image.Rectangle{Max: image.Pt(cmp.Or(size.X, picture.Size.X), cmp.Or(size.Y, picture.Size.Y))}.Add(corner)
		}
	}
	for frame := range n.child("animation").all("frame") {
		tile.Frames = append(tile.Frames, Frame{set.tile(f.whole(frame, "tileid", 0, maxNumber)), f.whole(frame, "duration", 0, maxNumber)})
	}
	for object := range n.child("objectgroup").all("object") {
		if shape := f.readShape(object); shape != nil {
			tile.Shapes = append(tile.Shapes, shape)
		}
	}
}

// readShape returns a collision shape, or nil for a picture. A template that brings a picture brings a tileset,
// whose shapes could name that template again, so those may not go on to other templates.
func (f *file) readShape(n *node) *Object {
	if n.get("gid") != "" {
		return nil
	}
	if f.inShape && n.get("template") != "" {
		f.fail(n, "a collision shape's template leads to another, or refers to itself")
		return nil
	}
	outer := f.inShape
	f.inShape = true
	shape := f.readObject(n)
	f.inShape = outer
	if shape.Cell != 0 {
		return nil
	}
	return shape
}

// readPicture returns the picture of a tileset, a tile or an image layer, or nil.
func (f *file) readPicture(owner *node) *Picture {
	n := owner.child("image")
	if n == nil {
		return nil
	}
	p := &Picture{NamedBy: f.name, Transparent: f.color(n, "trans", color.NRGBA{})}
	p.Size = image.Pt(f.whole(n, "width", -1, maxNumber), f.whole(n, "height", -1, maxNumber))
	if source := n.get("source"); source != "" {
		p.Name = f.join(n, source)
		return p
	}
	data := n.child("data")
	if data == nil {
		return nil
	}
	content, err := decodeBase64(data.text)
	if err != nil {
		f.fail(n, "the embedded picture is damaged: %w", err)
	}
	p.Content = content
	return p
}

// cell turns one of this file's global IDs into a cell of the map.
func (f *file) cell(n *node, gid uint32) Cell {
	id := Cell(gid).Index()
	if id == 0 || f.err != nil {
		return 0
	}
	after := sort.Search(len(f.tilesets), func(i int) bool { return f.tilesets[i].first > id })
	if after == 0 {
		f.fail(n, "tile %d is in no tileset", id)
		return 0
	}
	set := f.tilesets[after-1]
	tile := set.tile(id - set.first)
	if !tile.shown {
		tile.shown = true
		f.index(n, tile)
		for _, frame := range tile.Frames {
			f.index(n, frame.Tile)
		}
	}
	return Cell(tile.Index) | Cell(gid)&flags
}

func (f *file) index(n *node, tile *Tile) {
	if len(f.m.Tiles) > maxTiles {
		f.fail(n, "the map is over the limit of %d different tiles", maxTiles)
	}
	if tile.Index == 0 {
		tile.Index = uint32(len(f.m.Tiles))
		f.m.Tiles = append(f.m.Tiles, tile)
	}
}
