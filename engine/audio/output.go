package audio

import (
	"encoding/binary"
	"fmt"
	"math"
	"runtime"
	"time"

	"github.com/ebitengine/oto/v3"

	"github.com/mullion/mullion/engine/internal/hush"
)

const (
	frameBytes = 8
	// oto asks for a whole buffer whenever it has room for one frame. Handing it less keeps the
	// queue at its nominal length instead of up to twice that.
	framesPerRead = 2 * blockFrames
)

// bufferTime is the length of the device's buffer, and of the queue that refills it.
func bufferTime() time.Duration {
	if runtime.GOOS == "js" {
		return 60 * time.Millisecond // a browser mixes on the thread that draws
	}
	return 20 * time.Millisecond
}

// Output plays a [Mixer] on the system's default sound device.
type Output struct {
	context *oto.Context
	player  *oto.Player
	err     error
}

// Open starts playing a mixer, under a name that the system's volume controls show. It returns at
// once and never fails: with no device the game runs in silence, and [Output.Err] says why. A
// process can open one Output in its life. A browser starts the sound at the first key or click.
func Open(mixer *Mixer, name string) *Output {
	hush.SoundLibraries()
	context, _, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate:      SampleRate,
		ChannelCount:    2,
		Format:          oto.FormatFloat32LE,
		BufferSize:      bufferTime(),
		ApplicationName: name,
	})
	if err != nil {
		return &Output{err: err}
	}
	player := context.NewPlayer(&mixerReader{mixer: mixer})
	player.SetBufferSize(int(bufferTime()*SampleRate/time.Second) * frameBytes)
	player.Play()
	return &Output{context: context, player: player}
}

// Err returns why nothing can be heard. It is nil while the device works, or is still opening.
func (o *Output) Err() error {
	err := o.err
	if err == nil {
		err = o.context.Err()
	}
	if err != nil {
		return fmt.Errorf("no sound device: %w", err)
	}
	return nil
}

// Close stops the sound. The mixer is not rendered after it returns.
func (o *Output) Close() {
	if o.player != nil {
		o.player.PauseAndStopReading()
	}
}

type mixerReader struct {
	mixer  *Mixer
	frames [framesPerRead]Frame
}

func (r *mixerReader) Read(p []byte) (int, error) {
	frames := r.frames[:min(len(p)/frameBytes, framesPerRead)]
	r.mixer.Render(frames)
	for i, f := range frames {
		binary.LittleEndian.PutUint32(p[i*frameBytes:], math.Float32bits(f.Left))
		binary.LittleEndian.PutUint32(p[i*frameBytes+4:], math.Float32bits(f.Right))
	}
	return len(frames) * frameBytes, nil
}
