//go:build linux

package audio_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/engine/audio"
)

// The test runs itself again with both sound systems pointed at an empty folder.
func TestWithNoDeviceItSaysWhyAndPrintsNothing(t *testing.T) {
	const marker = "MULLION_TEST_NO_SOUND"
	if os.Getenv(marker) != "" {
		mixer := audio.NewMixer()
		output := audio.Open(mixer, "test")
		defer output.Close()
		for output.Err() == nil {
			mixer.Play(beep(60, 0.1, time.Second), audio.Cue{})
			time.Sleep(time.Millisecond)
		}
		fmt.Println(output.Err())
		return
	}
	empty := t.TempDir()
	again := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$", "-test.timeout=1m")
	again.Env = append(os.Environ(), marker+"=1", "PULSE_SERVER=unix:"+empty+"/none", "ALSA_CONFIG_PATH="+empty+"/none")
	var complaints strings.Builder
	again.Stderr = &complaints
	said, err := again.Output()
	if err != nil || !strings.HasPrefix(string(said), "no sound device: ") || strings.Contains(complaints.String(), "ALSA") {
		t.Errorf("it ended with %v, said %q, and printed %q", err, said, &complaints)
	}
}
