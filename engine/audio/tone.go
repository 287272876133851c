package audio

import (
	"math"
	"time"
)

const (
	inaudible      = 2e-4 // -74 dB
	highestHertz   = 17000
	vibratoHertz   = 5
	vibratoSeconds = 0.6 // until the vibrato has its full depth
	cutTime        = 25 * time.Millisecond
)

// tone is one note as it sounds.
type tone struct {
	instrument  *Instrument
	hertz       float64
	left, right float32
	age         int // in blocks; negative until the note starts
	length      int
	attack      int
	gate        float32 // the release so far: 1 while the note is held
	release     float32 // what a block leaves of gate
	bend        float64
	bendFall    float64
	cut         bool
	partials    [MaxPartials]oscillator
	noise       noiseBand
}

// fading is an amplitude that decays, and the value that the last block's ramp ended on.
type fading struct{ level, fall, heard float32 }

// ramp advances a block and returns the amplitude at its start and the step for each frame.
func (f *fading) ramp(envelope float32) (from, step float32) {
	from = f.heard
	f.heard = f.level * envelope
	f.level *= f.fall
	return from, (f.heard - from) / blockFrames
}

// fallOver returns what a block leaves of something that loses 60 dB in d.
func fallOver(d time.Duration) float32 {
	if d <= 0 {
		return 1
	}
	return float32(math.Pow(0.001, blockSeconds/d.Seconds()))
}

func (t *tone) start(n Note, pan float64, seed uint32) {
	in := n.Instrument
	angle := (min(max(pan, -1), 1) + 1) * math.Pi / 4
	*t = tone{
		instrument: in,
		hertz:      n.Key.hertz(),
		left:       float32(math.Cos(angle)),
		right:      float32(math.Sin(angle)),
		age:        -blocksIn(n.At),
		length:     blocksIn(n.Length),
		attack:     max(blocksIn(in.Attack), 1),
		gate:       1,
		release:    fallOver(in.Release),
		bend:       in.Bend,
		bendFall:   math.Sqrt(float64(fallOver(in.BendTime))),
	}
	for i, p := range t.sounded() {
		t.partials[i].fading = fading{level: float32(p.Level * n.Level), fall: fallOver(p.Decay)}
	}
	t.noise = noiseBand{
		fading: fading{level: float32(in.Noise.Level * n.Level), fall: fallOver(in.Noise.Decay)},
		random: seed | 1,
	}
}

func (t *tone) sounded() []Partial {
	return t.instrument.Partials[:min(len(t.instrument.Partials), MaxPartials)]
}

// stop fades the note out as fast as can be done without a click.
func (t *tone) stop() { t.cut, t.length, t.release = true, 0, fallOver(cutTime) }

// loudness is the level that the note has, or will have when its attack is over.
func (t *tone) loudness() float32 {
	sum := t.noise.level
	for i := range t.sounded() {
		sum += t.partials[i].level
	}
	return sum * t.gate
}

// mix adds the next block to out, and reports whether there is more.
func (t *tone) mix(out *block) bool {
	t.age++
	if t.age <= 0 {
		return !t.cut
	}
	if t.age > t.length {
		t.gate *= t.release
	}
	if t.age == max(t.length, t.attack)+1 && t.instrument.Release <= 0 {
		t.stopSteadyParts()
	}
	envelope := t.gate * min(float32(t.age)/float32(t.attack), 1)
	more := t.loudness() > inaudible
	if !more {
		envelope = 0
	}
	hertz := t.pitch()

	var mono [blockFrames]float32
	for i, p := range t.sounded() {
		if o := &t.partials[i]; o.level > inaudible/4 && hertz*p.Ratio < highestHertz {
			o.add(&mono, p.Wave, hertz*p.Ratio, envelope)
		} else {
			o.level = 0
		}
	}
	if t.noise.level > inaudible/4 {
		t.noise.add(&mono, hertz*t.instrument.Noise.Ratio, t.instrument.Noise.Focus, envelope)
	}
	for i, s := range &mono {
		out[i].Left += s * t.left
		out[i].Right += s * t.right
	}
	return more
}

func (t *tone) stopSteadyParts() {
	fall := fallOver(cutTime)
	for i := range t.sounded() {
		if t.partials[i].fall == 1 {
			t.partials[i].fall = fall
		}
	}
	if t.noise.fall == 1 {
		t.noise.fall = fall
	}
}

func (t *tone) pitch() float64 {
	semitones := t.bend
	t.bend *= t.bendFall
	if depth := t.instrument.Vibrato; depth != 0 {
		seconds := float64(t.age) * blockSeconds
		semitones += depth * min(seconds/vibratoSeconds, 1) * math.Sin(2*math.Pi*vibratoHertz*seconds)
	}
	if semitones == 0 {
		return t.hertz
	}
	return t.hertz * math.Exp2(semitones/12)
}

type oscillator struct {
	fading
	phase uint32
}

func (o *oscillator) add(out *[blockFrames]float32, wave *Wave, hertz float64, envelope float32) {
	const fractionBits = 32 - waveBits
	if wave == nil {
		wave = sine
	}
	level, step := o.ramp(envelope)
	phase, advance := o.phase, uint32(hertz*((1<<32)/float64(SampleRate)))
	for i := range out {
		at := phase >> fractionBits
		between := float32(int32(phase&(1<<fractionBits-1))) * (1.0 / (1 << fractionBits))
		a, b := wave.samples[at], wave.samples[at+1]
		out[i] += (a + (b-a)*between) * level
		level += step
		phase += advance
	}
	o.phase = phase
}

// noiseBand is white noise through a state-variable band-pass filter in its trapezoidal form,
// which stays stable while the centre sweeps.
type noiseBand struct {
	fading
	random    uint32
	band, low float32
}

func (n *noiseBand) add(out *[blockFrames]float32, hertz, focus float64, envelope float32) {
	g := math.Tan(math.Pi * min(max(hertz, 20), highestHertz) / SampleRate)
	damping := 1 / (0.7 + max(focus, 0))
	a1 := float32(1 / (1 + g*(g+damping)))
	a2 := float32(g) * a1
	a3 := float32(g) * a2
	// A narrow or low band passes less of the noise; this evens that out.
	scale := float32(math.Sqrt(damping*(1+g*(g+damping))/g)) * 0.6 / (1 << 31)

	level, step := n.ramp(envelope)
	random, band, low := n.random, n.band, n.low
	for i := range out {
		random = random*1664525 + 1013904223
		in := float32(int32(random))*scale - low
		passed := a1*band + a2*in
		low += 2 * (a2*band + a3*in)
		band = 2*passed - band
		out[i] += passed * level
		level += step
	}
	n.random, n.band, n.low = random, band, low
}
