package asset

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/mullion/mullion/engine/gfx"
)

const (
	maxFrames = 1 << 16
	// maxCutPixels bounds what one file adds to the textures, since its frames may overlap.
	maxCutPixels = 2 * maxPixels
	// maxFrameSide leaves room for a gutter in the largest texture.
	maxFrameSide = maxSidePixels - 2*gutter
	// defaultFrameTime is that of a frame whose file gives none.
	defaultFrameTime = 100 * millisecond
)

// Pivot is the point of a frame that is drawn at a placement's X and Y, and about which it turns and mirrors.
type Pivot uint8

// The pivots.
const (
	TopLeft Pivot = iota
	Center
	Bottom // the middle of the lower edge, where a character stands
)

func (p Pivot) of(size image.Point) gfx.Point {
	switch p {
	case Center:
		return gfx.Point{X: float32(size.X) / 2, Y: float32(size.Y) / 2}
	case Bottom:
		return gfx.Point{X: float32(size.X) / 2, Y: float32(size.Y)}
	default:
		return gfx.Point{}
	}
}

// Grid describes a picture of equal cells, in pixels.
type Grid struct {
	Width, Height int
	// Margin lies above and to the left of the first cell, and Spacing between cells.
	Margin, Spacing int
}

// layout is what a sheet's files hold.
type layout struct {
	picture *image.RGBA
	frames  []frame
	tags    []tag
	slices  []slice
	keys    int // of all the slices
}

type frame struct {
	// area is in the picture. Its corner lies at offset in the frame as it was before trimming, and so does pivot.
	area   image.Rectangle
	offset image.Point
	pivot  gfx.Point
	time   span
}

type tag struct {
	name              string
	from, to          int
	reverse, pingPong bool
	// passes is 0 for a loop. Each way of a ping-pong is a pass.
	passes int
}

type slice struct {
	name string
	// keys are in the order of their frames. Each holds until the next.
	keys []sliceKey
}

type sliceKey struct {
	frame int
	// bounds is in the frame before trimming. center and pivot are from its corner.
	bounds, center image.Rectangle
	pivot          *image.Point
}

// at returns the key that holds in a frame, if the slice has begun by then.
func (s *slice) at(frame int) (key sliceKey, ok bool) {
	after, _ := slices.BinarySearchFunc(s.keys, frame, func(k sliceKey, frame int) int { return cmp.Or(cmp.Compare(k.frame, frame), -1) })
	if after == 0 {
		return key, false
	}
	return s.keys[after-1], true
}

// gridLayout takes a zero grid as the whole picture.
func gridLayout(picture *image.RGBA, grid Grid, pivot Pivot) (*layout, error) {
	size := picture.Rect.Size()
	grid = cmp.Or(grid, Grid{Width: size.X, Height: size.Y})
	cell := image.Pt(grid.Width, grid.Height)
	step := cell.Add(image.Pt(grid.Spacing, grid.Spacing))
	columns, rows := (size.X-grid.Margin+grid.Spacing)/step.X, (size.Y-grid.Margin+grid.Spacing)/step.Y
	switch {
	case columns < 1 || rows < 1:
		return nil, fmt.Errorf("a picture of %d by %d pixels holds no cell of %d by %d", size.X, size.Y, cell.X, cell.Y)
	case columns*rows > maxFrames:
		return nil, fmt.Errorf("%d cells are over the limit of %d", columns*rows, maxFrames)
	}
	l := &layout{picture: picture, frames: make([]frame, columns*rows)}
	for i := range l.frames {
		corner := image.Pt(grid.Margin+i%columns*step.X, grid.Margin+i/columns*step.Y)
		l.frames[i] = frame{area: image.Rectangle{Max: cell}.Add(corner), pivot: pivot.of(cell), time: defaultFrameTime}
	}
	return l, nil
}

// panelLayout has one slice, without a name, inside the left, top, right and bottom borders.
func panelLayout(picture *image.RGBA, borders [4]int) (*layout, error) {
	size := picture.Rect.Size()
	center := image.Rectangle{Min: image.Pt(borders[0], borders[1]), Max: size.Sub(image.Pt(borders[2], borders[3]))}
	if center.Empty() {
		return nil, fmt.Errorf("borders of %v leave no middle in a picture of %d by %d pixels", borders, size.X, size.Y)
	}
	return &layout{
		picture: picture, frames: []frame{{area: picture.Rect, time: defaultFrameTime}},
		slices: []slice{{keys: []sliceKey{{bounds: picture.Rect, center: center}}}},
	}, nil
}

// check refuses frames that cannot be packed.
func (l *layout) check() error {
	var pixels int
	counted := map[image.Rectangle]bool{}
	for i, f := range l.frames {
		if !f.area.In(l.picture.Rect) {
			return fmt.Errorf("frame %d lies outside the picture, which is %d by %d pixels", i, l.picture.Rect.Dx(), l.picture.Rect.Dy())
		}
		if max(f.area.Dx(), f.area.Dy()) > maxFrameSide {
			return fmt.Errorf("frame %d is over the limit of %d pixels a side", i, maxFrameSide)
		}
		if !counted[f.area] {
			counted[f.area], pixels = true, pixels+f.area.Dx()*f.area.Dy()
		}
		if pixels > maxCutPixels {
			return fmt.Errorf("the frames are over the limit of %d pixels in all", maxCutPixels)
		}
	}
	return nil
}
