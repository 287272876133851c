package aim

import (
	"math"
	"time"

	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/gfx"
)

const (
	// steerDepth is the least push that turns an angle. Nearer its middle, a stick's direction is mostly noise.
	steerDepth = 0.35
	// A push that falls below releaseShare of the last may be a release: the first of a diagonal's two keys, or a stick
	// that springs back and overshoots. It turns the angle only if it is still there after releaseTime.
	releaseShare = 0.85
	releaseTime  = 80 * time.Millisecond
)

// heading is an angle that holds when the player lets go.
type heading struct {
	angle fixed.Angle
	// depth is that of the last push that was believed, and weakFor is how long it has been weaker since.
	depth   float32
	weakFor time.Duration
}

// face turns to a direction in the view. Zero has none, and leaves the angle.
func (h *heading) face(direction gfx.Point) {
	if direction != (gfx.Point{}) {
		turns := math.Atan2(float64(direction.Y), float64(direction.X)) / (2 * math.Pi)
		h.angle = fixed.Angle(int(math.Round(turns * 2 * float64(fixed.HalfTurn))))
	}
}

// steer turns to where a stick or keys point on the screen.
func (h *heading) steer(push gfx.Point, f Frame) {
	depth := length(push)
	if depth < h.depth*releaseShare && h.weakFor < releaseTime {
		h.weakFor += f.Elapsed
		return
	}
	h.depth, h.weakFor = depth, 0
	if depth >= steerDepth {
		h.face(f.Camera.DirectionInView(push))
	}
}
