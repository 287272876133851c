package voicebench

import (
	"math/rand/v2"
	"time"

	"github.com/mullion/mullion/benchmarks/internal/measure"
	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/engine/voice"
)

const (
	lossShare     = 0.1
	lossPackets   = 3000 // a minute
	stepsInPacket = int(20 * time.Millisecond / step)
	targetGap     = 40 * time.Millisecond
)

// measureLoss finds the longest silence in unbroken speech. It runs in step, as fast as it can.
func measureLoss(report func(measure.Row)) error {
	packets := make(chan []byte, 1)
	speaker, speak := startSpeaker(func(packet []byte) { packets <- packet })
	defer speaker.Close()
	mixer := audio.NewMixer()
	listener := voice.New(voice.Config{Mixer: mixer})
	defer listener.Close()

	random := rand.New(rand.NewPCG(1, 10))
	in, out := make([]float32, stepSamples), make([]audio.Frame, stepSamples)
	var gap, longest time.Duration
	for n := range lossPackets * stepsInPacket {
		vowel(in, n)
		speak(in)
		if (n+1)%stepsInPacket == 0 {
			if packet := <-packets; random.Float64() >= lossShare {
				listener.Receive(1, packet)
			}
		}
		const startingSteps = 10 * stepsInPacket
		mixer.Render(out)
		if audible(out) || n < startingSteps {
			gap = 0
		} else {
			gap += step
		}
		longest = max(longest, gap)
	}
	report(measure.Row{
		Name: "longest gap at 10% loss", N: lossPackets, Unit: "ms",
		Value: longest.Seconds() * 1000, Baseline: targetGap.Seconds() * 1000, Against: "the target",
	})
	return speaker.Status().Err
}
