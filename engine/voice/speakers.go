package voice

import (
	"slices"
	"sync"
	"time"

	"github.com/mullion/mullion/engine/audio"
	"github.com/mullion/mullion/engine/voice/internal/codec"
	"github.com/mullion/mullion/engine/voice/internal/jitter"
)

const (
	// maxSpeakers bounds the decoders. A new speaker replaces the one who has been silent longest,
	// and is not heard while all are speaking.
	maxSpeakers = 16
	// speakingHold keeps a speaker's mark lit across lost packets.
	speakingHold = 200 * time.Millisecond
	maxVolume    = 2
	volumeEase   = 1.0 / 480 // of a change, in each sample
	// selfTestSpeaker is outside the range of real speakers.
	selfTestSpeaker = -1
)

// speakers is the [audio.Stream] of everyone who is heard. The mixer's limiter keeps their sum from clipping.
type speakers struct {
	mu      sync.Mutex
	all     []*speaker
	volumes map[int64]float32
	samples [128]float32
}

type speaker struct {
	id      int64
	buffer  *jitter.Buffer
	heardAt time.Time
	gain    float32
}

func (s *speaker) speaking() bool { return time.Since(s.heardAt) < speakingHold }

func (s *speakers) find(id int64) *speaker {
	if i := slices.IndexFunc(s.all, func(one *speaker) bool { return one.id == id }); i >= 0 {
		return s.all[i]
	}
	return nil
}

func (s *speakers) admit(id int64) *speaker {
	if len(s.all) == maxSpeakers {
		slices.SortFunc(s.all, func(a, b *speaker) int { return b.heardAt.Compare(a.heardAt) })
		if s.all[maxSpeakers-1].speaking() {
			return nil
		}
		s.all = s.all[:maxSpeakers-1]
	}
	decoder, err := codec.NewDecoder()
	if err != nil {
		return nil
	}
	added := &speaker{id: id, buffer: jitter.New(decoder), gain: s.volume(id)}
	s.all = append(s.all, added)
	return added
}

func (s *speakers) receive(id int64, data []byte) {
	packet, ok := decodePacket(data)
	if !ok {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	from := s.find(id)
	if from == nil {
		from = s.admit(id)
		if from == nil {
			return
		}
	}
	from.heardAt = time.Now()
	from.buffer.Put(packet)
}

func (s *speakers) speaking(id int64) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	one := s.find(id)
	return one != nil && one.speaking()
}

func (s *speakers) volume(id int64) float32 {
	if volume, set := s.volumes[id]; set {
		return volume
	}
	return 1
}

func (s *speakers) setVolume(id int64, volume float64) {
	if !(volume > 0) { // also NaN
		volume = 0
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.volumes == nil {
		s.volumes = map[int64]float32{}
	}
	s.volumes[id] = float32(min(volume, maxVolume))
}

func (s *speakers) Mix(out []audio.Frame) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, one := range s.all {
		volume := s.volume(one.id)
		for part := range slices.Chunk(out, len(s.samples)) {
			samples := s.samples[:len(part)]
			one.buffer.Read(samples)
			for i, sample := range samples {
				one.gain += (volume - one.gain) * volumeEase
				part[i].Left += sample * one.gain
				part[i].Right += sample * one.gain
			}
		}
		if max(volume-one.gain, one.gain-volume) < 1e-3 {
			one.gain = volume
		}
	}
}
