package mapview

import (
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"sort"
	"testing/fstest"

	"github.com/mullion/mullion/engine/asset"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/tilemap/internal/tiled"
)

const (
	// maxTexels bounds a map's pictures together, and again the tiles that are cut from them.
	maxTexels = 1 << 27
	// leastRepeatTexels is the side up to which a small repeated picture is repeated in its texture, to save quads.
	leastRepeatTexels = 256
	maxMarkTexels     = 256
)

// art holds the pictures of a map.
type art struct {
	pages []*gfx.Texture
	// tiles follows [tiled.Map.Tiles].
	tiles  []tileArt
	images map[*tiled.Layer]*piece
}

type tileArt struct {
	still  *piece
	frames []animationFrame
}

type animationFrame struct {
	*piece
	// end is in milliseconds from the start of the animation.
	end int64
}

func (t *tileArt) at(milliseconds int64) *piece {
	if len(t.frames) == 0 {
		return t.still
	}
	length := t.frames[len(t.frames)-1].end
	if length == 0 {
		return t.frames[0].piece
	}
	milliseconds %= length
	return t.frames[sort.Search(len(t.frames), func(i int) bool { return t.frames[i].end > milliseconds })].piece
}

type loader struct {
	files   fs.FS
	decoded map[pictureKey]*image.RGBA
	texels  int64
	packer
}

type pictureKey struct {
	name        string
	transparent color.NRGBA
	embedded    *tiled.Picture
}

func loadArt(m *tiled.Map, files fs.FS) (*art, error) {
	l := &loader{files: files, decoded: map[pictureKey]*image.RGBA{}}
	pictures := map[*tiled.Picture]*image.RGBA{}
	for _, p := range m.Pictures() {
		var err error
		pictures[p], err = l.decode(p)
		if err != nil {
			return nil, err
		}
	}
	a := &art{tiles: make([]tileArt, len(m.Tiles)), images: map[*tiled.Layer]*piece{}}
	mark := missingMark(image.Pt(min(m.CellSize.X, maxMarkTexels), min(m.CellSize.Y, maxMarkTexels)))
	missing := l.add(mark, mark.Rect, mark.Rect.Size())
	for i, tile := range m.Tiles[1:] {
		picture := pictures[tile.Picture]
		a.tiles[i+1].still = missing
		if part := partOf(tile, picture); !part.Empty() {
			a.tiles[i+1].still = l.add(picture, part, part.Size())
		}
	}
	for i, tile := range m.Tiles[1:] {
		var end int64
		for _, frame := range tile.Frames {
			if frame.Tile.Index != 0 { // a tile that is only a frame does not play its own animation
				end += int64(frame.Milliseconds)
				a.tiles[i+1].frames = append(a.tiles[i+1].frames, animationFrame{a.tiles[frame.Tile.Index].still, end})
			}
		}
	}
	for _, layer := range m.Layers {
		if picture := pictures[layer.Picture]; picture != nil {
			size := picture.Rect.Size()
			a.images[layer] = l.add(picture, picture.Rect, image.Pt(repeated(size.X, layer.RepeatX), repeated(size.Y, layer.RepeatY)))
			a.images[layer].wrapsX, a.images[layer].wrapsY = layer.RepeatX, layer.RepeatY
		}
	}
	if l.packer.texels > maxTexels {
		return nil, fmt.Errorf("%s: the tiles and images that it shows are over the limit of %d pixels together", m.Name, maxTexels)
	}
	a.pages = l.pack()
	return a, nil
}

func repeated(side int, repeats bool) int {
	if repeats {
		return side * max(leastRepeatTexels/side, 1)
	}
	return side
}

func (l *loader) decode(p *tiled.Picture) (*image.RGBA, error) {
	files, key := l.files, pictureKey{transparent: p.Transparent}
	if p.Name == "" {
		key.name, key.embedded = "an embedded picture", p
		files = fstest.MapFS{key.name: {Data: p.Content}}
	} else {
		name, err := p.Find(files)
		if err != nil {
			return nil, err
		}
		key.name = name
	}
	if known := l.decoded[key]; known != nil {
		return known, nil
	}
	picture, err := asset.Decode(files, key.name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.NamedBy, err)
	}
	l.texels += int64(len(picture.Pix) / 4)
	if l.texels > maxTexels {
		return nil, fmt.Errorf("%s: with %s, the map's pictures are over the limit of %d pixels together", p.NamedBy, key.name, maxTexels)
	}
	if key := p.Transparent; key.A != 0 {
		for i := 0; i < len(picture.Pix); i += 4 {
			if texel := (*[4]byte)(picture.Pix[i:]); *texel == [4]byte{key.R, key.G, key.B, 255} {
				*texel = [4]byte{}
			}
		}
	}
	l.decoded[key] = picture
	return picture, nil
}

// partOf returns where a tile lies in its picture, or nothing if the picture lacks it. As in Tiled, a sheet's columns
// come from the picture itself, and not from what the tileset says of it.
func partOf(tile *tiled.Tile, picture *image.RGBA) image.Rectangle {
	set := tile.Set
	switch {
	case picture == nil:
		return image.Rectangle{}
	case set.Sheet == nil && tile.Part.Empty():
		return picture.Rect
	case set.Sheet == nil:
		return tile.Part.Intersect(picture.Rect)
	}
	step := set.TileSize.Add(image.Pt(set.Spacing, set.Spacing))
	columns, rows := (picture.Rect.Dx()-set.Margin+set.Spacing)/step.X, (picture.Rect.Dy()-set.Margin+set.Spacing)/step.Y
	if columns <= 0 || tile.ID/columns >= rows {
		return image.Rectangle{}
	}
	return image.Rectangle{Max: set.TileSize}.Add(image.Pt(set.Margin+tile.ID%columns*step.X, set.Margin+tile.ID/columns*step.Y))
}

// missingMark is a red cross in a frame, which stands for a tile that its tileset lacks.
func missingMark(size image.Point) *image.RGBA {
	mark := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			diagonal := x * size.Y / size.X
			if x == 0 || y == 0 || x == size.X-1 || y == size.Y-1 || y == diagonal || y == size.Y-1-diagonal {
				mark.SetRGBA(x, y, color.RGBA{R: 255, A: 255})
			} else {
				mark.SetRGBA(x, y, color.RGBA{A: 128})
			}
		}
	}
	return mark
}
