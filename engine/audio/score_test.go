package audio_test

import (
	"bytes"
	"encoding/hex"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/engine/audio"
)

func oneLine(chords, notes string, in *audio.Instrument) audio.Score {
	return audio.Score{Tempo: 120, Beats: 4, Loop: []audio.Section{{
		Chords: chords, Lines: []audio.Line{{Instrument: in, Notes: notes, Level: 0.5}},
	}}}
}

func metronome() *audio.Song { return audio.MustCompose(oneLine("C", "C7 C7 C7 C7", tick)) }

// onsets returns the second at which each tick starts.
func onsets(frames []audio.Frame) (seconds []float64) {
	for i, f := range frames {
		at := float64(i) / audio.SampleRate
		if f.Left > 0.15 && (seconds == nil || at > seconds[len(seconds)-1]+0.05) {
			seconds = append(seconds, at)
		}
	}
	return seconds
}

func TestStepsShareTheirBarAndTheLoopSkipsTheIntro(t *testing.T) {
	score := oneLine("C", "C7 . . C7 - C7 . .", tick)
	score.Intro = oneLine("C", ". C7", tick).Loop
	m := audio.NewMixer()
	m.PlayMusic(audio.MustCompose(score))
	got, want := onsets(render(m, 5900*time.Millisecond)), []float64{1, 2, 2.75, 3.25, 4, 4.75, 5.25}
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 0.004 }) {
		t.Errorf("notes at %v, want %v", got, want)
	}
}

func TestNotesFollowTheChord(t *testing.T) {
	for _, c := range []struct {
		chord, note string
		hertz       float64
	}{
		{"C", "A4", 440}, {"C", "Bb3", 233.08}, {"C", "F#5!", 739.99}, {"C", "x", 261.63},
		{"Am", "1", 220}, {"Am", "2", 261.63}, {"A", "2", 277.18}, {"Am", "4", 440}, {"Am7", "1", 196},
		{"Am", "b", 110}, {"F/A", "b", 110}, {"Am", "f", 164.81}, {"Adim", "f", 155.56}, {"Am", "o", 220},
	} {
		m := audio.NewMixer()
		m.PlayMusic(audio.MustCompose(oneLine(c.chord, c.note, flute)))
		if got := strength(render(m, time.Second), c.hertz); got < 0.1 {
			t.Errorf("%s over %s has only %.3f at %v Hz", c.note, c.chord, got, c.hertz)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for want, score := range map[string]audio.Score{
		`loop section 1, line 1, bar 2: "H4" is not a note`: oneLine("C | C", "C4 | H4", tick),
		`bar 1: "C44" is not a note`:                        oneLine("C", "C44", tick),
		`bar 1: "C4+" is not a note`:                        oneLine("C", "C4+", tick),
		`chords, bar 2: "Cmoll" is not a chord`:             oneLine("C | Cmoll", "1", tick),
		`"C/" is not a chord`:                               oneLine("C/", "1", tick),
		"7 steps do not divide 4 beats":                     oneLine("C", "1 2 3 4 5 6 7", tick),
		"0 steps":                                           oneLine("", "1", tick),
		"2 bars do not repeat evenly in the section's 3":    oneLine("C | F | G", "1 | 2", tick),
		"nothing to hold":                                   oneLine("C", "- 1", tick),
		"no Instrument":                                     oneLine("C", "1", nil),
		"Tempo and Beats":                                   {},
	} {
		if _, err := audio.Compose(score); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestKeepTimePutsBeatsOnTheGamesClock(t *testing.T) {
	for _, c := range []struct{ startBeat, speed float64 }{{0.1, 1}, {-0.15, 1}, {1.5, 1}, {402.7, 0.7}} {
		m := audio.NewMixer()
		m.PlayMusic(metronome())
		gameBeat := func(seconds float64) float64 { return c.startBeat + seconds*2*c.speed }
		var frames []audio.Frame
		for range 400 {
			m.KeepTime(gameBeat(float64(len(frames))/audio.SampleRate), c.speed)
			frames = append(frames, render(m, 20*time.Millisecond)...)
		}
		heard := onsets(frames)
		for _, at := range heard[len(heard)-5:] {
			if off := math.Remainder(gameBeat(at), 1); math.Abs(off) > 0.02 {
				t.Errorf("%+v: the beat at %.2f s is %.3f beats off", c, at, off)
			}
		}
	}
}

func TestWriteWAV(t *testing.T) {
	var file bytes.Buffer
	if err := audio.WriteWAV(&file, []audio.Frame{{Left: 0.5, Right: -3}}); err != nil {
		t.Fatal(err)
	}
	const want = "524946462800000057415645666d7420100000000100020080bb000000ee0200040010006461746104000000ff3f0180"
	if got := hex.EncodeToString(file.Bytes()); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func FuzzNotation(f *testing.F) {
	f.Add("Am | F G7 | C/E | -", "C4+F#5! . 1 b? | f - o x")
	f.Fuzz(func(t *testing.T, chords, notes string) {
		song, err := audio.Compose(oneLine(chords, notes, tick))
		if err != nil {
			return
		}
		if _, loop := song.Duration(); loop != time.Duration(1+strings.Count(chords, "|"))*2*time.Second {
			t.Errorf("%q lasts %v", chords, loop)
		}
	})
}
