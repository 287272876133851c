//go:build voice && cgo

package voice_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/engine/voice"
)

const (
	speech, murmur = 0.3, 0.01
	// audible is most of the loudness that speech goes in at.
	audible = 0.065
)

var activated = voice.Settings{On: true, Activation: true, Threshold: voice.DefaultThreshold}

func TestTheMicrophoneIsClosedUntilVoiceIsOn(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		d.Push(true)
		d.SelfTest()
		if n := d.packetsDuring(speech, time.Second); n != 0 || d.microphone.hear != nil {
			t.Errorf("while off, %d packets were sent or the microphone was open", n)
		}
		d.Configure(voice.Settings{On: true, Device: "Headset"})
		if n := d.packetsDuring(speech, time.Second); n != 50 || d.microphone.opened != "Headset" {
			t.Errorf("while on, %d packets were sent from %q", n, d.microphone.opened)
		}
		if s := d.Status(); !s.Sending || s.Level < 0.6 || !slices.Equal(s.Devices, []string{"Headset"}) {
			t.Errorf("status %+v", s)
		}
		d.Configure(voice.Settings{})
		if n := d.packetsDuring(speech, time.Second); n != 0 || d.microphone.hear != nil || d.Status().Sending {
			t.Errorf("off again, %d packets were sent or the microphone was open", n)
		}
	})
}

func TestOnlySpeechThatIsMeantIsSent(t *testing.T) {
	for name, c := range map[string]struct {
		settings voice.Settings
		pushed   bool
		level    float32
		packets  int
	}{
		"button up":          {voice.Settings{On: true}, false, speech, 0},
		"button held":        {voice.Settings{On: true}, true, murmur, 50},
		"held in silence":    {voice.Settings{On: true}, true, 0, 0},
		"over the threshold": {activated, false, speech, 50},
		"under it":           {activated, false, murmur, 0},
	} {
		atDesk(t, func(t *testing.T, d *desk) {
			d.Configure(c.settings)
			d.Push(c.pushed)
			if n := d.packetsDuring(c.level, time.Second); n != c.packets || d.Speaking(1) != (n > 0) {
				t.Errorf("%s: %d packets, want %d; speaking is %v", name, n, c.packets, d.Speaking(1))
			}
			d.Push(false)
			d.speak(0, 700*time.Millisecond)
			if n := d.packetsDuring(0, time.Second); n != 0 || d.Speaking(1) {
				t.Errorf("%s: %d packets in the silence after", name, n)
			}
		})
	}
}

func TestEachSpeakerHasAVolume(t *testing.T) {
	heardAt := func(volume float64) (level float64) {
		atDesk(t, func(_ *testing.T, d *desk) {
			d.Configure(activated)
			d.SetVolume(1, volume)
			d.SetVolume(2, 0.1)
			level = loudness(d.speak(speech, time.Second))
		})
		return level
	}
	if full, half, none := heardAt(1), heardAt(0.5), heardAt(0); full < audible || math.Abs(half/full-0.5) > 0.01 || none > 1e-6 {
		t.Errorf("loudness %.3f at full volume, %.3f at half and %.3f at none", full, half, none)
	}
}

func TestManySpeakersDoNotClip(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		d.Configure(activated)
		d.link = func(packet []byte) {
			for speaker := range uint32(40) {
				d.Receive(speaker, packet)
			}
		}
		heard := d.speak(1, time.Second)
		if loudness(heard) < 0.2 || slices.ContainsFunc(heard, func(f audio.Frame) bool { return max(f.Left, -f.Left) > audio.Ceiling }) {
			t.Errorf("a crowd is heard at %.2f, or clips", loudness(heard))
		}
		if d.Speaking(39) {
			t.Error("there is no bound on the speakers")
		}
	})
}

// lose makes the link lose the chosen packets, counted from 1.
func (d *desk) lose(lost func(packet int) bool) {
	d.link = func(packet []byte) {
		if !lost(d.sent) {
			d.Receive(1, packet)
		}
	}
}

func TestTheNextPacketFillsALostOne(t *testing.T) {
	// Opus copies only what it takes for speech, so the vowel comes in syllables of 25 packets.
	const syllables, packets, victim = 16, 25, 6
	heardWithout := func(lost ...int) (heard []audio.Frame) {
		atDesk(t, func(_ *testing.T, d *desk) {
			d.Configure(activated)
			d.lose(func(n int) bool { return slices.Contains(lost, n%packets) })
			for range syllables {
				heard = append(heard, d.speak(speech, 200*time.Millisecond)...)
				heard = append(heard, d.speak(0, 300*time.Millisecond)...)
			}
		})
		return heard
	}
	clean := heardWithout()
	errorIn := func(heard []audio.Frame) float64 {
		var difference []audio.Frame
		for syllable := range syllables {
			victimHeardAt := (2*(syllable*packets+victim)+1)*stepSamples + stepSamples/2
			for at := victimHeardAt; at < victimHeardAt+2*stepSamples; at++ {
				difference = append(difference, audio.Frame{Left: heard[at].Left - clean[at].Left})
			}
		}
		return loudness(difference)
	}
	if filled, concealed := errorIn(heardWithout(victim)), errorIn(heardWithout(victim, victim+1)); filled == 0 || filled > concealed/2 {
		t.Errorf("an error of %.3f with the next packet, and %.3f without it", filled, concealed)
	}
}

func TestATenthLostLeavesNoGap(t *testing.T) {
	var heard []audio.Frame
	atDesk(t, func(_ *testing.T, d *desk) {
		random := rand.New(rand.NewPCG(1, 1))
		d.Configure(activated)
		d.lose(func(int) bool { return random.Float64() < 0.1 })
		heard = d.speak(speech, 30*time.Second)[audio.SampleRate/5:]
	})
	usual := loudness(heard)
	for at := 0; at+4*stepSamples < len(heard); at += stepSamples / 2 {
		if loudness(heard[at:][:4*stepSamples]) < usual/10 {
			t.Fatalf("a gap of 40 ms at %.2f s", float64(at)/audio.SampleRate)
		}
	}
}

func TestMalformedPacketsHarmNobodyElse(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		d.Configure(activated)
		random := rand.NewChaCha8([32]byte{})
		d.SetVolume(2, 0)
		d.link = func(packet []byte) {
			junk := make([]byte, d.sent*7%200)
			_, _ = random.Read(junk)
			copy(junk, packet[:d.sent%3])
			d.Receive(2, junk)
			d.Receive(1, packet)
		}
		if level := loudness(d.speak(speech, 10*time.Second)); !(level > audible && level < 0.13) {
			t.Errorf("the honest speaker is heard at %v", level)
		}
	})
}

func TestAnUnpluggedMicrophoneIsReportedAndResumes(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		d.Configure(activated)
		d.speak(speech, time.Second)
		d.microphone.plug(false)
		d.speak(speech, 5*time.Second)
		if s := d.Status(); s.Err == nil || !strings.Contains(s.Err.Error(), "no microphone: none is plugged in") || s.Sending {
			t.Errorf("unplugged, the status is %+v", s)
		}
		d.microphone.plug(true)
		d.speak(speech, 3*time.Second)
		if level := loudness(d.speak(speech, time.Second)); level < audible || d.Status().Err != nil {
			t.Errorf("plugged in again, it is heard at %.3f, with %v", level, d.Status().Err)
		}
	})
}

func TestAStalledReaderResumesWithNoBacklog(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		d.Configure(activated)
		d.speak(speech, time.Second)
		stalled := make(chan struct{})
		d.link = func(packet []byte) {
			<-stalled
			d.Receive(1, packet)
		}
		d.speak(speech, 2*time.Second)
		close(stalled)
		d.speak(speech, time.Second)
		if level := loudness(d.speak(speech, time.Second/2)); level < audible {
			t.Errorf("after the stall it is heard at %.3f", level)
		}
		d.speak(speech, 2*time.Second)
		if level := loudness(d.speak(0, 200*time.Millisecond)[10*stepSamples:]); level > 0.01 {
			t.Errorf("100 ms after the speech stopped, it is still heard at %.3f", level)
		}
	})
}

func TestTheSelfTestPlaysBackAndSendsNothing(t *testing.T) {
	atDesk(t, func(t *testing.T, d *desk) {
		d.Configure(activated)
		d.SelfTest()
		if level := loudness(d.speak(speech, 3*time.Second)); level > 1e-6 || !d.Status().Recording {
			t.Errorf("while recording, %.3f is heard and the status is %+v", level, d.Status())
		}
		if level := loudness(d.speak(0, 3*time.Second)); level < audible || !d.Status().Replaying || d.sent != 0 {
			t.Errorf("while replaying, %.3f is heard, %d packets were sent and the status is %+v", level, d.sent, d.Status())
		}
		if n := d.packetsDuring(speech, time.Second); n != 50 {
			t.Errorf("%d packets in the second after", n)
		}
	})
}
