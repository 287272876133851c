package audio

import "math"

const (
	reverbSeconds    = 2.3 // to fall by 60 dB
	reverbBrightness = 0.55
	reverbLevel      = 0.2
	diffusion        = 0.62
	bassCut          = 0.025 // about 190 Hz: bass in a hall is only mud
	// A steady trace of input keeps the tail from decaying into denormal numbers, which are slow.
	denormalGuard = 1e-12
)

// reverb is a stone hall: three all-pass filters smear the input, and four delays feed each other
// through a Hadamard matrix.
type reverb struct {
	bass      float32
	diffusers [3]delay
	lines     [4]delay
	falls     [4]float32
	dulled    [4]float32
}

type delay struct {
	samples []float32
	at      int
}

func (d *delay) read() float32 { return d.samples[d.at] }

func (d *delay) write(s float32) {
	d.samples[d.at] = s
	d.at++
	if d.at == len(d.samples) {
		d.at = 0
	}
}

func newReverb() reverb {
	var r reverb
	// Prime lengths, so that no two echoes coincide.
	for i, frames := range [...]int{241, 613, 1087} {
		r.diffusers[i].samples = make([]float32, frames)
	}
	for i, frames := range [...]int{2213, 2879, 3571, 4493} {
		r.lines[i].samples = make([]float32, frames)
		const matrixGain = 2
		r.falls[i] = float32(math.Pow(0.001, float64(frames)/SampleRate/reverbSeconds)) / matrixGain
	}
	return r
}

func (r *reverb) add(out *block, send *[blockFrames]float32) {
	for i, in := range send {
		r.bass += (in + denormalGuard - r.bass) * bassCut
		in += denormalGuard - r.bass
		for j := range r.diffusers {
			d := &r.diffusers[j]
			delayed := d.read()
			in += delayed * diffusion
			d.write(in)
			in = delayed - in*diffusion
		}
		for j := range r.lines {
			r.dulled[j] += (r.lines[j].read()*r.falls[j] - r.dulled[j]) * reverbBrightness
		}
		a, b, c, d := r.dulled[0], r.dulled[1], r.dulled[2], r.dulled[3]
		r.lines[0].write(in + a + b + c + d)
		r.lines[1].write(in + a - b + c - d)
		r.lines[2].write(in + a + b - c - d)
		r.lines[3].write(in + a - b - c + d)
		out[i].Left += (a - c) * 2 * reverbLevel
		out[i].Right += (b - d) * 2 * reverbLevel
	}
}
