package rules

import (
	"math"

	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/games/vitrail/internal/state"
)

// percent returns p percent of n, held to what an int32 can take.
func percent(n, p int32) int32 { return int32(min(int64(n)*int64(p)/100, math.MaxInt32)) }

// cycle returns how far round a cycle of that period a count of ticks is.
func cycle(ticks, period uint32) fixed.Angle { return fixed.Turns(int(ticks%period), int(period)) }

// swing returns an angle that rocks by so many degrees each way as phase goes round.
func swing(phase fixed.Angle, degrees int) fixed.Angle {
	return fixed.Angle(phase.Sin().Scale(degrees, 360))
}

// sway returns a distance that rocks so many pixels each way, once in a period.
func sway(ticks, period uint32, pixels int) fixed.Num {
	return cycle(ticks, period).Sin() * fixed.Num(pixels)
}

func onField(at fixed.Vec) bool {
	return at.X >= 0 && at.X <= fixed.Int(state.Width) && at.Y >= 0 && at.Y <= fixed.Int(state.Height)
}
