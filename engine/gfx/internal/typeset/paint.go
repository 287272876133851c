package typeset

import (
	"image"
	"math"

	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/vector"
)

// paintOutline fills an outline, whose y points up, at so many pixels to its unit.
func paintOutline(segments []opentype.Segment, scale float32, crisp bool) Picture {
	place := func(p opentype.SegmentPoint) (x, y float64) {
		return math.Round(float64(p.X)*float64(scale)*64) / 64, -math.Round(float64(p.Y)*float64(scale)*64) / 64
	}
	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for i := range segments {
		for _, p := range segments[i].ArgsSlice() {
			x, y := place(p)
			left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
		}
	}
	if left >= right || max(right-left, bottom-top) > MaxPicturePixels-4 {
		return Picture{}
	}
	box := image.Rect(int(math.Floor(left)), int(math.Floor(top)), int(math.Ceil(right)), int(math.Ceil(bottom))).Inset(-1)
	r := vector.NewRasterizer(box.Dx(), box.Dy())
	for _, s := range segments {
		var xs, ys [3]float32
		for j, p := range s.Args {
			x, y := place(p)
			xs[j], ys[j] = float32(x)-float32(box.Min.X), float32(y)-float32(box.Min.Y)
		}
		switch s.Op {
		case opentype.SegmentOpMoveTo:
			r.ClosePath()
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
			cover = harden(cover)
		}
		img.Pix[4*i], img.Pix[4*i+1], img.Pix[4*i+2], img.Pix[4*i+3] = cover, cover, cover, cover
	}
	return Picture{img, 1}
}

func harden(cover uint8) uint8 { return cover >> 7 * 0xff }
