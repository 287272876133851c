package asset

import (
	"image"
	"image/draw"

	"github.com/mullion/mullion/engine/gfx"
)

const (
	// gutter is the texels round each sprite that repeat its edge. Filtering reads them in place of a neighbour, so
	// tiles meet without a seam. One is enough, since there are no mipmaps.
	gutter = 1
	// A page doubles from the first size to the largest, which phones can hold too.
	firstPageSide, largestPageSide = 128, 4096
	whiteSide                      = 3
)

// packer lays sprites on shelves, on as few textures as it can. A sprite stays where it is until clear.
type packer struct {
	filter gfx.Filter
	pages  []*page
	// textures outlast clear, which keeps a copied sprite safe to draw. The first used of them hold something.
	textures []*gfx.Texture
	used     int
}

type page struct {
	texture *gfx.Texture
	pixels  *image.RGBA
	shelves []image.Rectangle // the used part of each, from the top down
	// hasWhite says that the corner is white, so that shapes between sprites cost no draw call.
	hasWhite bool
}

// add returns a sprite, without Bounds, of a copy of an area of a picture.
func (p *packer) add(picture *image.RGBA, area image.Rectangle) gfx.Sprite {
	page, room := p.reserve(area.Size().Add(image.Pt(2*gutter, 2*gutter)))
	if area.Empty() {
		return gfx.Sprite{Texture: page.texture}
	}
	inner := room.Inset(gutter)
	page.send()
	for y := room.Min.Y; y < room.Max.Y; y++ {
		fromY := min(max(area.Min.Y+y-inner.Min.Y, area.Min.Y), area.Max.Y-1)
		from := picture.Pix[picture.PixOffset(area.Min.X, fromY):][:4*area.Dx()]
		to := page.pixels.Pix[page.pixels.PixOffset(room.Min.X, y):][:4*room.Dx()]
		copy(to, from[:4])
		copy(to[4:], from)
		copy(to[4+len(from):], from[len(from)-4:])
	}
	return gfx.Sprite{Texture: page.texture, Source: around(gfx.Point{}, inner)}
}

func (p *packer) reserve(size image.Point) (*page, image.Rectangle) {
	if max(size.X, size.Y) > largestPageSide-whiteSide {
		alone := p.newPage(size)
		return alone, alone.pixels.Rect
	}
	for _, page := range p.pages {
		if room, ok := page.reserve(size); ok {
			return page, room
		}
	}
	page := p.newPage(image.Pt(firstPageSide, firstPageSide))
	white, _ := page.reserve(image.Pt(whiteSide, whiteSide))
	draw.Draw(page.pixels, white, image.White, image.Point{}, draw.Src)
	page.hasWhite = true
	p.pages = append(p.pages, page)
	room, _ := page.reserve(size)
	return page, room
}

func (p *packer) newPage(size image.Point) *page {
	pixels := image.NewRGBA(image.Rectangle{Max: size})
	if p.used == len(p.textures) {
		p.textures = append(p.textures, gfx.NewTexture(pixels))
		p.textures[p.used].SetFilter(p.filter)
	}
	page := &page{texture: p.textures[p.used], pixels: pixels}
	page.texture.Replace(pixels)
	p.used++
	return page
}

func (p *packer) clear() {
	for _, t := range p.textures {
		t.Replace(image.NewRGBA(image.Rect(0, 0, 1, 1)))
	}
	p.pages, p.used = nil, 0
}

// send has the next draw take the page's pixels anew.
func (p *page) send() {
	p.texture.Replace(p.pixels)
	if p.hasWhite {
		p.texture.MarkWhite(whiteSide/2, whiteSide/2)
	}
}

// reserve prefers a shelf that wastes little, then a new shelf, then any shelf that has room, and last a larger page.
func (p *page) reserve(size image.Point) (room image.Rectangle, ok bool) {
	for {
		shelf, top := p.lowestShelf(size), 0
		if len(p.shelves) > 0 {
			top = p.shelves[len(p.shelves)-1].Max.Y
		}
		snug := shelf != nil && shelf.Dy() <= size.Y*3/2
		if !snug && size.X <= p.pixels.Rect.Dx() && top+size.Y <= p.pixels.Rect.Dy() {
			p.shelves = append(p.shelves, image.Rect(0, top, 0, top+size.Y))
			continue
		}
		if shelf != nil {
			room = image.Rectangle{Max: size}.Add(image.Pt(shelf.Max.X, shelf.Min.Y))
			shelf.Max.X = room.Max.X
			return room, true
		}
		if !p.grow(size) {
			return room, false
		}
	}
}

// lowestShelf returns the least high shelf that has room, or nil.
func (p *page) lowestShelf(size image.Point) (best *image.Rectangle) {
	for i := range p.shelves {
		shelf := &p.shelves[i]
		if shelf.Dy() >= size.Y && shelf.Max.X+size.X <= p.pixels.Rect.Dx() && (best == nil || shelf.Dy() < best.Dy()) {
			best = shelf
		}
	}
	return best
}

// grow doubles a side of the page to make room for size, and reports whether it could.
func (p *page) grow(size image.Point) bool {
	next := p.pixels.Rect.Size()
	switch {
	case next.X < largestPageSide && (next.X <= next.Y || next.X < size.X):
		next.X *= 2
	case next.Y < largestPageSide:
		next.Y *= 2
	default:
		return false
	}
	larger := image.NewRGBA(image.Rectangle{Max: next})
	draw.Draw(larger, p.pixels.Rect, p.pixels, image.Point{}, draw.Src)
	p.pixels = larger
	p.send()
	return true
}
