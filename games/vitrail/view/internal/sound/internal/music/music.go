// Package music holds Vitrail's scores, in the notation of [audio.Line].
//
// One figure runs through them: up a third, up a fifth, and a step back, like a bird taking off.
// The menu states it, the Rose Window and the Eclipse darken it, and the ending lets it land.
package music

import "github.com/mullion/mullion/engine/audio"

// Theme is a piece, and the key that effects are tuned to while it plays.
type Theme struct {
	Name  string
	Score func() audio.Score
	// Key is the semitones from C to the piece's major key, or to the relative major of its minor.
	Key float64
}

// The themes that belong to no stage.
var (
	Menu     = &Theme{"menu", menu, 2}
	Ending   = &Theme{"ending", ending, 2}
	Cleared  = &Theme{"cleared", cleared, 2}
	Defeated = &Theme{"defeated", defeated, 5}
)

// Stages and Bosses hold the themes of the five stages, in order. A boss keeps its stage's notes.
var (
	Stages = [...]*Theme{
		{"orchard", orchard, -5}, {"foundry", foundry, -5}, {"tide", tide, 3},
		{"library", library, 2}, {"rose", rose, 5},
	}
	Bosses = [...]*Theme{
		{"weathercock", weathercock, -5}, {"carillon", carillon, -5}, {"bellows", bellows, 3},
		{"index", index, 2}, {"eclipse", eclipse, 5},
	}
)

// strain is a tune with its harmony.
type strain struct{ chords, tune string }

// lead is an instrument that takes a strain's tune.
type lead struct {
	instrument            *audio.Instrument
	level, pan, transpose float64
}

// band is an accompaniment. Its lines name chord notes, so it fits any strain.
type band []audio.Line

func (b band) with(lines ...audio.Line) band { return append(b[:len(b):len(b)], lines...) }

// vamp is the band alone.
func (b band) vamp(chords string) audio.Section { return audio.Section{Chords: chords, Lines: b} }

func (b band) play(s strain, leads ...lead) audio.Section {
	for _, l := range leads {
		b = b.with(l.line(s.tune))
	}
	return b.vamp(s.chords)
}

func (l lead) line(notes string) audio.Line {
	return audio.Line{Instrument: l.instrument, Notes: notes, Level: l.level, Pan: l.pan, Transpose: l.transpose}
}

// part is a line at its written pitch.
func part(instrument *audio.Instrument, level, pan float64, notes string) audio.Line {
	return lead{instrument, level, pan, 0}.line(notes)
}

// high is a line an octave above its written pitch.
func high(instrument *audio.Instrument, level, pan float64, notes string) audio.Line {
	return lead{instrument, level, pan, 12}.line(notes)
}
