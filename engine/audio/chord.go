package audio

import (
	"fmt"
	"slices"
	"strings"
)

// Every chord is voiced upwards from the same key, so that its notes move little at a change.
const (
	lowestChordKey = 55 // G3
	lowestBassKey  = 40 // E2
)

// chord holds pitches as semitones above C.
type chord struct {
	pulse       int // where it starts in its section
	bass, fifth int
	members     [12]bool
}

func pitchOf(key int) int { return (key + 12) % 12 }

func keyAtOrAbove(lowest, pitch int) int { return lowest + (pitch+12-pitchOf(lowest))%12 }

func (c chord) bassKey() int { return keyAtOrAbove(lowestBassKey, c.bass) }

// key returns the chord's nth note, counted from 1.
func (c chord) key(n int) int {
	for key := lowestChordKey; ; key++ {
		if c.members[pitchOf(key)] {
			n--
			if n == 0 {
				return key
			}
		}
	}
}

// chordShapes gives each quality's semitones above the root, the fifth first.
var chordShapes = map[string][]int{
	"": {7, 4}, "m": {7, 3}, "5": {7}, "aug": {8, 4},
	"7": {7, 4, 10}, "m7": {7, 3, 10}, "maj7": {7, 4, 11}, "6": {7, 4, 9}, "m6": {7, 3, 9},
	"sus2": {7, 2}, "sus4": {7, 5}, "add9": {7, 4, 2}, "madd9": {7, 3, 2},
	"dim": {6, 3}, "dim7": {6, 3, 9}, "m7b5": {6, 3, 10},
}

func readChord(symbol string) (c chord, ok bool) {
	name, bassName, inverted := strings.Cut(symbol, "/")
	root, quality, ok := readPitch(name)
	shape := chordShapes[quality]
	if !ok || shape == nil {
		return chord{}, false
	}
	c.bass, c.fifth = pitchOf(root), pitchOf(root+shape[0])
	c.members[pitchOf(root)] = true
	for _, interval := range shape {
		c.members[pitchOf(root+interval)] = true
	}
	if inverted {
		bass, rest, ok := readPitch(bassName)
		if !ok || rest != "" {
			return chord{}, false
		}
		c.bass = pitchOf(bass)
	}
	return c, true
}

// harmony is a section's chords, in order.
type harmony []chord

func readHarmony(text string, barBeats int) (h harmony, pulses int, err error) {
	steps, pulses, err := readSteps(text, barBeats)
	if err != nil {
		return nil, 0, err
	}
	for _, step := range steps {
		c, ok := readChord(step.text)
		if !ok {
			return nil, 0, fmt.Errorf("bar %d: %q is not a chord: write one like C, F#m, Bb7 or G/B", step.bar, step.text)
		}
		c.pulse = step.pulse
		h = append(h, c)
	}
	return h, pulses, nil
}

func (h harmony) at(pulse int) chord {
	after, _ := slices.BinarySearchFunc(h, pulse+1, func(c chord, p int) int { return c.pulse - p })
	return h[after-1]
}
