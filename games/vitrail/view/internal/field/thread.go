package field

import (
	"math"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/view/internal/kit"
)

const threadPieces = 28

// drawThreads draws each thread as a white core with a strand of each end's colour wound round it. It fades as it is
// spent, and the strands close up and shiver as it is stretched.
func (l *swiftLayer) drawThreads(c *gfx.Canvas) {
	for i := range l.threads.All {
		t := &l.threads.All[i]
		if !t.Lit {
			continue
		}
		strength, strain := 0.3+0.7*t.Strength.Float(), t.Strain.Float()
		l.traceThread(t, 0, 0)
		c.Polyline(l.points, 30*strength, kit.Gold().Fade(0.1).Light())
		c.Polyline(l.points, 13*strength, kit.Gold().Fade(0.3*strength).Light())
		c.Polyline(l.points, 4.5-2.5*strain, gfx.White().Fade(strength))
		for bead := range 3 {
			along := l.cycle(0.5, float32(bead)/3) * threadPieces
			a, b, part := l.points[int(along)%threadPieces], l.points[int(along)%threadPieces+1], along-float32(int(along))
			l.kit.Glint.Draw(c, kit.At(a.X+(b.X-a.X)*part, a.Y+(b.Y-a.Y)*part, 0.45*strength), gfx.White().Light())
		}
		for side, seat := range [...]uint8{t.A, t.B} {
			l.traceThread(t, float32(1-2*side)*(12-8*strain), 1.2+5*oneIf(strain > 0.7))
			c.Polyline(l.points, 2.6, l.kit.Seat(seat).Fade(strength))
		}
	}
}

// traceThread fills l.points with a curve through the thread's bend, waving to either side by up to swing.
func (l *swiftLayer) traceThread(t *state.Thread, swing, hertz float32) {
	from, to := gfx.Point{X: l.birds[t.A].x, Y: l.birds[t.A].y}, gfx.Point{X: l.birds[t.B].x, Y: l.birds[t.B].y}
	if t.A == t.B {
		to.X, to.Y = t.To.Float()
	}
	bend := t.Bend.Sub(t.From.Add(t.To).Scale(1, 2))
	dx, dy := to.X-from.X, to.Y-from.Y
	length := max(kit.Hypot(dx, dy), 1)
	l.points = l.points[:0]
	for i := range threadPieces + 1 {
		along := float32(i) / threadPieces
		belly := float32(math.Sin(math.Pi * float64(along)))
		aside := swing * belly * l.wave(hertz, 3*along) / length
		l.points = append(l.points, gfx.Point{
			X: from.X + dx*along + bend.X.Float()*belly - dy*aside,
			Y: from.Y + dy*along + bend.Y.Float()*belly + dx*aside,
		})
	}
}
