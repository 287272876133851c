package field

import (
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/view/internal/kit"
)

const (
	fullComboBonus = 200
	// Brightness of the background: a pane that is out, one that is alight, and any pane in the dark.
	dimPane, brightPane, darkPane = 0.46, 0.8, 0.13
)

// lighting is how the background is lit.
type lighting struct {
	window kit.Window
	dark   float32 // eases between 0 and 1
	glory  float32 // likewise, once the stage is won
	gloom  float32 // the share of the light that a boss puts out
	bursts [6]kit.Lamp
	next   int
}

// flashPanes lights the panes around a place for a moment.
func (l *lighting) flashPanes(x, y, reach, power float32) {
	l.bursts[l.next], l.next = kit.Lamp{X: x, Y: y, Reach: reach, Power: power}, (l.next+1)%len(l.bursts)
}

func (f *Field) updateLight() {
	l, won := &f.light, f.confirmedStage.Status == state.Won || f.backdrop
	target := 0.33 + 0.62*max(float32(f.team.Combo.Bonus)/fullComboBonus, oneIf(won))
	if status := f.confirmedStage.Status; status == state.Regrouping || status == state.Lost {
		target = 0
	}
	f.approach(&l.window.Kindling, oneIf(target > l.window.Lit+0.005)*f.camera.Flashes, 5)
	l.window.Lit += min(max(target-l.window.Lit, -0.6*f.dt), 0.25*f.dt)
	f.approach(&l.gloom, oneIf(f.core() != nil)*(0.07+0.5*f.agony()), 1.2)
	f.approach(&l.dark, oneIf(f.stage.Dark && !won), 1.2)
	f.approach(&l.glory, oneIf(won)-0.4*oneIf(f.backdrop), 1)
	for i := range l.bursts {
		f.approach(&l.bursts[i].Power, -0.1, 2.5)
	}
}

// scroll is how far the terrain has moved at the moment drawn.
func (f *Field) scroll() float64 {
	return float64(f.stage.Scroll()) + (f.seconds*engine.TickRate-float64(f.now))*state.ScrollSpeed
}

func (f *Field) drawWindow(c *gfx.Canvas) {
	l, w := &f.light, &f.light.window
	w.Theme, w.Scroll, w.Seconds = f.scenery.Theme, f.scroll(), f.seconds
	w.Dim = dimPane + (darkPane-dimPane)*l.dark
	w.Bright = brightPane + (1.9*darkPane-brightPane)*l.dark + (1-brightPane)*l.glory
	w.Dim, w.Bright = w.Dim*(1-0.5*l.gloom), w.Bright*(1-l.gloom)
	w.Lamps = w.Lamps[:0]
	for _, burst := range l.bursts {
		if burst.Power > 0 {
			burst.Power *= f.camera.Flashes
			w.Lamps = append(w.Lamps, burst)
		}
	}
	if l.dark > 0.01 {
		f.addCarriedLamps(0.62 * l.dark)
	}
	f.kit.DrawWindow(c, w)
}

// addCarriedLamps shows, in the dark, the same reach of light that the rules use.
func (f *Field) addCarriedLamps(power float32) {
	const spill = 1.25 // the light has not quite faded where the rules' light ends
	w := &f.light.window
	add := func(at fixed.Vec) {
		w.Lamps = append(w.Lamps, kit.Lamp{X: at.X.Float(), Y: at.Y.Float(), Reach: spill * f.scenery.ThreadLight.Float(), Power: power})
	}
	for i := range f.birds {
		if b := &f.birds[i]; b.present {
			w.Lamps = append(w.Lamps, kit.Lamp{X: b.x, Y: b.y, Reach: spill * f.scenery.SwiftLight.Float(), Power: power})
		}
	}
	for _, row := range f.prisms.All() {
		add(row.B.Vec)
	}
	for i := range f.threads.All {
		if t := &f.threads.All[i]; t.Lit {
			add(t.From)
			add(t.Bend)
			add(t.To)
		}
	}
}
