//go:build voice && cgo

package codec

import (
	"errors"

	"github.com/hraban/opus"

	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/engine/voice/internal/jitter"
)

const (
	bitsPerSecond = PayloadBytes * 8 * audio.SampleRate / jitter.FrameSamples
	// Opus spends bits on a copy of the frame before only if it expects loss.
	expectedLossPercent = 10
	complexity          = 7
)

// Available returns nil: this build has Opus.
func Available() error { return nil }

type encoder struct{ opus *opus.Encoder }

// NewEncoder returns an encoder for speech.
func NewEncoder() (Encoder, error) {
	e, err := opus.NewEncoder(audio.SampleRate, 1, opus.AppVoIP)
	if err != nil {
		return nil, err
	}
	// A constant rate holds the bandwidth limit, and hides the words' rhythm from an eavesdropper.
	return encoder{e}, errors.Join(e.SetBitrate(bitsPerSecond), e.SetVBR(false), e.SetComplexity(complexity),
		e.SetInBandFEC(true), e.SetPacketLossPerc(expectedLossPercent))
}

func (e encoder) Encode(frame *jitter.Frame, payload *[PayloadBytes]byte) (int, error) {
	return e.opus.EncodeFloat32(frame[:], payload[:])
}

type decoder struct{ opus *opus.Decoder }

// NewDecoder returns a decoder for one speaker.
func NewDecoder() (jitter.Decoder, error) {
	d, err := opus.NewDecoder(audio.SampleRate, 1)
	return decoder{d}, err
}

func (d decoder) Decode(payload []byte, out *jitter.Frame) bool {
	n, err := d.opus.DecodeFloat32(payload, out[:])
	return err == nil && n == len(out)
}

func (d decoder) Recover(next []byte, out *jitter.Frame) bool {
	return d.opus.DecodeFECFloat32(next, out[:]) == nil
}

func (d decoder) Conceal(out *jitter.Frame) {
	if d.opus.DecodePLCFloat32(out[:]) != nil {
		clear(out[:])
	}
}
