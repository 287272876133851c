package audio

import (
	"fmt"
	"strings"
)

const (
	beatPulses  = 12   // the finest division of a beat: it holds sixteenths and triplets
	breathBeats = 0.06 // left silent after a note, so that a repeated one is heard twice
	middleC     = 60
	accented    = 1.35
	softened    = 0.55
)

// step is one word of a line, with the holds that follow it.
type step struct {
	text          string
	bar           int
	pulse, pulses int
}

// readSteps divides bars among their words. It also returns the length of them all.
func readSteps(text string, barBeats int) (steps []step, pulses int, err error) {
	barPulses := barBeats * beatPulses
	for i, bar := range strings.Split(text, "|") {
		words := strings.Fields(bar)
		if len(words) == 0 || barPulses%len(words) != 0 {
			return nil, 0, fmt.Errorf("bar %d: %d steps do not divide %d beats evenly", i+1, len(words), barBeats)
		}
		each := barPulses / len(words)
		for _, word := range words {
			switch {
			case word != "-":
				steps = append(steps, step{text: word, bar: i + 1, pulse: pulses, pulses: each})
			case len(steps) == 0:
				return nil, 0, fmt.Errorf("bar 1: %q has nothing to hold", word)
			default:
				steps[len(steps)-1].pulses += each
			}
			pulses += each
		}
	}
	return steps, pulses, nil
}

// readNotes returns the keys of one step and how hard they are struck.
func readNotes(word string, over chord) (keys []Key, stress float64, err error) {
	if word == "." {
		return nil, 0, nil
	}
	stress = 1
	if rest, ok := strings.CutSuffix(word, "!"); ok {
		word, stress = rest, accented
	} else if rest, ok := strings.CutSuffix(word, "?"); ok {
		word, stress = rest, softened
	}
	for name := range strings.SplitSeq(word, "+") {
		key, ok := readKey(name, over)
		if !ok {
			return nil, 0, fmt.Errorf("%q is not a note: write one like C4, F#5 or Bb3, or 1 to 9, b, f, o or x", word)
		}
		keys = append(keys, Key(key))
	}
	return keys, stress, nil
}

func readKey(name string, over chord) (key int, ok bool) {
	switch name {
	case "x":
		return middleC, true
	case "b":
		return over.bassKey(), true
	case "f":
		return keyAtOrAbove(over.bassKey()+1, over.fifth), true
	case "o":
		return over.bassKey() + 12, true
	case "1", "2", "3", "4", "5", "6", "7", "8", "9":
		return over.key(int(name[0] - '0')), true
	}
	pitch, octave, ok := readPitch(name)
	if !ok || len(octave) != 1 || octave[0] < '0' || octave[0] > '8' {
		return 0, false
	}
	return pitch + 12*int(octave[0]-'0'+1), true
}

// readPitch reads a letter and its sharp or flat, as semitones above C.
func readPitch(text string) (pitch int, rest string, ok bool) {
	if text == "" {
		return 0, "", false
	}
	pitch = strings.IndexByte("C D EF G A B", text[0])
	if pitch < 0 {
		return 0, "", false
	}
	if rest, ok := strings.CutPrefix(text[1:], "#"); ok {
		return pitch + 1, rest, true
	}
	if rest, ok := strings.CutPrefix(text[1:], "b"); ok {
		return pitch - 1, rest, true
	}
	return pitch, text[1:], true
}
