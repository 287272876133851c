package screens_test

import (
	"image/color"
	"testing"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/collision"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/engine/motion"
	"github.com/mullion/mullion/net/internal/testkit/testgame"
	"github.com/mullion/mullion/net/screens"
)

// crated adds a hit box around the world's origin.
type crated struct{ testgame.Game }

func (g crated) Setup(w *ecs.World, s *ecs.Schedule, m engine.Match) error {
	type crate struct {
		motion.Position
		collision.Box
	}
	s.Add("crates", collision.NewDetector(w))
	ecs.NewSpawner[crate](w).Spawn(crate{Box: collision.Box{Half: fixed.V(60, 60), Layer: 1}})
	return g.Game.Setup(w, s, m)
}

// pixel returns the colour at a place on the canvas.
func (d *desk) pixel(x, y int) color.RGBA {
	return d.Capture(func() { d.App.Frame(0) }).RGBAAt(x*d.Width/gfx.Width, y*d.Height/gfx.Height)
}

func TestF1ShowsHitBoxesThroughTheViewsCamera(t *testing.T) {
	config := testConfig()
	config.Game = crated{}
	config.NewView = func(*screens.Client, *engine.Feed) screens.View {
		return screens.ViewFunc(func(c *gfx.Canvas) { c.Translate(gfx.Width/2, gfx.Height/2) })
	}
	d := alone(t, config, screens.Flags{Stage: "1"})
	for _, open := range []bool{false, true, false} {
		if lit := d.pixel(gfx.Width/2-60, gfx.Height/2).G > 50; lit != open {
			t.Errorf("with the inspector open: %v, the box is drawn: %v", open, lit)
		}
		d.keys(input.KeyF1)
	}
}

func TestInspectorPausesStepsAndMarksARewoundMatch(t *testing.T) {
	d := alone(t, testConfig(), screens.Flags{Stage: "1"})
	var finished screens.Finished
	app.Subscribe(d.App, func(e screens.Finished) { finished = e })
	d.keys(input.KeyF1, input.KeyF5)
	feed := d.Playing().Feed()
	paused := feed.Tick()
	d.frames(10)
	d.keys(input.KeyF7, input.KeyF7, input.KeyF6)
	if feed.Tick() != paused+1 {
		t.Errorf("two steps and a rewind from tick %d led to %d", paused, feed.Tick())
	}
	d.keys(input.KeyF1, input.KeyF)
	d.see("Cleared")
	if !finished.Tampered {
		t.Error("a rewound match counts as untouched")
	}
}
