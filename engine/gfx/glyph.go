package gfx

import (
	"fmt"
	"image"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/gosmallcaps"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// Font is a typeface of a canvas.
type Font uint8

// The built-in fonts cover Latin, Greek and Cyrillic. A missing character is drawn as a box.
const (
	Regular Font = iota
	Bold
	SmallCaps
	Mono
)

const (
	firstSheetTexels   = 1024
	largestSheetTexels = 2048
	largestGlyphPixels = 320 // larger text is stretched from this
	whiteTexels        = 4
	metricsPixels      = 1024
	maxCachedAdvances  = 1 << 14
)

// AddFont makes a TrueType or OpenType font available on this canvas.
func (c *Canvas) AddFont(data []byte) (Font, error) {
	parsed, err := sfnt.Parse(data)
	if err != nil {
		return 0, fmt.Errorf("read font: %w", err)
	}
	c.glyphs.loadFonts()
	if len(c.glyphs.fonts) > math.MaxUint8 {
		return 0, fmt.Errorf("a canvas holds at most %d fonts", math.MaxUint8+1)
	}
	c.glyphs.fonts = append(c.glyphs.fonts, parsed)
	return Font(len(c.glyphs.fonts) - 1), nil
}

// glyphAtlas rasterises each character once for each pixel size, onto shelves of one texture. When that is full it
// starts again, on a larger one if it may.
type glyphAtlas struct {
	fonts    []*sfnt.Font
	advances map[glyphKey]float32
	glyphs   map[glyphKey]glyph

	texture     *Texture
	cursor      image.Point
	shelfHeight int

	buffer     sfnt.Buffer
	rasterizer vector.Rasterizer
}

type glyphKey struct {
	char         rune
	font, pixels uint16
}

type glyph struct {
	source Rect
	offset Point // of the source's corner from the pen, in pixels
}

func (a *glyphAtlas) loadFonts() {
	if a.fonts != nil {
		return
	}
	for _, data := range [...][]byte{gomedium.TTF, gobold.TTF, gosmallcaps.TTF, gomono.TTF} {
		parsed, err := sfnt.Parse(data)
		if err != nil {
			panic("gfx: a built-in font is damaged: " + err.Error())
		}
		a.fonts = append(a.fonts, parsed)
	}
	a.advances = map[glyphKey]float32{}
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

// advance returns how far a character moves the pen, as a share of the text's size.
func (a *glyphAtlas) advance(f Font, char rune) float32 {
	key := glyphKey{char: char, font: uint16(f)}
	advance, ok := a.advances[key]
	if !ok {
		a.loadFonts()
		if len(a.advances) >= maxCachedAdvances {
			clear(a.advances)
		}
		// A character that the font cannot give has index 0, the box, or no width.
		index, _ := a.fonts[f].GlyphIndex(&a.buffer, char)
		width, _ := a.fonts[f].GlyphAdvance(&a.buffer, index, fixed.I(metricsPixels), font.HintingNone)
		advance = float32(width) / 64 / metricsPixels
		a.advances[key] = advance
	}
	return advance
}

func (a *glyphAtlas) glyph(c *Canvas, key glyphKey) glyph {
	g, ok := a.glyphs[key]
	if !ok {
		a.loadFonts()
		a.sheet(c)
		if mask, corner := a.rasterize(key); mask != nil {
			g = glyph{source: a.store(c, mask), offset: Point{float32(corner.X), float32(corner.Y)}}
		}
		a.glyphs[key] = g
	}
	return g
}

// rasterize returns a character's coverage with a clear texel around it, or nil if it has no ink.
func (a *glyphAtlas) rasterize(key glyphKey) (mask *image.Alpha, corner image.Point) {
	f := a.fonts[key.font]
	index, _ := f.GlyphIndex(&a.buffer, key.char)
	segments, err := f.LoadGlyph(&a.buffer, index, fixed.I(int(key.pixels)), nil)
	if err != nil || len(segments) == 0 {
		return nil, corner
	}
	b := segments.Bounds()
	box := image.Rect(b.Min.X.Floor(), b.Min.Y.Floor(), b.Max.X.Ceil(), b.Max.Y.Ceil()).Inset(-1)
	if max(box.Dx(), box.Dy()) > firstSheetTexels-whiteTexels {
		return nil, corner
	}
	a.rasterizer.Reset(box.Dx(), box.Dy())
	for _, s := range segments {
		var p [3]Point
		for i, arg := range s.Args {
			p[i] = Point{float32(arg.X)/64 - float32(box.Min.X), float32(arg.Y)/64 - float32(box.Min.Y)}
		}
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			a.rasterizer.MoveTo(p[0].X, p[0].Y)
		case sfnt.SegmentOpLineTo:
			a.rasterizer.LineTo(p[0].X, p[0].Y)
		case sfnt.SegmentOpQuadTo:
			a.rasterizer.QuadTo(p[0].X, p[0].Y, p[1].X, p[1].Y)
		case sfnt.SegmentOpCubeTo:
			a.rasterizer.CubeTo(p[0].X, p[0].Y, p[1].X, p[1].Y, p[2].X, p[2].Y)
		}
	}
	mask = image.NewAlpha(image.Rectangle{Max: box.Size()})
	a.rasterizer.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	return mask, box.Min
}

func (a *glyphAtlas) store(c *Canvas, mask *image.Alpha) Rect {
	size, texels := mask.Rect.Size(), a.texture.size.X
	if a.cursor.X+size.X > texels {
		a.cursor, a.shelfHeight = image.Pt(0, a.cursor.Y+a.shelfHeight), 0
	}
	if a.cursor.Y+size.Y > texels {
		a.newSheet(c, largestSheetTexels)
	}
	area := mask.Rect.Add(a.cursor)
	a.cursor.X, a.shelfHeight = area.Max.X, max(a.shelfHeight, size.Y)
	pixels := make([]byte, 0, 4*len(mask.Pix))
	for _, cover := range mask.Pix {
		pixels = append(pixels, cover, cover, cover, cover)
	}
	a.texture.surface.Write(area, pixels)
	return Rect{float32(area.Min.X), float32(area.Min.Y), float32(size.X), float32(size.Y)}
}
