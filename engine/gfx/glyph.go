package gfx

import (
	"image"

	"github.com/mullion/mullion/engine/gfx/internal/typeset"
)

const (
	firstSheetTexels   = 1024
	largestSheetTexels = 2048
	largestGlyphPixels = 320 // larger text is stretched from this, or from twice this in a pixel font
	whiteTexels        = 4
	maxCachedGlyphs    = 1 << 16
)

// glyphAtlas rasterises each glyph once for each pixel size, onto shelves of one texture. When that is full it
// starts again, on a larger one if it may.
type glyphAtlas struct {
	glyphs map[glyphKey]glyph

	texture     *Texture
	cursor      image.Point
	shelfHeight int
}

type glyphKey struct {
	id           uint32
	face, pixels uint16
}

type glyph struct {
	source Rect
	bounds Rect // from the pen, in pixels
}

func (a *glyphAtlas) sheet(c *Canvas) *Texture {
	if a.texture == nil {
		a.newSheet(c, firstSheetTexels)
	}
	return a.texture
}

func (a *glyphAtlas) newSheet(c *Canvas, texels int) {
	if a.texture != nil {
		a.texture.Free()
	}
	a.texture = &Texture{size: image.Pt(texels, texels), surface: c.window.NewSurface(texels, texels), owner: c}
	white := make([]byte, 4*whiteTexels*whiteTexels)
	for i := range white {
		white[i] = 0xff
	}
	a.texture.surface.Write(image.Rect(0, 0, whiteTexels, whiteTexels), white)
	a.texture.MarkWhite(1, 1)
	a.cursor, a.shelfHeight = image.Pt(whiteTexels, 0), whiteTexels
	a.glyphs = map[glyphKey]glyph{}
}

func (a *glyphAtlas) glyph(c *Canvas, face *typeset.Face, id uint32, pixels int) glyph {
	key := glyphKey{id, face.Serial, uint16(pixels)}
	g, ok := a.glyphs[key]
	if ok {
		return g
	}
	a.sheet(c)
	if len(a.glyphs) >= maxCachedGlyphs {
		a.newSheet(c, largestSheetTexels)
	}
	if picture := face.Paint(id, pixels, face.Grid > 0 && pixels%face.Grid == 0); picture.Image != nil {
		box, by := picture.Image.Rect, picture.Stretch
		g.source = a.store(c, picture.Image)
		g.bounds = Rect{float32(box.Min.X) * by, float32(box.Min.Y) * by, g.source.W * by, g.source.H * by}
	}
	a.glyphs[key] = g
	return g
}

func (a *glyphAtlas) store(c *Canvas, img *image.RGBA) Rect {
	size, texels := img.Rect.Size(), a.texture.size.X
	if a.cursor.X+size.X > texels {
		a.cursor, a.shelfHeight = image.Pt(0, a.cursor.Y+a.shelfHeight), 0
	}
	if a.cursor.Y+size.Y > texels {
		a.newSheet(c, largestSheetTexels)
	}
	area := image.Rectangle{Max: size}.Add(a.cursor)
	a.cursor.X, a.shelfHeight = area.Max.X, max(a.shelfHeight, size.Y)
	a.texture.surface.Write(area, img.Pix)
	return Rect{float32(area.Min.X), float32(area.Min.Y), float32(size.X), float32(size.Y)}
}
