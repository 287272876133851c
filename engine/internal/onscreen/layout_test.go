package onscreen

import (
	"slices"
	"strconv"
	"testing"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/internal/touchlayer"
)

func TestTheMostThatAGameCanDeclareFitsEveryScreen(t *testing.T) {
	actions := input.Movement(slices.Concat(input.Axis("Throttle", 0), input.Aim("Aim", 1), input.Aim("Look", 2), input.Axis("Zoom", 3))...)
	for i := range 17 {
		actions = append(actions, input.Action{Name: strconv.Itoa(i)})
	}
	for _, size := range [][2]int{{844, 390}, {390, 844}, {667, 375}, {1024, 768}, {768, 1024}} {
		layer, controls := touchlayer.Of(gfx.NewCanvas(headless.New(size[0], size[1]))), controlsFor(actions)
		layOut(controls, layer.W, layer.H)
		if len(controls) != 22 {
			t.Fatalf("%d controls", len(controls))
		}
		for i, c := range controls {
			inside := gfx.Rect{W: layer.W, H: layer.H}.Inset(c.Radius, c.Radius).Contains(c.X, c.Y)
			overlaps := slices.ContainsFunc(controls[:i], func(other *control) bool { return other.Beyond(c.Point) < c.Radius })
			if pixels := 2 * c.Radius * float32(size[0]) / layer.W; !inside || overlaps || pixels < 44 {
				t.Errorf("at %v, %q is at %v and %.0f pixels wide; it overlaps another: %t", size, c.name, c.Disc, pixels, overlaps)
			}
		}
	}
}
