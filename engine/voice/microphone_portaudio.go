//go:build voice && cgo

package voice

import (
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/gordonklaus/portaudio"

	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/engine/internal/hush"
)

const captureSamples = audio.SampleRate / 100

// portAudioLock guards PortAudio, whose state belongs to the process and is not safe to share.
var portAudioLock sync.Mutex

// portAudio starts the library afresh for each use, since it looks for devices only as it starts.
type portAudio struct{}

func systemMicrophones() Microphones {
	hush.SoundLibraries()
	return portAudio{}
}

func (portAudio) List() (names []string, err error) {
	portAudioLock.Lock()
	defer portAudioLock.Unlock()
	if err := portaudio.Initialize(); err != nil {
		return nil, err
	}
	devices, err := portaudio.Devices()
	for _, d := range devices {
		if d.MaxInputChannels > 0 {
			names = append(names, d.Name)
		}
	}
	return names, errors.Join(err, portaudio.Terminate())
}

func (portAudio) Open(name string, hear func([]float32)) (io.Closer, error) {
	portAudioLock.Lock()
	defer portAudioLock.Unlock()
	if err := portaudio.Initialize(); err != nil {
		return nil, err
	}
	stream, err := startStream(name, hear)
	if err != nil {
		return nil, errors.Join(err, portaudio.Terminate())
	}
	return portAudioStream{stream}, nil
}

func startStream(name string, hear func([]float32)) (*portaudio.Stream, error) {
	device, err := findDevice(name)
	if err != nil {
		return nil, err
	}
	parameters := portaudio.LowLatencyParameters(device, nil)
	parameters.Input.Channels, parameters.SampleRate, parameters.FramesPerBuffer = 1, audio.SampleRate, captureSamples
	stream, err := portaudio.OpenStream(parameters, hear)
	if err != nil {
		return nil, err
	}
	if err := stream.Start(); err != nil {
		return nil, errors.Join(err, stream.Close())
	}
	return stream, nil
}

func findDevice(name string) (*portaudio.DeviceInfo, error) {
	if name == "" {
		device, err := portaudio.DefaultInputDevice()
		if err != nil || device == nil {
			return nil, errors.New("none is plugged in")
		}
		return device, nil
	}
	devices, err := portaudio.Devices()
	if err != nil {
		return nil, err
	}
	for _, d := range devices {
		if d.Name == name && d.MaxInputChannels > 0 {
			return d, nil
		}
	}
	return nil, fmt.Errorf("%q is not plugged in", name)
}

type portAudioStream struct{ stream *portaudio.Stream }

func (s portAudioStream) Close() error {
	portAudioLock.Lock()
	defer portAudioLock.Unlock()
	return errors.Join(s.stream.Close(), portaudio.Terminate())
}
