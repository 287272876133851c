package voice

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/mullion/mullion/engine/voice/internal/codec"
	"github.com/mullion/mullion/engine/voice/internal/jitter"
)

const (
	// queuedFrames bounds the speech that waits to be encoded. Past it the oldest is dropped, so
	// a stall costs some words and never leaves a lasting delay.
	queuedFrames = 8
	// A device that gives nothing for stallTimeout has been unplugged or has hung.
	stallTimeout = 3 * time.Second
	// The wait before it is tried again doubles between these.
	firstRetry = time.Second / 4
	lastRetry  = 4 * time.Second
)

var errStalled = errors.New("it has stopped, and may have been unplugged")

type recorded struct {
	sequence uint16
	frame    jitter.Frame
}

// framer cuts a device's samples into frames, on the device's thread.
type framer struct {
	frames chan recorded
	next   recorded
	filled int
}

func (f *framer) hear(samples []float32) {
	for len(samples) > 0 {
		n := copy(f.next.frame[f.filled:], samples)
		samples, f.filled = samples[n:], f.filled+n
		if f.filled < jitter.FrameSamples {
			return
		}
		if len(f.frames) == cap(f.frames) {
			select {
			case <-f.frames:
			default:
			}
		}
		f.frames <- f.next // the only sender, and there is room
		f.next.sequence, f.filled = f.next.sequence+1, 0
	}
}

// keepRecording holds the microphone open for as long as the settings ask, through any failure.
func (c *Chat) keepRecording(ctx context.Context) {
	began, wait := time.Now(), firstRetry
	for ctx.Err() == nil {
		c.mu.Lock()
		settings := c.settings
		select {
		case <-c.reopen: // already answered by these settings
		default:
		}
		c.mu.Unlock()

		var err error
		var retry <-chan time.Time
		if settings.On {
			// Sequence numbers follow the clock across a reopening, so that listeners keep their timing.
			opened := time.Now()
			err = c.record(ctx, settings.Device, uint16(opened.Sub(began)/frameTime))
			if err == nil || time.Since(opened) > lastRetry {
				wait = firstRetry
			}
			if err != nil {
				err = fmt.Errorf("no microphone: %w", err)
				retry, wait = time.After(wait), min(2*wait, lastRetry)
			}
		}
		c.mu.Lock()
		c.status, c.testWanted = Status{Err: err, Devices: c.status.Devices}, false
		c.mu.Unlock()
		if settings.On && err == nil {
			continue
		}
		select {
		case <-ctx.Done():
		case <-c.reopen:
		case <-retry:
		}
	}
}

// record returns nil when the device is no longer wanted.
func (c *Chat) record(ctx context.Context, device string, sequence uint16) error {
	names, err := c.config.Microphones.List()
	if err != nil {
		return err
	}
	c.setDevices(names)
	encoder, err := codec.NewEncoder()
	if err != nil {
		return err
	}
	f := &framer{frames: make(chan recorded, queuedFrames), next: recorded{sequence: sequence}}
	microphone, err := c.config.Microphones.Open(device, f.hear)
	if err != nil {
		return err
	}
	defer microphone.Close()

	t := &transmitter{chat: c, encoder: encoder}
	stalled := time.NewTimer(stallTimeout)
	defer stalled.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-c.reopen:
			return nil
		case <-stalled.C:
			return errStalled
		case t.recorded = <-f.frames:
			if err := t.transmit(); err != nil {
				return err
			}
			stalled.Reset(stallTimeout)
		}
	}
}
