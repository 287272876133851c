//go:build linux

package audio_test

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/internal/testenv"
)

// level is a stream with no silent frame.
type level struct{}

func (level) Mix(out []audio.Frame) {
	for i := range out {
		out[i] = audio.Frame{Left: out[i].Left + 0.25, Right: out[i].Right + 0.25}
	}
}

const folderVariable = "MULLION_TEST_SOUND_FOLDER"

// The device is a real PulseAudio whose sink is a pipe, into which it writes 4,096 bytes at once.
func TestADeviceThatTakesMuchAtOnceGetsWholeSound(t *testing.T) {
	if folder := os.Getenv(folderVariable); folder != "" {
		listenForAWholeSecond(t, filepath.Join(folder, "pipe"))
		return
	}
	runAgainWithPulseAudio(t, func(folder string) string {
		return fmt.Sprintf("module-pipe-sink file=%s/pipe format=s16le channels=1 rate=%d", folder, audio.SampleRate)
	})
}

// runAgainWithPulseAudio runs the test in another process, whose device is a PulseAudio of its own with one sink.
func runAgainWithPulseAudio(t *testing.T, sink func(folder string) string) {
	pulseaudio := testenv.Program(t, "pulseaudio")
	folder, err := os.MkdirTemp("", "pulse") // t.TempDir is too long for a socket's name
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	socket := filepath.Join(folder, "socket")
	env := append(os.Environ(), folderVariable+"="+folder, "HOME="+folder, "XDG_CONFIG_HOME="+folder, "XDG_RUNTIME_DIR="+folder,
		"DISPLAY=", "PULSE_SERVER=unix:"+socket, "ALSA_CONFIG_PATH="+folder+"/none")

	daemon := exec.CommandContext(t.Context(), pulseaudio, "-n", "--exit-idle-time=-1", "--use-pid-file=no",
		"-L", sink(folder),
		"-L", "module-native-protocol-unix auth-anonymous=1 socket="+socket)
	daemon.Env = env
	testenv.EndWithTest(daemon)
	if err := daemon.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = daemon.Wait() })
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		if _, err := os.Stat(socket); err == nil {
			break
		} else if time.Now().After(deadline) {
			t.Fatal("PulseAudio did not start")
		}
	}

	// A process can open the device once, and reads its environment once.
	again := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	again.Env = env
	if output, err := again.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, output)
	}
}

func listenForAWholeSecond(t *testing.T, path string) {
	pipe, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer pipe.Close()
	mixer := audio.NewMixer()
	mixer.Attach(audio.Voice, level{})
	output := audio.Open(mixer, "test")
	defer output.Close()

	var piece [4096]byte
	const pieceTime = time.Duration(len(piece)/2) * time.Second / audio.SampleRate
	unbroken, longest := 0, 0
	for deadline := time.Now().Add(time.Minute); unbroken < audio.SampleRate; time.Sleep(pieceTime) {
		if _, err := io.ReadFull(pipe, piece[:]); err != nil || time.Now().After(deadline) {
			t.Fatalf("the longest stretch without a gap was %d frames (%v, %v)", longest, err, output.Err())
		}
		for at := 0; at < len(piece); at += 2 {
			unbroken++
			if binary.LittleEndian.Uint16(piece[at:]) == 0 {
				unbroken = 0
			}
			longest = max(longest, unbroken)
		}
	}
}

func TestFilesAreHeardOnADevice(t *testing.T) {
	parec := testenv.Program(t, "parec")
	if os.Getenv(folderVariable) == "" {
		runAgainWithPulseAudio(t, func(string) string {
			return "module-null-sink sink_name=desk format=float32le rate=48000 channels=2 norewinds=1"
		})
		return
	}
	recorder := exec.CommandContext(t.Context(), parec, "--device=desk.monitor", "--raw", "--format=float32le",
		"--rate=48000", "--channels=2", "--latency-msec=50")
	testenv.EndWithTest(recorder)
	recording := must(recorder.StdoutPipe())
	must(0, recorder.Start())
	t.Cleanup(func() { _ = recorder.Wait() })

	mixer := audio.NewMixer()
	output := audio.Open(mixer, "test")
	defer output.Close()
	track := trackOf(read("stereo-44100.ogg"))
	mixer.PlayTrack(track, time.Second/10)
	mixer.LoopClip(clipOf(sineFile(22050, 2205, 1000)), audio.Cue{Pan: 1, Transpose: 12, Decibels: -20})

	// Half a second holds a seam of the track. A gap in it would put each tone out of step with itself.
	frames := make([]audio.Frame, audio.SampleRate/2)
	for deadline := time.Now().Add(time.Minute); ; {
		must(0, binary.Read(recording, binary.LittleEndian, frames))
		clipOnLeft := strength(frames, 2000)
		for i, f := range frames {
			frames[i].Left = f.Right
		}
		music, clip := strength(frames, 660), strength(frames, 2000)
		if math.Abs(music-0.5) < 0.02 && math.Abs(clip-0.05) < 0.001 && clipOnLeft < 0.001 {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("the music has level %.3f, and the clip %.3f on the left and %.3f on the right (%v, %v)",
				music, clipOnLeft, clip, track.Err(), output.Err())
		}
	}
}
