//go:build linux

package audio_test

import (
	"encoding/binary"
	"fmt"
	"io"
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

const pipeVariable = "MULLION_TEST_SOUND_PIPE"

// The device is a real PulseAudio whose sink is a pipe, into which it writes 4,096 bytes at once.
func TestADeviceThatTakesMuchAtOnceGetsWholeSound(t *testing.T) {
	if pipe := os.Getenv(pipeVariable); pipe != "" {
		listenForAWholeSecond(t, pipe)
		return
	}
	pulseaudio := testenv.Program(t, "pulseaudio")
	folder, err := os.MkdirTemp("", "pulse") // t.TempDir is too long for a socket's name
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	pipe, socket := filepath.Join(folder, "pipe"), filepath.Join(folder, "socket")
	env := append(os.Environ(), pipeVariable+"="+pipe, "HOME="+folder, "XDG_CONFIG_HOME="+folder, "XDG_RUNTIME_DIR="+folder,
		"DISPLAY=", "PULSE_SERVER=unix:"+socket, "ALSA_CONFIG_PATH="+folder+"/none")

	daemon := exec.CommandContext(t.Context(), pulseaudio, "-n", "--exit-idle-time=-1", "--use-pid-file=no",
		"-L", fmt.Sprintf("module-pipe-sink file=%s format=s16le channels=1 rate=%d", pipe, audio.SampleRate),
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
