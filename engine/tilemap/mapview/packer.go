package mapview

import (
	"cmp"
	"image"
	"slices"

	"github.com/mullion/mullion/engine/gfx"
)

// pageTexels is the side of the textures that pieces share. A larger piece has one to itself.
const pageTexels = 2048

// A piece is a tile or an image in a texture. Its outermost texels are repeated in a border round it, so that a pixel
// on its edge reads no neighbour, at any scale and under either filter.
type piece struct {
	page   *gfx.Texture
	source gfx.Rect
	// wrapsX and wrapsY take the border from the opposite edge, for a picture that repeats.
	wrapsX, wrapsY bool
}

func (p *piece) size() point { return point{X: float64(p.source.W), Y: float64(p.source.H)} }

// A packer gathers pieces, and lays them on shelves in as few textures as it can.
type packer struct {
	cuts   []cut
	texels int64
}

type cut struct {
	*piece
	from *image.RGBA
	part image.Rectangle
	// area is the piece with its border, in its page.
	area image.Rectangle
}

// add returns a piece that pack will fill with a part of a picture, repeated up to the given size.
func (p *packer) add(from *image.RGBA, part image.Rectangle, size image.Point) *piece {
	c := cut{&piece{}, from, part, image.Rect(0, 0, size.X+2, size.Y+2)}
	p.cuts, p.texels = append(p.cuts, c), p.texels+int64(c.area.Dx()*c.area.Dy())
	return c.piece
}

func (p *packer) pack() (pages []*gfx.Texture) {
	slices.SortStableFunc(p.cuts, func(a, b cut) int { return cmp.Compare(b.area.Dy(), a.area.Dy()) })
	for cuts := p.cuts; len(cuts) > 0; {
		count, used := shelve(cuts)
		texels := image.NewRGBA(used)
		page := gfx.NewTexture(texels)
		for _, c := range cuts[:count] {
			c.copyTo(texels)
			inner := c.area.Inset(1)
			c.page, c.source = page, gfx.Rect{X: float32(inner.Min.X), Y: float32(inner.Min.Y), W: float32(inner.Dx()), H: float32(inner.Dy())}
		}
		pages, cuts = append(pages, page), cuts[count:]
	}
	return pages
}

// shelve places as many of the first cuts as fit one page, and at least one.
func shelve(cuts []cut) (count int, used image.Rectangle) {
	var at image.Point
	for i := range cuts {
		size := cuts[i].area.Size()
		if at.X+size.X > pageTexels {
			at = image.Pt(0, used.Max.Y)
		}
		area := cuts[i].area.Add(at)
		if grown := used.Union(area); i > 0 && max(grown.Max.X, grown.Max.Y) > pageTexels {
			return i, used
		}
		cuts[i].area, used = area, used.Union(area)
		at.X += size.X
	}
	return len(cuts), used
}

func (c cut) copyTo(page *image.RGBA) {
	inner := c.area.Inset(1)
	rowBytes := 4 * c.part.Dx()
	for y := -1; y <= inner.Dy(); y++ {
		from := min(max(y, 0), c.part.Dy()-1)
		if c.wrapsY {
			from = (y + c.part.Dy()) % c.part.Dy()
		}
		source := c.from.Pix[c.from.PixOffset(c.part.Min.X, c.part.Min.Y+from):][:rowBytes]
		row := page.Pix[page.PixOffset(c.area.Min.X, inner.Min.Y+y):][:4*c.area.Dx()]
		for x := 4; x < len(row)-4; x += rowBytes {
			copy(row[x:], source)
		}
		left, right := source[:4], source[rowBytes-4:]
		if c.wrapsX {
			left, right = right, left
		}
		copy(row, left)
		copy(row[len(row)-4:], right)
	}
}
