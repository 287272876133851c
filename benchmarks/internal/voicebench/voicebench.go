// Package voicebench measures voice chat: its delay and traffic through a real server on loopback,
// and its gaps under loss. A program stands in for the microphone and the speakers, so the devices'
// own buffers are not counted.
package voicebench

import (
	"fmt"
	"io"
	"math"
	"os"
	"time"

	"github.com/mullion/mullion/benchmarks/internal/measure"
	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/engine/voice"
)

const (
	// step is how much sound the devices move at a time.
	step        = 5 * time.Millisecond
	stepSamples = int(step * audio.SampleRate / time.Second)
	// audibleLevel is 20 dB under the loudness of vowel.
	audibleLevel = 0.01
)

// Run reports the suite's rows, or says on standard error why this build has none.
func Run(report func(measure.Row)) error {
	if err := voice.Available(); err != nil {
		fmt.Fprintln(os.Stderr, "voice:", err)
		return nil
	}
	if err := measureCall(report); err != nil {
		return err
	}
	return measureLoss(report)
}

// microphone hands the function that records to whoever speaks.
type microphone chan func([]float32)

func (microphone) List() ([]string, error) { return nil, nil }

func (m microphone) Open(_ string, hear func([]float32)) (io.Closer, error) {
	m <- hear
	return io.NopCloser(nil), nil
}

// startSpeaker returns a chat that sends whatever is loud enough, and the function that speaks into it.
func startSpeaker(send func([]byte)) (*voice.Chat, func([]float32)) {
	opened := make(microphone, 8)
	chat := voice.New(voice.Config{Mixer: audio.NewMixer(), Microphones: opened, Send: send})
	chat.Configure(voice.Settings{On: true, Activation: true, Threshold: voice.DefaultThreshold})
	return chat, <-opened
}

// vowel fills a step with a voice whose pitch and resonances keep moving.
func vowel(out []float32, stepNumber int) {
	for i := range out {
		seconds := float64(stepNumber*stepSamples+i) / audio.SampleRate
		wave := func(hertz float64) float64 { return math.Sin(2 * math.Pi * hertz * seconds) }
		_, period := math.Modf(125*seconds + 1.5*wave(2.7))
		ring := math.Sin(2*math.Pi*period*(5+wave(1.9))) + math.Sin(2*math.Pi*period*(13+3*wave(3.7)))/2
		out[i] = float32(0.37 * ring * math.Exp(-4*period))
	}
}

func audible(frames []audio.Frame) bool {
	var power float32
	for _, f := range frames {
		power += f.Left * f.Left
	}
	return power > audibleLevel*audibleLevel*float32(len(frames))
}
