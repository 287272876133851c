package audio

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"
)

// Score is a piece of music as it is written. [Compose] makes it playable.
type Score struct {
	// Tempo is in beats a minute.
	Tempo float64
	// Beats is the number of beats in a bar.
	Beats int
	// Intro is played once. Loop follows, and repeats for ever. Either may be empty.
	Intro, Loop []Section
}

// Section is some bars of harmony and the lines that are played over them.
type Section struct {
	// Chords sets the harmony and the section's length, as in "Am | F G | C/E | -". Bars are
	// parted by "|", a bar's chords share it equally, and "-" holds the chord before. A chord is a
	// root, then one of m, 7, m7, maj7, 6, m6, sus2, sus4, add9, madd9, dim, dim7, m7b5, aug and 5
	// or nothing, then an optional "/" and bass note.
	Chords string
	Lines  []Line
}

// Line is what one instrument plays in a [Section].
type Line struct {
	Instrument *Instrument
	// Notes is bars parted by "|", repeated to fill the section. A bar's steps, parted by spaces,
	// share it equally, and their number must divide twelve times the beats. A step is:
	//
	//	C4 F#5 Bb3   that note; C4 is middle C
	//	1 to 9       the chord's notes, counted upwards from G3
	//	b f o        the chord's bass (from E2 up), the chord's fifth above it, the octave of the bass
	//	x            middle C, for drums
	//	.            a rest
	//	-            the step before, held
	//
	// "+" joins notes that sound together. A final "!" accents a step and "?" softens it.
	Notes string
	// Level scales the instrument's own levels.
	Level float64
	// Pan runs from -1, left, to 1, right.
	Pan float64
	// Transpose raises every note by so many semitones.
	Transpose float64
}

// Song is a [Score] ready for [Mixer.PlayMusic]. It never changes, and may be shared.
type Song struct {
	events            []event // in order of time
	beatsPerSecond    float64
	barBeats          float64
	introBeats, beats float64
}

type event struct {
	beat, beats float64
	instrument  *Instrument
	key         Key
	level, pan  float64
}

// Compose reads a score. Its error names the section, line and bar of the first mistake.
func Compose(score Score) (*Song, error) {
	if !(score.Tempo > 0) || score.Beats <= 0 {
		return nil, errors.New("audio: a score's Tempo and Beats must be above zero")
	}
	song := &Song{beatsPerSecond: score.Tempo / 60, barBeats: float64(score.Beats)}
	for i, section := range score.Intro {
		if err := song.add(section, score.Beats); err != nil {
			return nil, fmt.Errorf("audio: intro section %d, %w", i+1, err)
		}
	}
	song.introBeats = song.beats
	for i, section := range score.Loop {
		if err := song.add(section, score.Beats); err != nil {
			return nil, fmt.Errorf("audio: loop section %d, %w", i+1, err)
		}
	}
	slices.SortStableFunc(song.events, func(a, b event) int { return cmp.Compare(a.beat, b.beat) })
	return song, nil
}

// MustCompose is [Compose] for a score in the program's source. It panics on a mistake.
func MustCompose(score Score) *Song {
	song, err := Compose(score)
	if err != nil {
		panic(err)
	}
	return song
}

// Duration returns the length of the song's intro and of one turn of its loop.
func (s *Song) Duration() (intro, loop time.Duration) {
	beat := float64(time.Second) / s.beatsPerSecond
	return time.Duration(s.introBeats * beat), time.Duration((s.beats - s.introBeats) * beat)
}

func (s *Song) add(section Section, barBeats int) error {
	harmony, pulses, err := readHarmony(section.Chords, barBeats)
	if err != nil {
		return fmt.Errorf("chords, %w", err)
	}
	for i, line := range section.Lines {
		if err := s.addLine(line, harmony, pulses, barBeats); err != nil {
			return fmt.Errorf("line %d, %w", i+1, err)
		}
	}
	s.beats += float64(pulses / beatPulses)
	return nil
}

func (s *Song) addLine(line Line, harmony harmony, sectionPulses, barBeats int) error {
	if line.Instrument == nil {
		return errors.New("no Instrument is set")
	}
	steps, pulses, err := readSteps(line.Notes, barBeats)
	if err != nil {
		return err
	}
	if sectionPulses%pulses != 0 {
		bar := barBeats * beatPulses
		return fmt.Errorf("%d bars do not repeat evenly in the section's %d", pulses/bar, sectionPulses/bar)
	}
	for start := 0; start < sectionPulses; start += pulses {
		for _, step := range steps {
			keys, stress, err := readNotes(step.text, harmony.at(start+step.pulse))
			if err != nil {
				return fmt.Errorf("bar %d: %w", step.bar, err)
			}
			for _, key := range keys {
				s.events = append(s.events, event{
					beat:       s.beats + float64(start+step.pulse)/beatPulses,
					beats:      float64(step.pulses)/beatPulses - breathBeats,
					instrument: line.Instrument,
					key:        key + Key(line.Transpose),
					level:      line.Level * stress,
					pan:        line.Pan,
				})
			}
		}
	}
	return nil
}
