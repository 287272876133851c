// Package audio makes a game's sound from data: it has a synthesiser, a sequencer, a mixer and an
// output, and needs neither sample files nor cgo.
//
// An [Instrument] describes a timbre. A [Sound] is a few notes that make an effect, and a [Score]
// is a piece of music written as text. A [Mixer] plays both, and [Open] connects it to the
// speakers. Everything is synthesised as it is heard, so nothing is loaded at start-up.
package audio

// SampleRate is the number of frames in a second, everywhere in this package.
const SampleRate = 48000

// Frame is one instant of stereo sound. Full scale is -1 to 1.
type Frame struct{ Left, Right float32 }
