package typeset

import (
	"image"
	"math"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// shapingPixels is the size at which runs are shaped. They are not hinted, so one size serves for all.
const shapingPixels = 1024

// outlines is a face of a font file.
type outlines struct {
	face *font.Face
	// unit is the font's own, in ems.
	unit       float32
	shaper     shaping.HarfbuzzShaper
	rasterizer vector.Rasterizer
}

func (o *outlines) has(char rune) bool {
	defer surviveDamage()
	id, ok := o.face.NominalGlyph(char)
	return ok && id != 0
}

// letter gives glyph 0, the box, for a character that the font lacks.
func (o *outlines) letter(char rune) (id uint32, advance float32) {
	defer surviveDamage()
	glyph, _ := o.face.NominalGlyph(char)
	return uint32(glyph), o.face.HorizontalAdvance(glyph) * o.unit
}

// capitalHeight returns 0 if the font has no H.
func (o *outlines) capitalHeight() float32 {
	defer surviveDamage()
	if id, ok := o.face.NominalGlyph('H'); ok {
		extents, _ := o.face.GlyphExtents(id)
		return extents.YBearing * o.unit
	}
	return 0
}

func (o *outlines) shape(to []shaped, r run) []shaped {
	defer surviveDamage()
	input := shaping.Input{Text: r.text, RunStart: r.from, RunEnd: r.to, Face: o.face, Size: fixed.I(shapingPixels), Script: r.script}
	if r.rightToLeft {
		input.Direction = di.DirectionRTL
	}
	ems := func(length fixed.Int26_6) float32 { return float32(length) / 64 / shapingPixels }
	for _, g := range o.shaper.ShapeNoExtents(input).Glyphs {
		to = append(to, shaped{uint32(g.GlyphID), g.TextIndex(), ems(g.XOffset), -ems(g.YOffset), ems(g.Advance)})
	}
	return to
}

func (o *outlines) Paint(id uint32, pixels int, crisp bool) Picture {
	defer surviveDamage()
	if id > math.MaxUint16 { // the shaper's empty glyph
		return Picture{}
	}
	outline, _ := o.face.GlyphDataOutline(font.GID(id))
	scale := float64(o.unit) * float64(pixels)
	place := func(p font.SegmentPoint) (x, y float64) {
		return math.Round(float64(p.X)*scale*64) / 64, -math.Round(float64(p.Y)*scale*64) / 64
	}
	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for i := range outline.Segments {
		for _, p := range outline.Segments[i].ArgsSlice() {
			x, y := place(p)
			left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
		}
	}
	if left >= right || max(right-left, bottom-top) > MaxPicturePixels-4 {
		return Picture{}
	}
	box := image.Rect(int(math.Floor(left)), int(math.Floor(top)), int(math.Ceil(right)), int(math.Ceil(bottom))).Inset(-1)
	r := &o.rasterizer
	r.Reset(box.Dx(), box.Dy())
	for i, s := range outline.Segments {
		var xs, ys [3]float32
		for j, p := range s.Args {
			x, y := place(p)
			xs[j], ys[j] = float32(x)-float32(box.Min.X), float32(y)-float32(box.Min.Y)
		}
		switch s.Op {
		case opentype.SegmentOpMoveTo:
			if i > 0 {
				r.ClosePath()
			}
			r.MoveTo(xs[0], ys[0])
		case opentype.SegmentOpLineTo:
			r.LineTo(xs[0], ys[0])
		case opentype.SegmentOpQuadTo:
			r.QuadTo(xs[0], ys[0], xs[1], ys[1])
		case opentype.SegmentOpCubeTo:
			r.CubeTo(xs[0], ys[0], xs[1], ys[1], xs[2], ys[2])
		}
	}
	r.ClosePath()
	mask := image.NewAlpha(image.Rectangle{Max: box.Size()})
	r.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	img := image.NewRGBA(box)
	for i, cover := range mask.Pix {
		if crisp {
			cover = cover >> 7 * 0xff
		}
		img.Pix[4*i], img.Pix[4*i+1], img.Pix[4*i+2], img.Pix[4*i+3] = cover, cover, cover, cover
	}
	return Picture{img, 1}
}
