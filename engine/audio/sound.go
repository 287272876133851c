package audio

import "time"

// Sound is an effect: a few notes that start together or in turn. It must not change once it has
// been played.
type Sound struct {
	Notes []Note
	// Gap is the least time between two starts. A request that comes sooner is dropped, so that
	// fifty hits in one tick make one hit's noise. Zero means 30 ms.
	Gap time.Duration
}

const defaultGap = 30 * time.Millisecond

// Note is one note of a [Sound].
type Note struct {
	Instrument *Instrument
	Key        Key
	// At is the delay from the start of the sound.
	At time.Duration
	// Length is how long the note is held before its release.
	Length time.Duration
	// Level scales the instrument's own levels.
	Level float64
}

// Cue varies one playing of a [Sound] or a [Clip]. The zero Cue plays it as written, in the centre.
type Cue struct {
	// Pan runs from -1, left, to 1, right.
	Pan float64
	// Transpose raises every note by so many semitones.
	Transpose float64
	// Decibels makes it louder, or quieter if negative.
	Decibels float64
}
