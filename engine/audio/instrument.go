package audio

import (
	"math"
	"time"
)

// Instrument describes a timbre as partials and a band of noise under one envelope. It must not
// change once it has been played.
type Instrument struct {
	// Partials are the pitched components. At most [MaxPartials] are sounded.
	Partials []Partial
	// Noise is the unpitched component: a strike, a breath or a hiss.
	Noise Noise
	// Attack is the time from silence to full level. Zero gives a strike.
	Attack time.Duration
	// Release is the time in which a note that has ended falls by 60 dB. Zero means that the
	// note's length is ignored and it rings for as long as its partials do; those that have no
	// Decay of their own then stop with the note.
	Release time.Duration
	// Bend is how many semitones sharp a note starts, or flat if negative. Nearly all of it is
	// gone after BendTime.
	Bend     float64
	BendTime time.Duration
	// Vibrato is the depth, in semitones, of a 5 Hz waver that grows while a note is held.
	Vibrato float64
}

// MaxPartials is the number of an [Instrument]'s partials that are sounded.
const MaxPartials = 8

// Partial is one oscillator of an [Instrument].
type Partial struct {
	// Ratio is the frequency, as a multiple of the note's.
	Ratio float64
	// Level is the peak amplitude.
	Level float64
	// Decay is the time in which it falls by 60 dB. Zero holds it steady.
	Decay time.Duration
	// Wave is its shape. Nil is a sine.
	Wave *Wave
}

// Noise is a band of noise that follows the note's pitch and bend.
type Noise struct {
	// Level is roughly the peak amplitude. Zero is no noise.
	Level float64
	// Ratio is the centre of the band, as a multiple of the note's frequency.
	Ratio float64
	// Focus narrows the band: 0 is a hiss and 10 is nearly a whistle.
	Focus float64
	// Decay is the time in which it falls by 60 dB. Zero holds it steady.
	Decay time.Duration
}

const (
	waveBits    = 10
	waveSamples = 1 << waveBits
)

// Wave is one cycle of a periodic tone. It costs the same to play however many harmonics it has.
type Wave struct {
	samples [waveSamples + 1]float32 // the first is repeated last, for interpolation
}

// NewWave returns the wave with the given levels of its first, second and further harmonics,
// scaled to a peak of 1.
func NewWave(harmonics ...float64) *Wave {
	var wave Wave
	var peak float32
	for i := range wave.samples {
		var sum float64
		for h, level := range harmonics {
			// Staggered phases keep the harmonics from piling up into one spike.
			sum += level * math.Sin(2*math.Pi*float64((h+1)*i)/waveSamples+float64(h*h))
		}
		wave.samples[i] = float32(sum)
		peak = max(peak, float32(math.Abs(sum)))
	}
	if peak > 0 {
		for i := range wave.samples {
			wave.samples[i] /= peak
		}
	}
	return &wave
}

var sine = NewWave(1)

// Key is a pitch in semitones: 60 is middle C and 69 is 440 Hz. It may be fractional.
type Key float64

func (k Key) hertz() float64 { return 440 * math.Exp2(float64(k-69)/12) }
