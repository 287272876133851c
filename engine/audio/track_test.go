package audio_test

import (
	"io/fs"
	"math"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/internal/faketime"
)

// withMixer runs on a fake clock, on which a decoder is never late. It fails if a decoder outlives its track.
func withMixer(t *testing.T, test func(*testing.T, *audio.Mixer)) {
	t.Helper()
	faketime.Test(t, func(t *testing.T) {
		m := audio.NewMixer()
		test(t, m)
		m.PlayTrack(nil, 0)
		render(m, 20*time.Millisecond)
		time.Sleep(time.Second)
	})
}

func playTrack(t *testing.T, track *audio.Track, d time.Duration) (frames []audio.Frame) {
	t.Helper()
	withMixer(t, func(_ *testing.T, m *audio.Mixer) {
		m.PlayTrack(track, 0)
		frames = heard(m, d)
	})
	return frames
}

// A turn of the loop is no whole number of the mixer's frames, so an error of a part of one would add up.
func TestATrackLoopsExactlyThroughTheResampler(t *testing.T) {
	const rate, hertz = 44100, 441
	track := trackOf(sineFile(rate, 137+1300, hertz))
	track.LoopStart = 137 * time.Second / rate
	want := make([]audio.Frame, 3*audio.SampleRate)
	(&hum{hertz: hertz, level: 0.5}).Mix(want)
	if d := difference(playTrack(t, track, 3*time.Second)[100:], want[100:]); d > 1e-4 {
		t.Errorf("over 100 turns, it differs from a steady tone by %v", d)
	}
}

func TestEveryKindOfFileLoopsToTheFrame(t *testing.T) {
	const end = audio.SampleRate / 2
	for _, name := range encoded[:len(encoded)-1] { // the last is half a frame longer
		for _, loopStart := range []time.Duration{0, 340 * time.Millisecond} {
			track := trackOf(read(name))
			track.LoopStart = loopStart
			frames := playTrack(t, track, 1200*time.Millisecond)
			start := int(loopStart * audio.SampleRate / time.Second)
			const seam = 100 // within the filter's reach of one, the neighbours differ
			for _, turn := range []int{end, 2*end - start} {
				if d := difference(frames[start+seam:end-seam], frames[turn+seam:]); d > 1e-6 || track.Err() != nil {
					t.Errorf("%s from %v: the turn at %d differs by %v (%v)", name, loopStart, turn, d, track.Err())
				}
			}
			// Both channels of the source end as they begin.
			if left, _ := peak(frames[end-60 : end+60]); left < 0.4 || start == 0 && difference(frames[end-60:end+60], frames[end-59:]) > 0.1 {
				t.Errorf("%s from %v has a gap or a click at the seam", name, loopStart)
			}
		}
	}
}

func TestTracksAndSongsFadeIntoEachOther(t *testing.T) {
	low, high := trackOf(sineFile(48000, 4800, 500)), trackOf(sineFile(48000, 4800, 2000))
	song := audio.MustCompose(audio.Score{Tempo: 6, Beats: 4, Loop: []audio.Section{{
		Chords: "A", Lines: []audio.Line{{Instrument: flute, Level: 0.2, Notes: "A5"}},
	}}})
	withMixer(t, func(t *testing.T, m *audio.Mixer) {
		m.SetReverb(audio.Master, 0)
		expect := func(after time.Duration, want map[float64]float64) {
			t.Helper()
			render(m, after)
			frames := render(m, time.Second/10)
			for hertz, level := range want {
				if got := strength(frames, hertz); math.Abs(got-level) > 0.01 {
					t.Errorf("%v Hz has level %.3f, want %v", hertz, got, level)
				}
			}
		}
		m.PlayTrack(low, 0)
		expect(0, map[float64]float64{500: 0.5})
		m.PlayTrack(high, time.Second)
		expect(0, map[float64]float64{500: 0.5, 2000: 0.04})
		m.PlayTrack(high, 0) // as if every frame
		expect(350*time.Millisecond, map[float64]float64{500: 0.354, 2000: 0.354})
		expect(time.Second/2, map[float64]float64{500: 0, 2000: 0.5})
		m.PlayMusic(song)
		expect(2*time.Second, map[float64]float64{2000: 0, 880: 0.141})
		m.PlayTrack(low, 0)
		m.SetVolume(audio.Music, 0.5)
		expect(2*time.Second, map[float64]float64{500: 0.125, 880: 0})
	})
}

// watchedFS counts its open files. While it is stuck, their reads wait for free to be closed.
type watchedFS struct {
	fs.FS
	open  atomic.Int32
	stuck atomic.Bool
	free  chan struct{}
}

type watchedFile struct {
	fs.File
	fsys *watchedFS
}

func (w *watchedFS) Open(name string) (fs.File, error) {
	w.open.Add(1)
	return watchedFile{must(w.FS.Open(name)), w}, nil
}

func (f watchedFile) Read(p []byte) (int, error) {
	if f.fsys.stuck.Load() {
		<-f.fsys.free
	}
	return f.File.Read(p)
}

func (f watchedFile) Close() error {
	f.fsys.open.Add(-1)
	return f.File.Close()
}

func TestTheMixerGoesOnWhileAFileBlocks(t *testing.T) {
	withMixer(t, func(t *testing.T, m *audio.Mixer) {
		fsys := &watchedFS{FS: holding(sineFile(44100, 44100, 500)), free: make(chan struct{})}
		m.PlayTrack(must(audio.OpenTrack(fsys, "sound.bin")), 0)
		render(m, time.Second/10)
		fsys.stuck.Store(true)
		frames, began := make([]audio.Frame, audio.SampleRate), time.Now()
		m.RenderLive(frames)
		if waited := time.Since(began); waited > 0 {
			t.Errorf("the device waited %v", waited)
		}
		time.Sleep(time.Second) // the decoder is in its read

		m.LoopClip(clipOf(sineFile(48000, 480, 1000)), audio.Cue{Decibels: -10})
		m.RenderLive(frames)
		began = time.Now()
		for _, frames := range [][]audio.Frame{frames, render(m, time.Second)} {
			if clip, track := strength(frames[24000:], 1000), strength(frames[24000:], 500); clip < 0.15 || track > 0.001 {
				t.Errorf("the clip has level %v, and the track %v", clip, track)
			}
		}
		if waited := time.Since(began); waited != time.Second/2 {
			t.Errorf("the recording waited %v", waited)
		}

		close(fsys.free)
		synctest.Wait()
		if level := strength(render(m, time.Second/2), 500); level < 0.49 {
			t.Errorf("afterwards the track has level %v", level)
		}
	})
}

func TestTracksCloseTheirFiles(t *testing.T) {
	fsys := &watchedFS{FS: holding(sineFile(48000, 4800, 500))}
	withMixer(t, func(t *testing.T, m *audio.Mixer) {
		for range 20 {
			m.PlayTrack(must(audio.OpenTrack(fsys, "sound.bin")), time.Hour)
		}
		time.Sleep(time.Second)
		if open := fsys.open.Load(); open != 3 {
			t.Errorf("%d files are open", open)
		}
	})
	dropped := audio.NewMixer()
	dropped.PlayTrack(must(audio.OpenTrack(fsys, "sound.bin")), 0)
	await := func(want int32) {
		for deadline := time.Now().Add(time.Minute); fsys.open.Load() != want; time.Sleep(time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("%d files are open, want %d", fsys.open.Load(), want)
			}
			runtime.GC()
		}
	}
	await(1)
	runtime.KeepAlive(dropped)
	await(0)
}

func TestATrackSaysWhyItFellSilent(t *testing.T) {
	fsys := holding(read("stereo-44100.ogg"))
	track := must(audio.OpenTrack(fsys, "sound.bin"))
	expect := func(cause string) {
		t.Helper()
		left, _ := peak(playTrack(t, track, time.Second)[30000:])
		if err := track.Err(); left > 1e-9 || (err == nil) != (cause == "") || err != nil && !strings.Contains(err.Error(), cause) {
			t.Errorf("the level is %v and the error %v, want %q", left, err, cause)
		}
	}
	track.LoopStart = time.Second
	expect("sound.bin: LoopStart is 1s, outside the track's 500ms")
	track.Once = true
	expect("")
	fsys["sound.bin"].Data[5800] ^= 1
	expect("sound.bin: the sound is damaged")
}

func TestALongTrackTakesNoMoreMemory(t *testing.T) {
	fsys := sparseWAV(t, 400<<20)
	withMixer(t, func(t *testing.T, m *audio.Mixer) {
		second := make([]audio.Frame, audio.SampleRate)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		track := must(audio.OpenTrack(fsys, "long.wav"))
		m.PlayTrack(track, 0)
		for range 5 {
			m.Render(second)
		}
		runtime.ReadMemStats(&after)
		if taken := after.TotalAlloc - before.TotalAlloc; taken > 1<<20 || track.Err() != nil {
			t.Errorf("5 s of %v took %d bytes (%v)", track.Duration(), taken, track.Err())
		}
	})
}

func TestMixingFilesDoesNotAllocate(t *testing.T) {
	file := sineFile(44100, 4410, 500)
	withMixer(t, func(t *testing.T, m *audio.Mixer) {
		clip, frames := clipOf(file), make([]audio.Frame, 4800)
		m.PlayTrack(trackOf(file), time.Second)
		m.LoopClip(clip, audio.Cue{Transpose: 3})
		render(m, time.Second)
		if n := testing.AllocsPerRun(20, func() {
			m.PlayClip(clip, audio.Cue{}).Set(audio.Cue{Pan: 1})
			m.Render(frames)
		}); n != 0 {
			t.Errorf("%v allocations", n)
		}
	})
}

func BenchmarkTrack(b *testing.B) {
	for _, name := range []string{"stereo-44100.ogg", "stereo-44100.mp3"} {
		b.Run(name, func(b *testing.B) {
			m, second := audio.NewMixer(), make([]audio.Frame, audio.SampleRate)
			m.PlayTrack(trackOf(read(name)), 0)
			for b.Loop() {
				m.Render(second)
			}
		})
	}
}
