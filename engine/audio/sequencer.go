package audio

import (
	"math"
	"sort"
	"time"
)

const (
	songFade     = 2500 * time.Millisecond
	skipSeconds  = 0.12 // further out of step than this, the song skips instead of leaning
	leanSeconds  = 0.5  // the time over which it makes up a smaller gap
	greatestLean = 0.06
	followBlocks = SampleRate / 4 / blockFrames // how long one call of keepTime holds
)

// sequencer plays one song.
type sequencer struct {
	song      *Song
	synth     synth
	beat      float64
	next      int // index into song.events
	speed     float64
	following int // blocks left until speed lapses
}

func (s *sequencer) mix(out *block) {
	if s.song == nil {
		return
	}
	s.following--
	if s.following < 0 {
		s.speed = 1
	}
	beatsPerSecond := s.song.beatsPerSecond * s.speed
	s.beat += blockSeconds * beatsPerSecond
	for ; s.next < len(s.song.events) && s.song.events[s.next].beat < s.beat; s.next++ {
		e := &s.song.events[s.next]
		length := time.Duration(e.beats / beatsPerSecond * float64(time.Second))
		s.synth.play(Note{Instrument: e.instrument, Key: e.key, Length: length, Level: e.level}, e.pan)
	}
	// Only the reading position goes back at the loop: the last notes ring on over the first.
	if loop := s.song.beats - s.song.introBeats; s.beat >= s.song.beats && loop > 0 {
		s.beat -= loop
		s.seek(s.song.introBeats)
	}
	s.synth.mix(out)
}

func (s *sequencer) seek(beat float64) {
	s.next = sort.Search(len(s.song.events), func(i int) bool { return s.song.events[i].beat >= beat })
}

func (s *sequencer) keepTime(beat, speed float64) {
	if s.song == nil || !(speed > 0) {
		return
	}
	behind := math.Remainder(beat-s.beat, s.song.barBeats)
	seconds := behind / (s.song.beatsPerSecond * speed)
	if math.Abs(seconds) > skipSeconds {
		s.beat += behind
		s.seek(s.beat)
		seconds = 0
	}
	s.speed = speed * (1 + min(max(seconds/leanSeconds, -greatestLean), greatestLean))
	s.following = followBlocks
}

// jukebox plays one song while those before it fade. With more changes than it has decks within
// one fade, the oldest song is dropped.
type jukebox struct {
	decks [3]struct {
		sequencer
		gain float32
	}
	playing int
}

func (j *jukebox) current() *sequencer { return &j.decks[j.playing].sequencer }

func (j *jukebox) change(song *Song) {
	if song == j.current().song {
		return
	}
	j.playing = (j.playing + 1) % len(j.decks)
	deck := &j.decks[j.playing]
	deck.sequencer, deck.gain = sequencer{song: song}, 1
}

func (j *jukebox) mix(out *block) {
	for i := range j.decks {
		deck := &j.decks[i]
		if i == j.playing {
			deck.mix(out)
			continue
		}
		if deck.song == nil {
			continue
		}
		var old block
		deck.mix(&old)
		from := deck.gain
		deck.gain *= fallOver(songFade)
		old.scale(from, deck.gain)
		out.add(&old)
		if deck.gain < inaudible {
			deck.song = nil
		}
	}
}
