package onscreen

import (
	"math"
	"slices"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/internal/touchlayer"
)

// In the layer's units.
const (
	stickRadius, axisRadius         = 160, 130
	firstButtonRadius, buttonRadius = 108, 76
	sideMargin, bottomMargin, gap   = 64, 84, 22
)

// controlsFor returns the stick that moves, then those that aim, the axes and the buttons, each in the game's order.
func controlsFor(actions input.Controls) (all []*control) {
	var sticks [1 << 8]*control // by their channels
	var off [len(sticks)]bool
	for i, action := range actions {
		pushes, stick := action.X != 0 || action.Y != 0, sticks[action.Channels]
		switch {
		case action.Channels != 0 && !pushes: // The head of an aim or an axis speaks for its directions.
			off[action.Channels] = action.NoTouch
			sticks[action.Channels] = &control{name: action.Name, aims: true, withMouse: action.Mouse}
		case action.NoTouch || off[action.Channels]:
		case !pushes:
			all = append(all, &control{name: action.Name, actions: []int{i}, button: true})
		default:
			if stick == nil {
				stick = &control{aims: action.Channels != 0}
				sticks[action.Channels] = stick
			}
			if stick.actions == nil {
				all = append(all, stick)
			}
			stick.actions = append(stick.actions, i)
			stick.across, stick.upright = stick.across || action.X != 0, stick.upright || action.Y != 0
		}
	}
	slices.SortStableFunc(all, func(a, b *control) int { return a.rank() - b.rank() })
	return all
}

func (c *control) rank() int {
	switch {
	case c.button:
		return 3
	case !c.aims:
		return 0
	case c.upright:
		return 1
	}
	return 2
}

// layOut puts the stick that moves under the left thumb, and packs the rest around the right one.
func layOut(controls []*control, width, height float32) {
	placed := []touchlayer.Disc{touchlayer.Corner()}
	var thumb *touchlayer.Disc
	for _, c := range controls {
		c.Radius = [...]float32{stickRadius, stickRadius, axisRadius, buttonRadius}[c.rank()]
		switch {
		case c.rank() == 0:
			c.Point = gfx.Point{X: sideMargin + c.Radius, Y: height - bottomMargin - c.Radius}
		case thumb == nil:
			c.Radius = max(c.Radius, firstButtonRadius)
			c.Point, thumb = gfx.Point{X: width - sideMargin - c.Radius, Y: height - bottomMargin - c.Radius}, &c.Disc
		default:
			c.Point = freePlace(thumb.Point, c.Radius, placed, gfx.Rect{W: width, H: height}.Inset(gap+c.Radius, gap+c.Radius))
		}
		placed = append(placed, c.Disc)
	}
}

// freePlace returns the place within an area that is nearest to the thumb, along the arcs that it sweeps.
func freePlace(thumb gfx.Point, radius float32, placed []touchlayer.Disc, within gfx.Rect) gfx.Point {
	const lowest, highest, degree = 195, 70, math.Pi / 180
	for reach := float64(radius); reach < float64(within.W+within.H); reach += 4 {
		for angle := lowest; angle >= highest; angle-- {
			sin, cos := math.Sincos(float64(angle) * degree)
			at := gfx.Point{X: thumb.X + float32(reach*cos), Y: thumb.Y - float32(reach*sin)}
			if within.Contains(at.X, at.Y) && !slices.ContainsFunc(placed, func(d touchlayer.Disc) bool { return d.Beyond(at) < radius+gap }) {
				return at
			}
		}
	}
	return gfx.Point{X: -2 * radius} // There is room for about fifty.
}
