// Package audio plays a game's sound: files, a synthesiser and a sequencer, through one mixer. It needs no cgo.
//
// A [Clip] is a short file held in memory, and a [Track] is music that is decoded as it plays. Both read WAV, and Ogg
// Vorbis and MP3 if the program imports audio/ogg and audio/mp3.
//
// Sound can be made without files too. An [Instrument] describes a timbre, a [Sound] is a few notes that make an effect,
// and a [Score] is a piece of music written as text.
//
// A [Mixer] plays them all, and [Open] connects it to the speakers.
package audio

// SampleRate is the number of frames in a second of a [Mixer]'s sound. A file may have any rate.
const SampleRate = 48000

// Frame is one instant of stereo sound. Full scale is -1 to 1.
type Frame struct{ Left, Right float32 }
