package audio_test

import (
	"math"
	"testing"
	"time"

	"github.com/mullion/mullion/engine/audio"
)

var (
	flute = &audio.Instrument{Partials: []audio.Partial{{Ratio: 1, Level: 1}}, Attack: 5 * time.Millisecond, Release: 50 * time.Millisecond}
	tick  = &audio.Instrument{Partials: []audio.Partial{{Ratio: 1, Level: 1, Decay: 30 * time.Millisecond}}}
)

func beep(key audio.Key, level float64, length time.Duration) *audio.Sound {
	return &audio.Sound{Notes: []audio.Note{{Instrument: flute, Key: key, Level: level, Length: length}}}
}

func render(m *audio.Mixer, d time.Duration) []audio.Frame {
	frames := make([]audio.Frame, d*audio.SampleRate/time.Second)
	m.Render(frames)
	return frames
}

func peak(frames []audio.Frame) (left, right float64) {
	for _, f := range frames {
		left, right = max(left, math.Abs(float64(f.Left))), max(right, math.Abs(float64(f.Right)))
	}
	return left, right
}

// strength is the amplitude of one frequency in the left channel.
func strength(frames []audio.Frame, hertz float64) float64 {
	var re, im float64
	for i, f := range frames {
		sin, cos := math.Sincos(2 * math.Pi * hertz * float64(i) / audio.SampleRate)
		re, im = re+float64(f.Left)*cos, im+float64(f.Left)*sin
	}
	return 2 * math.Hypot(re, im) / float64(len(frames))
}

// sharpestBend is the greatest second difference: tiny for low tones, and large at a click.
func sharpestBend(frames []audio.Frame) (sharpest float64) {
	for i := 2; i < len(frames); i++ {
		sharpest = max(sharpest, math.Abs(float64(frames[i].Left-2*frames[i-1].Left+frames[i-2].Left)))
	}
	return sharpest
}

// hum is a stream of one steady tone.
type hum struct {
	hertz, level float64
	frames       int
}

func (h *hum) Mix(out []audio.Frame) {
	for i := range out {
		s := float32(h.level * math.Sin(2*math.Pi*h.hertz*float64(h.frames)/audio.SampleRate))
		out[i].Left += s
		out[i].Right += s
		h.frames++
	}
}

func TestNotesAreInTune(t *testing.T) {
	for hertz, cue := range map[float64]audio.Cue{440: {}, 880: {Transpose: 12}} {
		m := audio.NewMixer()
		m.Play(beep(69, 0.5, time.Second), cue)
		frames := render(m, time.Second)
		if on, off := strength(frames, hertz), strength(frames, hertz+2); on < 0.25 || off > on/10 {
			t.Errorf("%v Hz has %.3f and 2 Hz higher has %.3f", hertz, on, off)
		}
	}
}

func TestPanningKeepsPower(t *testing.T) {
	for _, pan := range []float64{-1, -0.5, 0, 0.5, 1, 7} {
		m := audio.NewMixer()
		m.Play(beep(69, 0.5, time.Second), audio.Cue{Pan: pan})
		left, right := peak(render(m, 40*time.Millisecond))
		if math.Abs(math.Hypot(left, right)-0.5) > 0.01 || pan*(right-left) < math.Abs(pan)*0.2 {
			t.Errorf("pan %v gives %.3f left and %.3f right", pan, left, right)
		}
	}
}

func TestEachVolumeGovernsItsOwnBus(t *testing.T) {
	tones := map[audio.Bus]float64{audio.Music: 500, audio.Effects: 1000, audio.Voice: 1500}
	for _, muted := range []audio.Bus{audio.Master, audio.Music, audio.Effects, audio.Voice} {
		m := audio.NewMixer()
		m.SetVolume(muted, 0)
		for bus, hertz := range tones {
			m.Attach(bus, &hum{hertz: hertz, level: 0.1})
		}
		frames := render(m, time.Second)
		for bus, hertz := range tones {
			if heard, want := strength(frames, hertz) > 0.01, bus != muted && muted != audio.Master; heard != want {
				t.Errorf("with bus %d muted, bus %d heard = %v", muted, bus, heard)
			}
		}
	}
}

func TestSpeechLowersTheMusicForAWhile(t *testing.T) {
	m := audio.NewMixer()
	m.Attach(audio.Music, &hum{hertz: 500, level: 0.1})
	settled := func() float64 {
		render(m, 3*time.Second)
		return strength(render(m, time.Second/2), 500)
	}
	alone := settled()
	detach := m.Attach(audio.Voice, &hum{hertz: 1500, level: 0.1})
	under := settled()
	detach()
	if after := settled(); under > alone*0.6 || math.Abs(after-alone) > alone/20 {
		t.Errorf("music is %.3f alone, %.3f under speech and %.3f after", alone, under, after)
	}
}

func TestTheLimiterHoldsAnyLoadWithoutFlatteningIt(t *testing.T) {
	m := audio.NewMixer()
	m.Attach(audio.Voice, &hum{hertz: 1000, level: 30})
	render(m, 100*time.Millisecond)
	frames := render(m, time.Second)
	if tone, third := strength(frames, 1000), strength(frames, 3000); tone < 0.8 || third > 0.001 {
		t.Errorf("a loud tone comes out at %.3f with a third harmonic of %.4f", tone, third)
	}
	for i := range 500 {
		m.Play(beep(audio.Key(40+i%60), float64(i%9), time.Second), audio.Cue{})
		if left, right := peak(render(m, 3*time.Millisecond)); !(max(left, right) <= audio.Ceiling) {
			t.Fatalf("peak of %v", max(left, right))
		}
	}
}

func TestFiftyRequestsAtOnceSoundOnce(t *testing.T) {
	m, sound := audio.NewMixer(), beep(69, 0.1, time.Second)
	for range 50 {
		m.Play(sound, audio.Cue{Pan: -1})
	}
	if left, _ := peak(render(m, 40*time.Millisecond)); math.Abs(left-0.1) > 0.01 {
		t.Errorf("peak of %.3f, want one note's 0.1", left)
	}
	m.Play(sound, audio.Cue{Pan: 1})
	if _, right := peak(render(m, 10*time.Millisecond)); right < 0.09 {
		t.Error("the sound did not play again after its gap")
	}
}

func TestChangesDoNotClick(t *testing.T) {
	drone := func(note string) *audio.Song {
		return audio.MustCompose(audio.Score{Tempo: 240, Beats: 1, Loop: []audio.Section{{
			Chords: "C", Lines: []audio.Line{{Instrument: flute, Notes: note, Level: 0.3}},
		}}})
	}
	changes := map[string]func(*audio.Mixer){
		"loop":   func(*audio.Mixer) {},
		"mute":   func(m *audio.Mixer) { m.SetVolume(audio.Master, 0) },
		"stop":   func(m *audio.Mixer) { m.PlayMusic(nil) },
		"switch": func(m *audio.Mixer) { m.PlayMusic(drone("E3")) },
		"crowd": func(m *audio.Mixer) {
			for range 10 {
				m.Play(beep(45, 0.011, time.Second), audio.Cue{})
			}
		},
	}
	for name, change := range changes {
		m := audio.NewMixer()
		m.PlayMusic(drone("C3"))
		for range 40 {
			m.Play(beep(45, 0.01, time.Second), audio.Cue{})
		}
		frames := render(m, 111*time.Millisecond)
		change(m)
		if bend := sharpestBend(append(frames, render(m, time.Second)...)); bend > 0.003 {
			t.Errorf("%s: a step of %.4f", name, bend)
		}
	}
}

func TestEveryNoteEnds(t *testing.T) {
	m := audio.NewMixer()
	steady := &audio.Instrument{Partials: []audio.Partial{{Ratio: 1, Level: 1}}, Noise: audio.Noise{Level: 1, Ratio: 2}}
	m.Play(&audio.Sound{Notes: []audio.Note{{Instrument: steady, Key: 60, Level: 0.3, Length: time.Second / 10}}}, audio.Cue{})
	during, _ := peak(render(m, 4*time.Second))
	if after, _ := peak(render(m, time.Second/10)); during < 0.2 || after > 1e-4 {
		t.Errorf("peaks of %v during and %v after", during, after)
	}
}

func TestPlayingDoesNotAllocate(t *testing.T) {
	m, sound, frames := audio.NewMixer(), beep(60, 0.1, time.Second), make([]audio.Frame, 2000)
	m.PlayMusic(metronome())
	if n := testing.AllocsPerRun(50, func() {
		m.Play(sound, audio.Cue{})
		m.KeepTime(0, 1)
		m.Render(frames)
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
