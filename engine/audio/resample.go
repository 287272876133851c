package audio

import (
	"math"
	"sync"

	"github.com/mullion/mullion/engine/audio/internal/soundfile"
)

// A file's sound is read between its frames through a low-pass filter: a sinc under a Kaiser window.
const (
	filterReach  = 16   // frames on each side
	filterCutoff = 0.45 // of the lower of the two rates
	filterBeta   = 8    // what it stops is 80 dB down
	filterSteps  = 256  // points of the table in a frame
	filterPoints = 2 * filterReach * filterSteps
)

// filterPoint is the filter's value at one point, and its slope to the next.
type filterPoint struct{ value, slope float32 }

type filter struct {
	points [filterPoints + 2]filterPoint // the last are zero
	// rows are the points again, a frame apart. One row serves a reader whose step is at most 1.
	rows [filterSteps + 1][2 * filterReach]filterPoint
}

// lowPass is worked out when the first file is read, so never while mixing.
var lowPass = sync.OnceValue(func() *filter {
	var f filter
	for i := filterPoints - 1; i > 0; i-- {
		x := float64(i)/filterSteps - filterReach
		value := 2 * filterCutoff
		if x != 0 {
			value = math.Sin(2*math.Pi*filterCutoff*x) / (math.Pi * x)
		}
		value *= bessel(filterBeta*math.Sqrt(1-x*x/(filterReach*filterReach))) / bessel(filterBeta)
		f.points[i] = filterPoint{float32(value), f.points[i+1].value - float32(value)}
	}
	for row := range f.rows {
		for i := range f.rows[row] {
			f.rows[row][i] = f.points[row+i*filterSteps]
		}
	}
	return &f
})

// bessel is the modified Bessel function of the first kind and order zero.
func bessel(x float64) float64 {
	sum, term := 1.0, 1.0
	for k := 1.0; term > 1e-12; k++ {
		term *= x * x / (4 * k * k)
		sum += term
	}
	return sum
}

// reach is how far on each side [filter.read] looks.
func reach(step float64) float64 { return filterReach * max(step, 1) }

// read returns the sound at a place in frames, which have silence on both sides, for a reader that moves by step frames
// each time. A step over 1 widens the filter, to stop what would alias.
func (f *filter) read(frames []soundfile.Frame, at, step float64) (sum Frame) {
	if i := int(at); step == 1 && float64(i) == at {
		if i < 0 || i >= len(frames) {
			return Frame{}
		}
		return Frame(frames[i])
	}
	if i := int(at); step <= 1 && i >= filterReach && i+filterReach < len(frames) {
		return f.readRow((*[2 * filterReach]soundfile.Frame)(frames[i+1-filterReach:]), at-float64(i))
	}
	from, to := max(int(math.Ceil(at-reach(step))), 0), min(int(math.Floor(at+reach(step)))+1, len(frames))
	if from >= to {
		return Frame{}
	}
	const fraction = 1 << 32
	scale := 1 / max(step, 1)
	point := uint64(max((float64(from)-at)*scale+filterReach, 0) * filterSteps * fraction)
	stride := uint64(scale * filterSteps * fraction)
	for _, frame := range frames[from:to] {
		p := f.points[point/fraction]
		weight := p.value + p.slope*float32(uint32(point))*(1.0/fraction)
		sum.Left += frame.Left * weight
		sum.Right += frame.Right * weight
		point += stride
	}
	return Frame{sum.Left * float32(scale), sum.Right * float32(scale)}
}

// readRow is the usual case of read, made fast: the sound at a fraction of the way between the middle two frames.
func (f *filter) readRow(frames *[2 * filterReach]soundfile.Frame, fraction float64) Frame {
	point := (1 - fraction) * filterSteps
	row, between := &f.rows[int(point)], float32(point-float64(int(point)))
	var even, odd Frame // two sums, so that neither waits for the other
	for i := 0; i < len(frames)-1; i += 2 {
		a, b := row[i].value+row[i].slope*between, row[i+1].value+row[i+1].slope*between
		even = Frame{even.Left + frames[i].Left*a, even.Right + frames[i].Right*a}
		odd = Frame{odd.Left + frames[i+1].Left*b, odd.Right + frames[i+1].Right*b}
	}
	return Frame{even.Left + odd.Left, even.Right + odd.Right}
}
