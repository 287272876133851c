package collision

import "github.com/mullion/mullion/engine/fixed"

// Body is a box and its motion during one tick.
type Body struct {
	// At is its centre at the end of the tick, and Half is half its size.
	At, Half fixed.Vec
	// Moved is how far it came during the tick.
	Moved fixed.Vec
	// Layer is what it is, and Mask what it senses.
	Layer, Mask Layers
}

// Touch reports whether two bodies overlap at any time in the tick, and the
// first such time, from 0 to 1. It ignores layers. Sharing an edge is no overlap.
func Touch(a, b *Body) (time fixed.Num, touch bool) {
	enterX, leaveX := overlapTimes(a.At.X-b.At.X, a.Moved.X-b.Moved.X, a.Half.X+b.Half.X)
	if enterX > leaveX {
		return 0, false
	}
	enterY, leaveY := overlapTimes(a.At.Y-b.At.Y, a.Moved.Y-b.Moved.Y, a.Half.Y+b.Half.Y)
	time = max(enterX, enterY)
	return time, time <= min(leaveX, leaveY)
}

// overlapTimes returns when, on one axis, a distance that changes by moved and
// ends at end is less than reach. Never is an interval that ends before it starts.
func overlapTimes(end, moved, reach fixed.Num) (enter, leave fixed.Num) {
	if moved < 0 {
		end, moved = -end, -moved
	}
	start := end - moved
	if end <= -reach || start >= reach {
		return fixed.One, -1
	}
	enter, leave = 0, fixed.One
	if start < -reach {
		enter = (-reach - start).Div(moved)
	}
	if end > reach {
		leave = (reach - start).Div(moved)
	}
	return enter, leave
}

// bounds is all that a body covers during the tick.
type bounds struct{ minX, minY, maxX, maxY fixed.Num }

func sweep(at, half, moved fixed.Vec) bounds {
	return bounds{
		minX: at.X - half.X - max(moved.X, 0), maxX: at.X + half.X - min(moved.X, 0),
		minY: at.Y - half.Y - max(moved.Y, 0), maxY: at.Y + half.Y - min(moved.Y, 0),
	}
}

// overlaps uses sign bits, as four comparisons would each be a coin toss for
// the branch predictor.
func (b *bounds) overlaps(c *bounds) bool {
	return (int64(b.minX)-int64(c.maxX))&(int64(c.minX)-int64(b.maxX))&
		(int64(b.minY)-int64(c.maxY))&(int64(c.minY)-int64(b.maxY)) < 0
}
