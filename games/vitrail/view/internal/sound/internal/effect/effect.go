// Package effect holds Vitrail's sound effects. The Swifts are glass and the Tarnish is dull metal,
// so the ear can tell whose sound it is. Pitched effects use the five notes C, D, E, G and A, and
// are played in the key of the music. The more often a sound comes, the shorter and quieter it is.
package effect

import (
	"time"

	"github.com/mullion/mullion/engine/audio"
)

const ms = time.Millisecond

// Keys, by name.
const (
	c3, e3, g3, a3         audio.Key = 48, 52, 55, 57
	c4, d4, e4, g4, a4     audio.Key = 60, 62, 64, 67, 69
	c5, d5, e5, g5, a5     audio.Key = 72, 74, 76, 79, 81
	c6, d6, e6, g6, a6     audio.Key = 84, 86, 88, 91, 93
	c7, d7, e7, g7, a7, c8 audio.Key = 96, 98, 100, 103, 105, 108
)

type notes = []audio.Note

func sound(gap time.Duration, parts ...notes) *audio.Sound {
	s := &audio.Sound{Gap: gap}
	for _, part := range parts {
		s.Notes = append(s.Notes, part...)
	}
	return s
}

// strike sounds keys together.
func strike(in *audio.Instrument, level float64, keys ...audio.Key) notes {
	return run(in, level, 0, keys...)
}

// run sounds keys one after another, each for one step.
func run(in *audio.Instrument, level float64, step time.Duration, keys ...audio.Key) notes {
	var part notes
	for i, key := range keys {
		part = append(part, audio.Note{Instrument: in, Key: key, Level: level, At: time.Duration(i) * step, Length: step})
	}
	return part
}

// hold sounds keys together for a time.
func hold(in *audio.Instrument, level float64, length time.Duration, keys ...audio.Key) notes {
	part := strike(in, level, keys...)
	for i := range part {
		part[i].Length = length
	}
	return part
}

func after(delay time.Duration, part notes) notes {
	for i := range part {
		part[i].At += delay
	}
	return part
}

// air is a burst of noise about the note, which starts bend semitones away.
func air(focus, bend float64, attack, decay time.Duration) *audio.Instrument {
	return &audio.Instrument{
		Noise:  audio.Noise{Level: 1, Ratio: 1, Focus: focus, Decay: decay},
		Attack: attack, Bend: bend, BendTime: decay,
	}
}

// slide is a tone that starts bend semitones away and dies as it arrives.
func slide(wave *audio.Wave, bend float64, attack, decay time.Duration) *audio.Instrument {
	return &audio.Instrument{
		Partials: []audio.Partial{{Ratio: 1, Level: 1, Decay: decay, Wave: wave}},
		Attack:   attack, Bend: bend, BendTime: decay * 2 / 3,
	}
}

// swell is a held tone and its wind, which grow and slide to the note for as long as they last.
func swell(wave *audio.Wave, tone, wind, bend float64, length time.Duration) *audio.Instrument {
	return &audio.Instrument{
		Partials: []audio.Partial{{Ratio: 1, Level: tone, Wave: wave}},
		Noise:    audio.Noise{Level: wind, Ratio: 3, Focus: 2},
		Attack:   length * 3 / 4, Release: 100*ms + length/2, Bend: bend, BendTime: length * 2,
	}
}

var (
	buzz   = audio.NewWave(1, 0.7, 0.6, 0.4, 0.35, 0.2, 0.15)
	hollow = audio.NewWave(1, 0, 0.4, 0, 0.18, 0, 0.07)

	// shard is a splinter of glass landing.
	shard = &audio.Instrument{
		Partials: []audio.Partial{{Ratio: 1, Level: 0.6, Decay: 190 * ms}, {Ratio: 1.58, Level: 0.4, Decay: 110 * ms}},
		Noise:    audio.Noise{Level: 0.3, Ratio: 2, Decay: 20 * ms},
	}
	// lead is a knock on metal that does not ring.
	lead = &audio.Instrument{
		Partials: []audio.Partial{
			{Ratio: 1, Level: 0.5, Decay: 110 * ms}, {Ratio: 1.43, Level: 0.35, Decay: 80 * ms},
			{Ratio: 2.61, Level: 0.25, Decay: 55 * ms},
		},
		Noise: audio.Noise{Level: 0.35, Ratio: 3, Decay: 30 * ms},
	}
	crash  = air(0, 5, 0, 380*ms)
	rumble = air(0.5, 16, 10*ms, 1700*ms)
	thump  = slide(nil, 17, 0, 330*ms)
)
