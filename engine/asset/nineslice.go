package asset

import (
	"image"

	"github.com/mullion/mullion/engine/gfx"
)

// NineSlice is a panel of any size. Its corners keep their size, its edges stretch one way, and its middle both ways.
type NineSlice struct {
	// parts are packed apart, so that a stretched one is not smeared with its neighbour's texels.
	parts                    [3][3]gfx.Sprite
	left, top, right, bottom float32
}

func (s *Sheet) bindPanel(name string, n *NineSlice) {
	*n = NineSlice{}
	cut, key := s.cutSlice(name)
	if cut == nil {
		n.parts[1][1] = s.check
		return
	}
	size, center := cut.Rect.Size(), key.center.Intersect(cut.Rect)
	if center.Empty() {
		center = cut.Rect
	}
	xs, ys := [4]int{0, center.Min.X, center.Max.X, size.X}, [4]int{0, center.Min.Y, center.Max.Y, size.Y}
	n.left, n.top, n.right, n.bottom = float32(xs[1]), float32(ys[1]), float32(size.X-xs[2]), float32(size.Y-ys[2])
	for row := range 3 {
		for column := range 3 {
			n.parts[row][column] = s.library.packer.add(cut, image.Rect(xs[column], ys[row], xs[column+1], ys[row+1]))
		}
	}
}

// Draw covers an area, multiplied by tint. A pixel of the borders is scale units wide, or less if they would not fit.
func (n *NineSlice) Draw(c *gfx.Canvas, area gfx.Rect, scale float32, tint gfx.Color) {
	if area.W <= 0 || area.H <= 0 {
		return
	}
	scale = min(scale, area.W/(n.left+n.right), area.H/(n.top+n.bottom))
	xs := [4]float32{area.X, area.X + n.left*scale, area.X + area.W - n.right*scale, area.X + area.W}
	ys := [4]float32{area.Y, area.Y + n.top*scale, area.Y + area.H - n.bottom*scale, area.Y + area.H}
	for row := range 3 {
		for column := range 3 {
			to := gfx.Rect{X: xs[column], Y: ys[row], W: xs[column+1] - xs[column], H: ys[row+1] - ys[row]}
			if part := &n.parts[row][column]; part.Source.W > 0 && to.W > 0 && to.H > 0 {
				c.Image(part.Texture, part.Source, to, tint)
			}
		}
	}
}
