package audio_test

import (
	"math"
	"testing"
	"time"

	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/internal/faketime"
)

// impurity is how far below a tone at half of full scale everything else is, in decibels. The frames hold whole cycles.
func impurity(frames []audio.Frame, hertz float64) float64 {
	var power float64
	for _, f := range frames {
		power += float64(f.Left) * float64(f.Left) / float64(len(frames))
	}
	tone := strength(frames, hertz)
	return -10 * math.Log10(math.Abs(power-tone*tone/2)/0.125)
}

func TestAnyRateKeepsItsPitchAndGainsNoOtherTone(t *testing.T) {
	for _, rate := range []int{8000, 11025, 22050, 32000, 44100, 47999, 48000, 96000, 192000, 384000} {
		for _, hertz := range []float64{440, float64(min(rate, 48000) * 35 / 1000 * 10)} {
			file := sineFile(rate, rate/5, hertz)
			for kind, frames := range map[string][]audio.Frame{
				"clip":  playClip(clipOf(file), audio.Cue{}, time.Second/5),
				"track": playTrack(t, trackOf(file), time.Second/5),
			} {
				frames = frames[2400:7200]
				if level, rest := strength(frames, hertz), impurity(frames, hertz); math.Abs(level-0.5) > 0.001 || rest < 75 {
					t.Errorf("a %s of %v Hz at %d Hz has level %.4f, and other tones %.0f dB down", kind, hertz, rate, level, rest)
				}
			}
		}
	}
}

func TestWhatIsTooHighToPlayDoesNotAlias(t *testing.T) {
	for name, frames := range map[string][]audio.Frame{
		"a clip at 96 kHz":  playClip(clipOf(sineFile(96000, 19200, 26000)), audio.Cue{}, time.Second/10),
		"a track at 96 kHz": playTrack(t, trackOf(sineFile(96000, 19200, 40000)), time.Second/10),
		"an octave up":      playClip(clipOf(sineFile(44100, 22050, 15000)), audio.Cue{Transpose: 12}, time.Second/10),
	} {
		if left, _ := peak(frames[480:]); left > 0.5*math.Pow(10, -75.0/20) {
			t.Errorf("%s leaves %.0f dB", name, 20*math.Log10(left/0.5))
		}
	}
}

func TestACueSetsAClipsPitchLevelAndPan(t *testing.T) {
	clip := clipOf(sineFile(44100, 44100, 400))
	for _, c := range []struct {
		cue                audio.Cue
		hertz, left, right float64
	}{
		{audio.Cue{Transpose: 12, Pan: -1}, 800, 0.5, 0},
		{audio.Cue{Transpose: -12, Pan: 0.5}, 200, 0.354, 0.5},
		{audio.Cue{Transpose: 12 * math.Log2(1.5), Decibels: -20}, 600, 0.05, 0.05},
		{audio.Cue{Transpose: 1000, Pan: -7}, 1600, 0.5, 0},
		{audio.Cue{Transpose: math.NaN(), Pan: math.NaN(), Decibels: math.NaN()}, 400, 0.5, 0.5},
	} {
		m := audio.NewMixer()
		playing := m.LoopClip(clip, audio.Cue{})
		render(m, 10*time.Millisecond)
		playing.Set(c.cue)
		for _, frames := range [][]audio.Frame{playClip(clip, c.cue, time.Second/5), render(m, time.Second/5)} {
			_, right := peak(frames[4800:])
			if left := strength(frames[4800:], c.hertz); !(math.Abs(left-c.left)+math.Abs(right-c.right) < 0.005) {
				t.Errorf("%+v: left %.3f at %v Hz, right %.3f", c.cue, left, c.hertz, right)
			}
		}
	}
}

func TestAClipLoopsWithNoSeamAndStopsWithNoClick(t *testing.T) {
	for _, frames := range []int{10, 1010} { // the first is shorter than the filter
		m := audio.NewMixer()
		playing := m.LoopClip(clipOf(sineFile(22050, frames, 2205)), audio.Cue{})
		if rest := impurity(render(m, 500*time.Millisecond)[4800:][:19200], 2205); rest < 75 {
			t.Errorf("a loop of %d frames has other tones %.0f dB down", frames, rest)
		}
		playing.Stop()
	}
	m := audio.NewMixer()
	playing := m.LoopClip(clipOf(sineFile(48000, 480, 100)), audio.Cue{})
	sound := render(m, 23*time.Millisecond)
	playing.Stop()
	playing.Set(audio.Cue{}) // too late
	sound = append(sound, render(m, 50*time.Millisecond)...)
	if left, _ := peak(sound[1600:]); left > 1e-6 || sharpestBend(sound[100:]) > 0.003 {
		t.Errorf("after a stop, %v is left, and the sharpest bend is %v", left, sharpestBend(sound[100:]))
	}
	audio.Playback{}.Stop()
}

func TestTheOldestClipGivesWayButNotALoop(t *testing.T) {
	hum, tone := clipOf(sineFile(48000, 480, 100)), sineFile(48000, 9600, 1000)
	m := audio.NewMixer()
	m.LoopClip(hum, audio.Cue{Decibels: -20})
	first := m.PlayClip(clipOf(sineFile(48000, 9600, 500)), audio.Cue{Decibels: -20})
	for range 100 {
		m.PlayClip(clipOf(tone), audio.Cue{Decibels: -40})
	}
	first.Stop() // its place is another's
	frames := render(m, time.Second/5)[4800:]
	loop, oldest, rest := strength(frames, 100), strength(frames, 500), strength(frames, 1000)/0.005
	if math.Abs(loop-0.05) > 1e-4 || oldest > 1e-4 || math.Abs(rest-31) > 0.1 {
		t.Errorf("the loop has %.3f, the oldest clip %.3f, and %.1f others sound", loop, oldest, rest)
	}
}

func TestFiftyStartsOfAClipAtOnceAreOne(t *testing.T) {
	clip, m := clipOf(sineFile(48000, 4800, 1000)), audio.NewMixer()
	for range 50 {
		m.PlayClip(clip, audio.Cue{Decibels: -20})
	}
	if level := strength(heard(m, time.Second/10), 1000); math.Abs(level-0.05) > 1e-3 {
		t.Errorf("the level is %v", level)
	}
}

func TestAClipFollowsTheVolumeOfItsBus(t *testing.T) {
	clip := clipOf(sineFile(48000, 4800, 1000))
	for _, clip.Bus = range []audio.Bus{audio.Master, audio.Music, audio.Effects, audio.Voice} {
		for _, turned := range []audio.Bus{audio.Master, audio.Music, audio.Effects, audio.Voice} {
			m, want := audio.NewMixer(), 0.5
			m.SetVolume(turned, 0.5)
			if turned == clip.Bus || turned == audio.Master {
				want /= 4
			}
			m.PlayClip(clip, audio.Cue{})
			if level := strength(heard(m, time.Second/10), 1000); math.Abs(level-want) > 1e-3 {
				t.Errorf("on bus %d, with bus %d turned down, the level is %v", clip.Bus, turned, level)
			}
		}
	}
}

func TestReverbIsASettingOfEachBus(t *testing.T) {
	file := sineFile(48000, 4800, 1000)
	clip := func(m *audio.Mixer) { m.PlayClip(clipOf(file), audio.Cue{}) }
	note := func(m *audio.Mixer) { m.Play(beep(81, 0.5, time.Second/10), audio.Cue{}) }
	track := func(m *audio.Mixer) {
		track := trackOf(file)
		track.Once = true
		m.PlayTrack(track, 0)
	}
	speech := func(m *audio.Mixer) {
		detach := m.Attach(audio.Voice, &hum{hertz: 1000, level: 0.5})
		render(m, time.Second/10)
		detach()
	}
	type amounts = map[audio.Bus]float64
	for i, c := range []struct {
		play   func(*audio.Mixer)
		set    amounts
		echoes bool
	}{
		{clip, nil, false}, {track, nil, false}, {speech, nil, false}, {note, nil, true},
		{clip, amounts{audio.Effects: 0.3}, true}, {clip, amounts{audio.Music: 0.3}, false},
		{track, amounts{audio.Music: 0.3}, true}, {track, amounts{audio.Master: 0.3}, true},
		{speech, amounts{audio.Voice: 0.3}, true},
		{note, amounts{audio.Effects: 0}, false}, {note, amounts{audio.Music: 0}, true}, {note, amounts{audio.Master: 0}, false},
	} {
		faketime.Test(t, func(t *testing.T) {
			m := audio.NewMixer()
			for bus, amount := range c.set {
				m.SetReverb(bus, amount)
			}
			c.play(m)
			if tail, _ := peak(render(m, 400*time.Millisecond)[14400:]); c.echoes && tail < 1e-3 || !c.echoes && tail > 1e-9 {
				t.Errorf("case %d: the tail is %v", i, tail)
			}
		})
	}
}

func BenchmarkClips(b *testing.B) {
	for name, rate := range map[string]int{"48kHz": 48000, "44.1kHz": 44100} {
		b.Run(name, func(b *testing.B) {
			m, clip, second := audio.NewMixer(), clipOf(sineFile(rate, rate, 440)), make([]audio.Frame, audio.SampleRate)
			for range 32 {
				m.LoopClip(clip, audio.Cue{Decibels: -30})
			}
			for b.Loop() {
				m.Render(second)
			}
		})
	}
}
