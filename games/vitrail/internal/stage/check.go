package stage

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/datafile"
	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/wave"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/internal/tuning"
)

// Margin is how far outside the field an enemy may be before it is gone.
const Margin = 600

// What is on the field at once is capped, so that no stage can swamp a server.
// Whatever would pass a cap does not appear.
const (
	MaxEnemies = 400
	MaxShots   = 4000
	MaxHazards = 16
)

func (b *builder) fault(key, format string, args ...any) error {
	return &datafile.Error{File: b.name, Key: key, Problem: fmt.Sprintf(format, args...)}
}

func entry(list string, i int) string { return fmt.Sprintf("%s[%d]", list, i+1) }

func seconds(ticks uint32) string {
	return strconv.FormatFloat(math.Round(100*float64(ticks)/engine.TickRate)/100, 'f', -1, 64)
}

// lastEntry returns the time at which a wave's last member enters.
func lastEntry(w *wave.Wave) uint32 { return w.At + uint32(w.Count-1)*w.Every }

// within reports whether a point is no further than margin outside the field.
func within(x, y, margin int) bool {
	return x >= -margin && x <= state.Width+margin && y >= -margin && y <= state.Height+margin
}

// lastMember returns where the steps of a wave lead from first, in whole pixels.
func lastMember(first fixed.Vec, w *wave.Wave) (x, y int) {
	return first.X.Round() + w.Step.X.Round()*(w.Count-1), first.Y.Round() + w.Step.Y.Round()*(w.Count-1)
}

func (b *builder) checkPath(key string, points []fixed.Vec) error {
	if len(slices.Compact(slices.Clone(points))) < 2 {
		return b.fault(key, "a path needs two different points: write [[x, y], [x, y]]")
	}
	for i, p := range points {
		if !within(p.X.Round(), p.Y.Round(), Margin/2) {
			return b.fault(entry(key, i), "keep each point within %d of the field, which is %d by %d", Margin/2, state.Width, state.Height)
		}
	}
	if within(points[0].X.Round(), points[0].Y.Round(), 0) {
		return b.fault(entry(key, 0), "enemies would appear from nowhere: start outside the field, such as at x = 2000")
	}
	return nil
}

func (b *builder) checkGroup(key string, w *Wave, g *Group) error {
	flies := g.Kind == state.Moth || g.Kind == state.Lantern
	clings := g.Kind == state.Bobbin || g.Kind == state.Gutter
	switch {
	case g.OnPath && (clings || g.Kind == state.Nail || g.Kind == state.Censer || g.Kind == state.Snuffer):
		return b.fault(key+".path", "a %s has its own way of moving: remove the key", g.Kind)
	case g.OnPath && w.From != Usual:
		return b.fault(key+".from", "the path says where they enter: remove the key")
	case w.Mirror && !g.OnPath:
		return b.fault(key+".mirror", "only a path can be mirrored: add one, or remove the key")
	case clings && g.From == Right:
		return b.fault(key+".from", `a %s holds on to an edge: write "top" or "bottom"`, g.Kind)
	case g.Kind == state.Censer && g.From != Top:
		return b.fault(key+".from", "a censer hangs from the top: remove the key")
	case flies && g.From != Right:
		return b.fault(key+".from", "a %s flies in from the right: give it a path to enter elsewhere", g.Kind)
	}
	first, margin := g.Station, 0
	if g.OnPath {
		first, margin = b.Paths[g.Path].At(0, 0), Margin
	}
	if x, y := lastMember(first, &g.Wave); !within(x, y, margin) {
		return b.fault(key+".step", "the last member would be at (%d, %d), off the field: shorten the step or lower the count", x, y)
	}
	return nil
}

func (b *builder) checkHazard(key string, h *Hazard, usual *tuning.Hazard) error {
	x, y := lastMember(fixed.Vec{X: fixed.Int(state.Width), Y: h.Y}, &h.Wave)
	switch {
	case h.From == Right:
		return b.fault(key+".from", `write "top" or "bottom"`)
	case h.Kind != state.Tracery && (h.Arms != 0 || h.Spin != 0):
		return b.fault(key, "only tracery has arms and spin: remove those keys")
	case h.Kind != state.Current && h.Push != 0:
		return b.fault(key+".push", "only a current pushes: remove the key")
	case h.Kind == state.Tracery && (h.Period != 0 || h.On != 0):
		return b.fault(key, "tracery is always there: remove period and on")
	case (h.Period == 0) != (h.On == 0):
		return b.fault(key, "write both period and on, or neither")
	case h.Period != 0 && h.On+usual.Warn > h.Period:
		return b.fault(key+".period", "it leaves no time for the warning: write at least %s", seconds(h.On+usual.Warn))
	case x < state.Width || !within(x, y, Margin):
		return b.fault(key+".step", "the last one would start at (%d, %d): keep it right of the field, and within %d", x, y, Margin)
	}
	return nil
}

func (b *builder) checkEnding() error {
	f, end := b.file, b.Scenery.BossAt
	if len(f.Wave) == 0 && b.Boss == state.NoBoss {
		return b.fault("wave", "the stage is empty: add a [[wave]] or a [boss]")
	}
	if f.Mode != state.Timeline {
		if f.Boss != nil || len(f.Checkpoints) > 0 {
			return b.fault("mode", "%q has no boss or checkpoints of its own: remove them", f.Mode)
		}
		if f.Mode == state.Endless && !slices.ContainsFunc(f.Wave, func(w Wave) bool { return w.At == 0 }) {
			return b.fault("wave", "an endless stage needs a wave to begin with: give one at = 0")
		}
		return nil
	}
	for i, at := range f.Checkpoints {
		if at >= end {
			return b.fault(entry("checkpoints", i), "it comes after the stage's end at %s seconds: write an earlier time", seconds(end))
		}
	}
	for i, w := range f.Wave {
		if last := lastEntry(&w.Wave); last >= end {
			return b.fault(entry("wave", i)+".at", "its last member enters at %s seconds, after the boss: move it, or boss.at", seconds(last))
		}
	}
	for i, h := range f.Hazard {
		if last := lastEntry(&h.Wave); last >= end {
			return b.fault(entry("hazard", i)+".at", "its last one enters at %s seconds, after the boss: move it, or boss.at", seconds(last))
		}
	}
	return nil
}
