package audio_test

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"io/fs"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/mullion/mullion/engine/audio"
	_ "github.com/mullion/mullion/engine/audio/mp3"
	_ "github.com/mullion/mullion/engine/audio/ogg"
)

var (
	testdata = os.DirFS("testdata")
	le       = binary.LittleEndian
	// encoded are the files of testdata/make.sh that last exactly half a second.
	encoded = []string{
		"stereo-44100.ogg", "mono-8000.ogg", "surround-16000.ogg", "mono-8000.wav",
		"stereo-44100.mp3", "stereo-22050.mp3", "mono-48000.mp3", "mono-11025.mp3",
	}
)

// mixerDelay is the frames by which the limiter holds sound back.
const mixerDelay = 64

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func holding(data []byte) fstest.MapFS { return fstest.MapFS{"sound.bin": {Data: data}} }
func read(name string) []byte          { return must(fs.ReadFile(testdata, name)) }
func clipOf(data []byte) *audio.Clip   { return must(audio.LoadClip(holding(data), "sound.bin")) }
func trackOf(data []byte) *audio.Track { return must(audio.OpenTrack(holding(data), "sound.bin")) }

func chunk(name string, body []byte) []byte {
	return slices.Concat(le.AppendUint32([]byte(name), uint32(len(body))), body, make([]byte, len(body)%2))
}

func riff(chunks ...[]byte) []byte {
	return chunk("RIFF", append([]byte("WAVE"), slices.Concat(chunks...)...))
}

func pack(fields ...any) (packed []byte) {
	for _, field := range fields {
		packed = must(binary.Append(packed, le, field))
	}
	return packed
}

func format(encoding, channels, bits uint16, rate uint32, more ...any) []byte {
	frame := channels * bits / 8
	return chunk("fmt ", pack(append([]any{encoding, channels, rate, rate * uint32(frame), frame, bits}, more...)...))
}

func extensible(encoding, channels, bits uint16, mask uint32) []byte {
	return format(0xfffe, channels, bits, 48000, uint16(22), bits, mask, encoding, [14]byte{})
}

// sineFile is a mono float WAV file of a tone at half of full scale.
func sineFile(rate, frames int, hertz float64) []byte {
	samples := make([]float32, frames)
	for i := range samples {
		samples[i] = float32(0.5 * math.Sin(2*math.Pi*hertz*float64(i)/float64(rate)))
	}
	return riff(format(3, 1, 32, uint32(rate)), chunk("data", pack(samples)))
}

// heard renders a mixer from the first frame that it was given.
func heard(m *audio.Mixer, d time.Duration) []audio.Frame {
	m.Render(make([]audio.Frame, mixerDelay))
	return render(m, d)
}

func playClip(clip *audio.Clip, cue audio.Cue, d time.Duration) []audio.Frame {
	m := audio.NewMixer()
	m.PlayClip(clip, cue)
	return heard(m, d)
}

// difference is the greatest between two sounds, for as long as both last.
func difference(a, b []audio.Frame) (worst float64) {
	for i := range min(len(a), len(b)) {
		worst = max(worst, math.Abs(float64(a[i].Left-b[i].Left)), math.Abs(float64(a[i].Right-b[i].Right)))
	}
	return worst
}

func TestEveryFormOfWAVHoldsTheSameSound(t *testing.T) {
	const root2 = math.Sqrt2
	stereo16, data16 := format(1, 2, 16, 48000), chunk("data", pack([]int16{1 << 14, -1 << 13}))
	data24 := chunk("data", []byte{0, 0, 0x40, 0, 0, 0xe0})
	streamed := func(length uint32) []byte {
		return slices.Concat([]byte("RIFF"), pack(length), []byte("WAVE"), stereo16, []byte("data"), pack(length), data16[8:], []byte{7})
	}
	for name, file := range map[string][]byte{
		"8 bits":             riff(format(1, 2, 8, 48000), chunk("data", []byte{192, 96})),
		"16 bits":            riff(stereo16, data16),
		"24 bits":            riff(format(1, 2, 24, 48000), data24),
		"32 bits":            riff(format(1, 2, 32, 48000), chunk("data", pack([]int32{1 << 30, -1 << 29}))),
		"float":              riff(format(3, 2, 32, 48000, uint16(0)), chunk("data", pack([]float32{0.5, -0.25}))),
		"double":             riff(format(3, 2, 64, 48000), chunk("data", pack([]float64{0.5, -0.25}))),
		"extensible":         riff(extensible(1, 2, 24, 3), data24),
		"with no mask":       riff(extensible(1, 2, 24, 0), data24),
		"5.1":                riff(extensible(3, 6, 32, 0x3f), chunk("data", pack([]float32{0.25, 0, root2 / 4, 1, 0, -root2 / 2}))),
		"quad":               riff(format(3, 4, 32, 48000), chunk("data", pack([]float32{0, -0.25, root2 / 2, 0}))),
		"extra chunks":       riff(chunk("JUNK", []byte("odd")), stereo16, chunk("bext", nil), data16, chunk("LIST", []byte("INFO!"))),
		"no padding":         riff(stereo16, chunk("note", []byte("odd"))[:11], data16),
		"the format last":    riff(data16, stereo16),
		"behind a tag":       append([]byte("ID3\x03\x00\x00\x00\x00\x00\x01!"), riff(stereo16, data16)...),
		"a length of 0":      streamed(0),
		"a length of 4 GiB":  streamed(math.MaxUint32),
		"sox's unset length": streamed(0x7ffff000),
	} {
		clip, err := audio.LoadClip(holding(file), "sound.bin")
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		got, want := playClip(clip, audio.Cue{}, time.Millisecond)[:3], []audio.Frame{{Left: 0.5, Right: -0.25}, {}, {}}
		if !(difference(got, want) < 1e-6) {
			t.Errorf("%s: heard %v, want %v", name, got, want)
		}
	}
}

// distance is the root mean square of two sounds' difference.
func distance(a, b []audio.Frame) (sum float64) {
	for i := range a {
		sum += math.Pow(float64(a[i].Left-b[i].Left), 2) + math.Pow(float64(a[i].Right-b[i].Right), 2)
	}
	return math.Sqrt(sum / float64(2*len(a)))
}

func TestEncodedFilesHoldTheirSoundToTheFrame(t *testing.T) {
	want := make([]audio.Frame, audio.SampleRate/2)
	for _, name := range encoded {
		for i := range want {
			s := float64(i) / audio.SampleRate
			sweep := float32(0.5 * math.Sin(2*math.Pi*(200*s+600*s*s)))
			want[i] = audio.Frame{Left: sweep, Right: float32(0.5 * math.Sin(2*math.Pi*660*s))}
			if strings.HasPrefix(name, "mono") {
				want[i].Right = sweep
			}
		}
		clip := clipOf(read(name)) // under a name that tells nothing
		if d := clip.Duration(); (d - time.Second/2).Abs() > time.Second/22000 {
			t.Errorf("%s lasts %v", name, d)
		}
		got := playClip(clip, audio.Cue{}, time.Second/2)
		got = got[2000:22000]
		early, d, late := distance(got, want[1999:]), distance(got, want[2000:]), distance(got, want[2001:])
		if !(d < min(early, late, 0.025)) {
			t.Errorf("%s differs from its source by %.3f, and by %.3f and %.3f a frame to each side", name, d, early, late)
		}
	}
}

func TestAnMP3ReadsTheSameWithTagsAndRubbishRoundIt(t *testing.T) {
	clean := read("stereo-22050.mp3")
	picture := append([]byte("ID3\x04\x00\x00\x00\x00\x20\x00"), bytes.Repeat([]byte{0xff, 0xfb, 0x90, 0}, 1024)...)
	want := playClip(clipOf(clean), audio.Cue{}, time.Second)
	for name, file := range map[string][]byte{
		"two tags":     slices.Concat(picture, picture, clean),
		"zeros before": slices.Concat(make([]byte, 700), clean),
		"tags after":   slices.Concat(clean, []byte("APETAGEX\xff\xf3\x90\x00"), make([]byte, 400), []byte("TAG"), make([]byte, 125)),
	} {
		if got := playClip(clipOf(file), audio.Cue{}, time.Second); !slices.Equal(got, want) {
			t.Errorf("%s: differs by %v", name, difference(got, want))
		}
	}
	bare := playClip(clipOf(read("no-header-44100.mp3")), audio.Cue{}, time.Second/2)
	if left, _ := peak(bare); math.Abs(left-0.5) > 0.05 {
		t.Errorf("with no LAME header, the peak is %v", left)
	}
}

func TestFilesAreFoundAsWindowsFindsThemEvenInAZip(t *testing.T) {
	for _, name := range []string{"stereo-44100.ogg", "mono-8000.wav", "mono-11025.mp3"} {
		var archive bytes.Buffer
		w := zip.NewWriter(&archive)
		must(must(w.Create("Sounds/" + name)).Write(read(name)))
		must(0, w.Close())
		fsys := must(zip.NewReader(bytes.NewReader(archive.Bytes()), int64(archive.Len())))
		zipped, plain := must(audio.OpenTrack(fsys, `sounds\`+strings.ToUpper(name))), trackOf(read(name))
		if !slices.Equal(playTrack(t, zipped, time.Second), playTrack(t, plain, time.Second)) {
			t.Errorf("%s sounds different from a zip (%v)", name, zipped.Err())
		}
	}
}

// changed returns a test file with bytes replaced, at an offset from the first place of a mark.
func changed(name, mark string, offset int, with string) []byte {
	file := read(name)
	copy(file[bytes.Index(file, []byte(mark))+offset:], with)
	return file
}

func TestABadFileGetsAnErrorThatNamesItAndTheCause(t *testing.T) {
	cut := func(name string) []byte { return read(name)[:len(read(name))-500] }
	data := chunk("data", make([]byte, 64))
	for _, c := range []struct {
		file []byte
		want string
	}{
		{nil, "the file is empty"},
		{[]byte("<html>"), "not a sound of a known kind"},
		{[]byte("version https://git-lfs.github.com/spec/v1"), "git lfs pull"},
		{[]byte("fLaC\x00\x00"), "this is FLAC, which cannot be played: save it as WAV"},
		{[]byte("\x00\x00\x00\x20ftypM4A "), "M4A"},
		{changed("mono-8000.ogg", "\x01vorbis", 0, "OpusHead"), "Ogg Opus"},
		{cut("mono-8000.wav"), "cut short"},
		{cut("stereo-44100.ogg"), "cut short"},
		{cut("stereo-44100.mp3"), "cut short"},
		{read("stereo-44100.mp3")[:100], "cut short"},
		{read("mono-8000.mp3"), "8,000 Hz cannot be played: save it at a higher rate"},
		{append([]byte{0xff, 0xfd, 0x90}, make([]byte, 2000)...), "no MP3 sound"},
		{slices.Concat([]byte{0xff, 0xfd}, make([]byte, 1<<20), read("mono-11025.mp3")), "no MP3 sound"},
		{changed("stereo-44100.ogg", "\x05vorbis", 4500, "????"), "damaged"},
		{changed("stereo-44100.ogg", "\x05vorbis", 11, "\xff\xff\xff\xff\xff"), "codebook"},
		{changed("stereo-44100.ogg", "\x03vorbis", 7, "\x00\x00\x00\x00\xff\xff\xff\xff"), "comments"},
		{riff(format(0x11, 1, 4, 22050), data), "compressed"},
		{riff(format(1, 0, 16, 22050), data), "0 channels"},
		{riff(format(1, 9, 16, 22050), data), "9 channels"},
		{riff(format(1, 1, 0, 22050), data), "frames of 0 bytes"},
		{riff(format(1, 1, 16, 0), data), "rate of 0 Hz"},
		{riff(format(1, 1, 16, 384001), data), "rate of 384001 Hz"},
		{riff(format(1, 1, 16, 22050), chunk("data", nil)), "holds no sound"},
		{riff(make([]byte, 1<<16)), "first 1024 chunks"},
	} {
		_, clipErr := audio.LoadClip(holding(c.file), "sound.bin")
		_, trackErr := audio.OpenTrack(holding(c.file), "sound.bin")
		for _, err := range []error{clipErr, trackErr} {
			if err == nil || !strings.HasPrefix(err.Error(), "sound.bin: ") || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
		}
	}
	if _, err := audio.LoadClip(testdata, "lost.wav"); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "lost.wav") {
		t.Errorf("a missing file: %v", err)
	}
}

// sparseWAV returns a folder whose long.wav is silence of a size, at 16 bits in mono. It takes no room on the disk.
func sparseWAV(t *testing.T, size int64) fs.FS {
	folder := t.TempDir()
	must(0, os.WriteFile(folder+"/long.wav", riff(format(1, 1, 16, 44100), chunk("data", nil)), 0o600))
	must(0, os.Truncate(folder+"/long.wav", size))
	return os.DirFS(folder)
}

func TestOversizedFilesAreRefused(t *testing.T) {
	if _, err := audio.LoadClip(sparseWAV(t, 40<<20), "long.wav"); err == nil ||
		err.Error() != "long.wav: 7m56s is over a clip's limit of 6m20s at 44100 Hz: play it with OpenTrack" {
		t.Errorf("a long clip: %v", err)
	}
	if _, err := audio.OpenTrack(sparseWAV(t, 512<<20+1), "long.wav"); err == nil || !strings.Contains(err.Error(), "limit of 512 MiB") {
		t.Errorf("a large file: %v", err)
	}
}
