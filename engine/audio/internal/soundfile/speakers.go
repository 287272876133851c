package soundfile

import (
	"fmt"
	"math"
)

// Speaker is where a channel is meant to be heard. The order is that of the bits of a WAV file's channel mask.
type Speaker int

// The speakers of 7.1 and its smaller relatives.
const (
	FrontLeft Speaker = iota
	FrontRight
	Center
	Bass
	BackLeft
	BackRight
	_ // left of centre
	_ // right of centre
	BackCenter
	SideLeft
	SideRight
)

// MaxChannels is that of 7.1.
const MaxChannels = 8

const halfPower = math.Sqrt2 / 2

// shares is the usual fold to stereo, which leaves out the bass channel.
var shares = [...]Frame{
	{1, 0}, {0, 1}, {halfPower, halfPower}, {0, 0}, {halfPower, 0}, {0, halfPower},
	{0.92, 0.38}, {0.38, 0.92}, {0.5, 0.5}, {halfPower, 0}, {0, halfPower},
}

// CheckChannels refuses a count of channels that has no [Layout].
func CheckChannels(channels int) error {
	if channels < 1 || channels > MaxChannels {
		return fmt.Errorf("%d channels are outside the limits of 1 and %d", channels, MaxChannels)
	}
	return nil
}

// Layout is the speaker of each of a file's channels.
type Layout []Speaker

// Fold mixes samples, one for each channel in turn, down to out, and returns the number of frames. A lone channel is
// heard whole on both sides.
func (l Layout) Fold(out []Frame, samples []float32) int {
	out = out[:len(samples)/len(l)]
	for i := range out {
		if len(l) == 1 {
			out[i] = Frame{samples[i], samples[i]}
			continue
		}
		var sum Frame
		for channel, speaker := range l {
			sample, share := samples[i*len(l)+channel], shares[speaker]
			sum.Left += sample * share.Left
			sum.Right += sample * share.Right
		}
		out[i] = sum
	}
	return len(out)
}
