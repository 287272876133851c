package typeset

import (
	"fmt"
	"strings"
	"syscall/js"

	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// outlines is a face of a font file. Single letters are read from it here, and words are left to the browser, since a
// shaper of our own would add a megabyte to every download.
type outlines struct {
	pageFont
	font   *sfnt.Font
	buffer sfnt.Buffer
	// data and directory are kept until the browser has been given the font.
	data, directory []byte
}

func (s *Setter) parse(data []byte, index int) (*outlines, error) {
	directory, err := findFace(data, index)
	if err != nil {
		return nil, err
	}
	o := &outlines{pageFont: pageFont{page: &s.system, weight: regularWeight}, data: data, directory: directory}
	collection, err := sfnt.ParseCollection(data)
	if err == nil {
		o.font, err = collection.Font(index)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errCutShort, err)
	}
	if _, err := o.font.LoadGlyph(&o.buffer, 0, o.em(), nil); err != nil {
		return nil, errNoOutlines
	}
	return o, nil
}

// em is the size at which 1/64 of a pixel is one of the font's units.
func (o *outlines) em() fixed.Int26_6 { return fixed.Int26_6(o.font.UnitsPerEm()) }

func (o *outlines) isBold() bool {
	name, _ := o.font.Name(&o.buffer, sfnt.NameIDSubfamily)
	return strings.Contains(name, "Bold")
}

func (o *outlines) has(char rune) bool {
	id, _ := o.font.GlyphIndex(&o.buffer, char)
	return id != 0
}

func (o *outlines) letter(char rune) (id uint32, advance float32) {
	glyph, _ := o.font.GlyphIndex(&o.buffer, char)
	units, _ := o.font.GlyphAdvance(&o.buffer, glyph, o.em(), font.HintingNone)
	return uint32(glyph), float32(units) / float32(o.em())
}

// capitalHeight returns 0 if the font has no H.
func (o *outlines) capitalHeight() float32 {
	glyph, _ := o.font.GlyphIndex(&o.buffer, 'H')
	bounds, _, err := o.font.GlyphBounds(&o.buffer, glyph, o.em(), font.HintingNone)
	if glyph == 0 || err != nil {
		return 0
	}
	return -float32(bounds.Min.Y) / float32(o.em())
}

func (o *outlines) shape(to []shaped, r run) []shaped {
	if o.data != nil {
		// With a face's directory at its start, a collection is a file of that face alone.
		file := js.Global().Get("Uint8Array").New(len(o.data))
		js.CopyBytesToJS(file, o.data)
		js.CopyBytesToJS(file, o.directory)
		o.family, o.data, o.directory = o.page.addFont(file), nil, nil
	}
	return o.pageFont.shape(to, r)
}

func (o *outlines) Paint(id uint32, pixels int, crisp bool) Picture {
	if id >= firstWord {
		return o.pageFont.Paint(id, pixels, crisp)
	}
	loaded, _ := o.font.LoadGlyph(&o.buffer, sfnt.GlyphIndex(id), o.em(), nil)
	segments := make([]opentype.Segment, len(loaded))
	for i, s := range loaded {
		segments[i].Op = [...]opentype.SegmentOp{
			sfnt.SegmentOpMoveTo: opentype.SegmentOpMoveTo, sfnt.SegmentOpLineTo: opentype.SegmentOpLineTo,
			sfnt.SegmentOpQuadTo: opentype.SegmentOpQuadTo, sfnt.SegmentOpCubeTo: opentype.SegmentOpCubeTo,
		}[s.Op]
		for j, p := range s.Args {
			segments[i].Args[j] = opentype.SegmentPoint{X: float32(p.X), Y: -float32(p.Y)}
		}
	}
	return paintOutline(segments, float32(pixels)/float32(o.em()), crisp)
}
