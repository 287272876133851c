//go:build voice && cgo

package voice_test

import (
	"errors"
	"io"
	"math"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/engine/voice"
	"github.com/mullion/mullion/internal/faketime"
)

const (
	step        = 10 * time.Millisecond
	stepSamples = audio.SampleRate / 100
)

// microphone is a device that the test plugs in, unplugs and speaks into.
type microphone struct {
	mu        sync.Mutex
	unplugged bool
	opened    string
	hear      func([]float32)
}

func (m *microphone) List() ([]string, error) { return []string{"Headset"}, nil }

func (m *microphone) Open(name string, hear func([]float32)) (io.Closer, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.unplugged {
		return nil, errors.New("none is plugged in")
	}
	m.opened, m.hear = name, hear
	return m, nil
}

func (m *microphone) Close() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.hear = nil
	return nil
}

func (m *microphone) plug(in bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.unplugged = !in
}

func (m *microphone) record(samples []float32) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.hear != nil && !m.unplugged {
		m.hear(samples)
	}
}

// desk is one Chat that hears what it sends, as speaker 1, on a fake clock.
type desk struct {
	*voice.Chat
	mixer      *audio.Mixer
	microphone microphone
	// link carries a packet. By default it delivers it at once.
	link    func(packet []byte)
	sent    int
	samples int
}

func atDesk(t *testing.T, test func(t *testing.T, d *desk)) {
	faketime.Test(t, func(t *testing.T) {
		d := &desk{mixer: audio.NewMixer()}
		d.link = func(packet []byte) { d.Receive(1, packet) }
		d.Chat = voice.New(voice.Config{Mixer: d.mixer, Microphones: &d.microphone, Send: func(packet []byte) {
			d.sent++
			d.link(packet)
		}})
		defer d.Close()
		test(t, d)
	})
}

// vowel is a sung vowel whose pitch and colour keep moving, so that a frame cannot be guessed from the last.
func vowel(sample int) float32 {
	t := float64(sample) / audio.SampleRate
	phase := 2*math.Pi*140*t + 9*math.Sin(2*math.Pi*3*t)
	_, cycle := math.Modf(phase / (2 * math.Pi))
	// Each pulse of the throat rings two resonances of the mouth.
	first, second := 5+1.5*math.Sin(2*math.Pi*2.3*t), 12+3*math.Sin(2*math.Pi*4.1*t)
	return float32(math.Exp(-4*cycle) * (1.2*math.Sin(2*math.Pi*first*cycle) + 0.6*math.Sin(2*math.Pi*second*cycle)))
}

// speak sings for a while at a level, and returns what is heard meanwhile.
func (d *desk) speak(level float32, length time.Duration) (heard []audio.Frame) {
	var in [stepSamples]float32
	var out [stepSamples]audio.Frame
	for range length / step {
		time.Sleep(step)
		synctest.Wait()
		for i := range in {
			in[i] = level * vowel(d.samples+i)
		}
		d.samples += stepSamples
		d.microphone.record(in[:])
		synctest.Wait()
		d.mixer.Render(out[:])
		heard = append(heard, out[:]...)
	}
	return heard
}

// packetsDuring returns how many packets are sent while speaking.
func (d *desk) packetsDuring(level float32, length time.Duration) int {
	before := d.sent
	d.speak(level, length)
	return d.sent - before
}

func loudness(frames []audio.Frame) float64 {
	var power float64
	for _, f := range frames {
		power += float64(f.Left * f.Left)
	}
	return math.Sqrt(power / float64(len(frames)))
}
