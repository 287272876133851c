//go:build voice && cgo && linux

package screens_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/internal/testenv"
)

const pulseFolderVariable = "MULLION_TEST_PULSE_FOLDER"

// inOwnSoundSystem reports whether this process hears only the test's own PulseAudio. If not, it runs the test again
// in one that does: the sound libraries read their environment once, and a process can open the speakers once.
func inOwnSoundSystem(t *testing.T) bool {
	if os.Getenv(pulseFolderVariable) != "" {
		return true
	}
	for _, tool := range []string{"pulseaudio", "paplay", "parec", "espeak-ng"} {
		testenv.Program(t, tool)
	}
	folder, err := os.MkdirTemp("", "pulse") // t.TempDir is too long for a socket's name
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(folder)
	alsa := filepath.Join(folder, "alsa.conf")
	if err := os.WriteFile(alsa, []byte("pcm.default { type pulse }\nctl.default { type pulse }\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	again := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$", "-test.v", "-test.timeout=5m")
	again.Env = append(os.Environ(), pulseFolderVariable+"="+folder, "ALSA_CONFIG_PATH="+alsa, "DISPLAY=",
		"HOME="+folder, "XDG_CONFIG_HOME="+folder, "XDG_RUNTIME_DIR="+folder, "PULSE_SERVER=unix:"+folder+"/socket")
	output, err := again.CombinedOutput()
	t.Logf("%s", output)
	if err != nil {
		t.Error(err)
	}
	return false
}

// startPulse starts a daemon with one null sink. Its left channel is the microphone and its right the speakers, so
// one recording holds both, on one clock.
func startPulse(t *testing.T) (stop func()) {
	const mono = " channels=1 channel_map=mono remix=no"
	socket := filepath.Join(os.Getenv(pulseFolderVariable), "socket")
	_ = os.Remove(socket) // left by the last daemon, if any
	script := `load-module module-null-sink sink_name=desk rate=48000 channels=2 norewinds=1
		load-module module-remap-sink sink_name=mouth master=desk master_channel_map=front-left` + mono + `
		load-module module-remap-sink sink_name=ear master=desk master_channel_map=front-right` + mono + `
		load-module module-remap-source source_name=microphone master=desk.monitor master_channel_map=front-left` + mono + `
		set-default-sink ear
		set-default-source microphone
		load-module module-native-protocol-unix auth-anonymous=1 socket=` + socket + "\n"
	if err := os.WriteFile(socket+".pa", []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	daemon := exec.Command("pulseaudio", "-n", "-F", socket+".pa", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm")
	daemon.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	var log bytes.Buffer
	daemon.Stderr = &log
	if err := daemon.Start(); err != nil {
		t.Fatal(err)
	}
	stop = func() {
		_ = daemon.Process.Kill()
		_ = daemon.Wait()
	}
	t.Cleanup(stop)
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		if _, err := os.Stat(socket); err == nil {
			return stop
		}
		if time.Now().After(deadline) {
			stop()
			t.Fatalf("PulseAudio did not start: %s", &log)
		}
	}
}

// say speaks a sentence into the microphone while the game runs, and returns what went in and what came out.
func (d *desk) say(sentence string) (in, out []float64) {
	d.t.Helper()
	wav := filepath.Join(d.t.TempDir(), "speech.wav")
	if output, err := exec.Command("espeak-ng", "-a", "70", "-w", wav, sentence).CombinedOutput(); err != nil {
		d.t.Fatalf("espeak-ng: %v: %s", err, output)
	}
	var recording bytes.Buffer
	recorder := exec.CommandContext(d.t.Context(), "parec", "-d", "desk.monitor", "--rate=48000", "--format=s16le", "--latency-msec=20")
	recorder.Stdout = &recording
	if err := recorder.Start(); err != nil {
		d.t.Fatal(err)
	}
	played := make(chan error, 1)
	go func() {
		const margin = 300 * time.Millisecond
		time.Sleep(margin)
		err := exec.CommandContext(d.t.Context(), "paplay", "-d", "mouth", "--latency-msec=200", wav).Run()
		time.Sleep(margin)
		played <- err
	}()
	for len(played) == 0 {
		d.frames(1)
	}
	_ = recorder.Process.Signal(os.Interrupt)
	_ = recorder.Wait() // too short a recording fails the comparison
	if err := <-played; err != nil {
		d.t.Fatalf("paplay: %v", err)
	}
	for frame := recording.Bytes(); len(frame) >= 4; frame = frame[4:] {
		in = append(in, float64(int16(binary.LittleEndian.Uint16(frame)))/math.MaxInt16)
		out = append(out, float64(int16(binary.LittleEndian.Uint16(frame[2:])))/math.MaxInt16)
	}
	return in, out
}

const (
	voiceprintStep    = 2 * time.Millisecond
	voiceprintSamples = int(voiceprintStep * audio.SampleRate / time.Second)
	voiceprintBands   = 12
)

// voiceprint is the strength of a sound through time, in bands from 250 to 3,200 Hz.
// Opus keeps that, though not the waveform.
func voiceprint(samples []float64) (rows [][voiceprintBands]float64) {
	rows = make([][voiceprintBands]float64, len(samples)/voiceprintSamples)
	for band := range voiceprintBands {
		hertz := 250 * math.Exp2(float64(band)/3)
		radius := 1 - math.Pi*hertz/4/audio.SampleRate
		feedback := 2 * radius * math.Cos(2*math.Pi*hertz/audio.SampleRate)
		var y1, y2, power float64
		for row := range rows {
			for _, s := range samples[row*voiceprintSamples:][:voiceprintSamples] {
				y1, y2 = s*hertz*hertz*1e-9+feedback*y1-radius*radius*y2, y1
				power += (y1*y1 - power) / 400
			}
			rows[row][band] = math.Pow(power, 0.25)
		}
	}
	return rows
}

// compare looks for each syllable of in, up to 600 ms later in out, since a busy machine bends time. It returns the
// median of their best correlations, and of their delays.
func compare(in, out []float64) (likeness float64, delay time.Duration) {
	const syllableRows, lagRows = int(160 * time.Millisecond / voiceprintStep), int(600 * time.Millisecond / voiceprintStep)
	a, b := voiceprint(in), voiceprint(out)
	var correlations []float64
	var lags []int
	for start := 0; start+syllableRows <= len(a); start += syllableRows / 2 {
		if slices.Max(in[start*voiceprintSamples:][:syllableRows*voiceprintSamples]) < 0.1 {
			continue
		}
		best, bestLag := 0.0, 0
		for lag := range min(lagRows, len(b)-start-syllableRows) {
			if r := correlate(a[start:][:syllableRows], b[start+lag:]); r > best {
				best, bestLag = r, lag
			}
		}
		correlations, lags = append(correlations, best), append(lags, bestLag)
	}
	if len(lags) == 0 {
		return 0, 0
	}
	slices.Sort(correlations)
	slices.Sort(lags)
	return correlations[len(lags)/2], time.Duration(lags[len(lags)/2]) * voiceprintStep
}

func correlate(a, b [][voiceprintBands]float64) float64 {
	var ab, aa, bb float64
	for band := range voiceprintBands {
		var meanA, meanB float64
		for row := range a {
			meanA, meanB = meanA+a[row][band]/float64(len(a)), meanB+b[row][band]/float64(len(a))
		}
		for row := range a {
			x, y := a[row][band]-meanA, b[row][band]-meanB
			ab, aa, bb = ab+x*y, aa+x*x, bb+y*y
		}
	}
	return ab / math.Sqrt(aa*bb)
}
