package voice

import (
	"math"
	"time"

	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/engine/voice/internal/codec"
	"github.com/mullion/mullion/engine/voice/internal/jitter"
)

const (
	frameTime     = jitter.FrameSamples * time.Second / audio.SampleRate
	levelDecibels = 60 // the range of Status.Level
	// Sending goes on for a moment, to carry the pauses between words, and the last syllable after
	// the button is let go.
	pauseFrames    = int(400 * time.Millisecond / frameTime)
	releaseFrames  = int(100 * time.Millisecond / frameTime)
	selfTestFrames = int(3 * time.Second / frameTime)
)

// transmitter decides which recorded frames go out, and encodes them.
type transmitter struct {
	recorded
	chat    *Chat
	encoder codec.Encoder
	payload [codec.PayloadBytes]byte

	// loud and pushed count down the frames that may still be sent for each reason.
	loud, pushed int
	// The self-test fills test, then plays it from replayed on.
	testing  bool
	test     [][]byte
	replayed int
}

// levelOf ignores a constant offset, which cheap microphones have.
func levelOf(frame *jitter.Frame) float64 {
	var sum, squares float64
	for _, s := range frame {
		sum, squares = sum+float64(s), squares+float64(s*s)
	}
	mean := sum / jitter.FrameSamples
	power := max(squares/jitter.FrameSamples-mean*mean, 1e-12)
	return min(max(1+10*math.Log10(power)/levelDecibels, 0), 1)
}

func (t *transmitter) transmit() error {
	level := levelOf(&t.frame)
	c := t.chat
	c.mu.Lock()
	if c.testWanted {
		t.testing, t.test, t.replayed, c.testWanted = true, nil, 0, false
	}
	framesLeft := t.gate(level, c.settings, c.pushed)
	recording := t.testing && len(t.test) < selfTestFrames
	c.status = Status{
		Level: level, Sending: framesLeft > 0 && !t.testing,
		Recording: recording, Replaying: t.testing && !recording, Devices: c.status.Devices,
	}
	c.mu.Unlock()

	switch {
	case recording:
		packet, err := t.encode(len(t.test) == selfTestFrames-1)
		t.test = append(t.test, packet)
		return err
	case t.testing:
		c.speakers.receive(selfTestSpeaker, t.test[t.replayed])
		t.replayed++
		t.testing = t.replayed < len(t.test)
	case framesLeft > 0:
		packet, err := t.encode(framesLeft == 1)
		if err != nil {
			return err
		}
		c.config.Send(packet)
	}
	return nil
}

// gate returns how many frames, this one included, will be sent if the player now stops.
func (t *transmitter) gate(level float64, s Settings, pushed bool) int {
	t.loud, t.pushed = max(t.loud-1, 0), max(t.pushed-1, 0)
	threshold := 0.0 // with the button held, all but silence
	if s.Activation {
		threshold = s.Threshold
	}
	if level > threshold {
		t.loud = pauseFrames
	}
	if pushed || s.Activation {
		t.pushed = releaseFrames
	}
	if !s.On {
		return 0
	}
	return min(t.loud, t.pushed)
}

func (t *transmitter) encode(last bool) ([]byte, error) {
	size, err := t.encoder.Encode(&t.frame, &t.payload)
	return encodePacket(jitter.Packet{Sequence: t.sequence, Last: last, Payload: t.payload[:size]}), err
}
