//go:build !js

package typeset

import (
	"bytes"
	"fmt"
	"math"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
)

// shapingPixels is the size at which runs are shaped. They are not hinted, so one size serves for all.
const shapingPixels = 1024

// outlines is a face of a font file.
type outlines struct {
	face *font.Face
	// unit is the font's own, in ems.
	unit   float32
	shaper shaping.HarfbuzzShaper
}

// parse reads one face of a TrueType or OpenType file or collection.
func (*Setter) parse(data []byte, index int) (*outlines, error) {
	if _, err := findFace(data, index); err != nil {
		return nil, err
	}
	loaders, err := opentype.NewLoaders(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errCutShort, err)
	}
	return load(loaders[index], regularWeight)
}

// load reads a face. A variable font is set to the weight, since many start out as their thinnest.
func load(loader *opentype.Loader, weight float32) (o *outlines, err error) {
	err = errCutShort
	defer surviveDamage()
	parsed, cause := font.NewFont(loader)
	if cause != nil {
		return nil, fmt.Errorf("%w: %w", errCutShort, cause)
	}
	face := font.NewFace(parsed)
	face.SetVariations([]font.Variation{{Tag: opentype.MustNewTag("wght"), Value: weight}})
	if _, ok := face.GlyphDataOutline(0); !ok {
		return nil, errNoOutlines
	}
	return &outlines{face: face, unit: 1 / float32(parsed.Upem())}, nil
}

func (o *outlines) isBold() bool { return o.face.Describe().Aspect.Weight >= font.WeightSemibold }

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
	return paintOutline(outline.Segments, o.unit*float32(pixels), crisp)
}

// surviveDamage is deferred around what reads a font's tables, so that a damaged one costs a glyph and not the game.
func surviveDamage() { _ = recover() }
