// Package timbre holds the instruments that Vitrail's music and effects share. Each peaks near 1.
package timbre

import (
	"time"

	"github.com/mullion/mullion/engine/audio"
)

const ms = time.Millisecond

var (
	reedWave  = audio.NewWave(1, 0.62, 0.48, 0.2, 0.27, 0.1, 0.11, 0.04, 0.04)
	nasalWave = audio.NewWave(1, 0.35, 0.6, 0.22, 0.24, 0.07, 0.09, 0.02)
	fullWave  = audio.NewWave(1, 0.8, 0.5, 0.55, 0.16, 0.3, 0.05, 0.22, 0, 0.06, 0, 0.08)
	roundWave = audio.NewWave(1, 0.45, 0.16, 0.07)
)

// Glass is a struck goblet. The two lowest partials beat, as the halves of a real one do.
var Glass = &audio.Instrument{
	Partials: []audio.Partial{
		{Ratio: 1, Level: 0.52, Decay: 2700 * ms},
		{Ratio: 1.003, Level: 0.2, Decay: 2100 * ms},
		{Ratio: 2.32, Level: 0.13, Decay: 420 * ms},
		{Ratio: 4.25, Level: 0.1, Decay: 220 * ms},
		{Ratio: 6.63, Level: 0.05, Decay: 110 * ms},
	},
	Noise: audio.Noise{Level: 0.08, Ratio: 7, Focus: 1, Decay: 25 * ms},
}

// Bead is a small piece of glass that stops soon, for quick figures.
var Bead = &audio.Instrument{
	Partials: []audio.Partial{
		{Ratio: 1, Level: 0.75, Decay: 620 * ms},
		{Ratio: 4, Level: 0.18, Decay: 150 * ms},
		{Ratio: 9.2, Level: 0.07, Decay: 60 * ms},
	},
}

// Rim is a wet finger on the rim of a glass.
var Rim = &audio.Instrument{
	Partials: []audio.Partial{{Ratio: 1, Level: 0.72}, {Ratio: 2.002, Level: 0.18}, {Ratio: 3, Level: 0.07}},
	Noise:    audio.Noise{Level: 0.02, Ratio: 2, Focus: 8},
	Attack:   110 * ms, Release: 900 * ms, Vibrato: 0.1,
}

// Handbell is tuned to its twelfth, so it sits in major and minor chords alike.
var Handbell = &audio.Instrument{
	Partials: []audio.Partial{
		{Ratio: 1, Level: 0.46, Decay: 2300 * ms},
		{Ratio: 2.003, Level: 0.16, Decay: 1400 * ms},
		{Ratio: 3, Level: 0.22, Decay: 1000 * ms},
		{Ratio: 4.08, Level: 0.08, Decay: 480 * ms},
		{Ratio: 5.43, Level: 0.07, Decay: 300 * ms},
	},
	Noise: audio.Noise{Level: 0.1, Ratio: 6, Focus: 1, Decay: 30 * ms},
}

// TowerBell has a cast bell's hum, minor third and fifth. It suits minor chords only.
var TowerBell = &audio.Instrument{
	Partials: []audio.Partial{
		{Ratio: 0.5, Level: 0.17, Decay: 4800 * ms},
		{Ratio: 1, Level: 0.2, Decay: 3600 * ms},
		{Ratio: 1.19, Level: 0.14, Decay: 2600 * ms},
		{Ratio: 1.5, Level: 0.06, Decay: 1800 * ms},
		{Ratio: 2, Level: 0.23, Decay: 2200 * ms},
		{Ratio: 3.01, Level: 0.11, Decay: 1100 * ms},
		{Ratio: 4.13, Level: 0.07, Decay: 700 * ms},
		{Ratio: 5.41, Level: 0.04, Decay: 350 * ms},
	},
	Noise: audio.Noise{Level: 0.12, Ratio: 8, Decay: 45 * ms},
}

// Harmonium is two ranks of reeds, tuned a hair apart, for held chords.
var Harmonium = &audio.Instrument{
	Partials: []audio.Partial{{Ratio: 0.9988, Level: 0.62, Wave: reedWave}, {Ratio: 1.0022, Level: 0.38, Wave: reedWave}},
	Attack:   140 * ms, Release: 600 * ms,
}

// Reed is a solo stop, with a little wind in it.
var Reed = &audio.Instrument{
	Partials: []audio.Partial{{Ratio: 1, Level: 0.78, Wave: nasalWave}, {Ratio: 1.003, Level: 0.2, Wave: roundWave}},
	Noise:    audio.Noise{Level: 0.07, Ratio: 3, Focus: 3, Decay: 220 * ms},
	Attack:   24 * ms, Release: 260 * ms, Vibrato: 0.13,
	Bend: -0.3, BendTime: 50 * ms,
}

// FullOrgan is every stop out. It speaks at once.
var FullOrgan = &audio.Instrument{
	Partials: []audio.Partial{{Ratio: 1, Level: 0.66, Wave: fullWave}, {Ratio: 1.004, Level: 0.34, Wave: reedWave}},
	Attack:   10 * ms, Release: 190 * ms,
}

// Pedal is the organ's held bass.
var Pedal = &audio.Instrument{
	Partials: []audio.Partial{{Ratio: 1, Level: 0.8, Wave: roundWave}, {Ratio: 1, Level: 0.2, Wave: fullWave}},
	Attack:   35 * ms, Release: 320 * ms,
}

// Pluck is a bass whose reedy edge fades before its body.
var Pluck = &audio.Instrument{
	Partials: []audio.Partial{
		{Ratio: 1, Level: 0.66, Decay: 2200 * ms, Wave: roundWave},
		{Ratio: 1, Level: 0.38, Decay: 420 * ms, Wave: fullWave},
	},
	Attack: 4 * ms, Release: 130 * ms,
}

// Drum is a large drum with a felt beater, when played at middle C.
var Drum = &audio.Instrument{
	Partials: []audio.Partial{{Ratio: 0.2, Level: 0.9, Decay: 380 * ms}, {Ratio: 0.34, Level: 0.16, Decay: 130 * ms}},
	Noise:    audio.Noise{Level: 0.1, Ratio: 1.6, Decay: 35 * ms},
	Bend:     15, BendTime: 55 * ms,
}

// Tabor is a small hand drum.
var Tabor = &audio.Instrument{
	Partials: []audio.Partial{{Ratio: 0.5, Level: 0.7, Decay: 330 * ms}, {Ratio: 0.8, Level: 0.2, Decay: 150 * ms}},
	Noise:    audio.Noise{Level: 0.18, Ratio: 3, Decay: 60 * ms},
	Bend:     5, BendTime: 90 * ms,
}

// Brush is a snare played with wire.
var Brush = &audio.Instrument{
	Partials: []audio.Partial{{Ratio: 0.72, Level: 0.4, Decay: 120 * ms}},
	Noise:    audio.Noise{Level: 0.7, Ratio: 11, Decay: 230 * ms},
	Attack:   3 * ms, Bend: 3, BendTime: 40 * ms,
}

// Shaker is sand in a jar.
var Shaker = &audio.Instrument{
	Noise:  audio.Noise{Level: 1, Ratio: 30, Focus: 1, Decay: 95 * ms},
	Attack: 7 * ms,
}

// Anvil is struck iron, with no clear pitch.
var Anvil = &audio.Instrument{
	Partials: []audio.Partial{
		{Ratio: 1, Level: 0.25, Decay: 260 * ms},
		{Ratio: 1.47, Level: 0.22, Decay: 330 * ms},
		{Ratio: 2.09, Level: 0.2, Decay: 200 * ms},
		{Ratio: 2.76, Level: 0.16, Decay: 280 * ms},
		{Ratio: 4.11, Level: 0.1, Decay: 130 * ms},
	},
	Noise: audio.Noise{Level: 0.25, Ratio: 4, Decay: 35 * ms},
}

// Surf is a slow swell of air or water.
var Surf = &audio.Instrument{
	Noise:  audio.Noise{Level: 1, Ratio: 6, Focus: 0.3},
	Attack: 1300 * ms, Release: 3000 * ms, Bend: -16, BendTime: 1800 * ms,
}
