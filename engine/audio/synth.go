package audio

const (
	// maxTones bounds the notes that sound at once on one bus. One more ends the quietest.
	maxTones = 40
	// maxCutTones bounds the ended notes that are still fading. Past it, new notes are dropped.
	maxCutTones = 16
)

// synth sounds a bounded number of notes at once.
type synth struct {
	tones [maxTones + maxCutTones]tone
	count int
	seed  uint32
}

func (s *synth) play(n Note, pan float64) {
	if s.count == len(s.tones) {
		return
	}
	s.seed = s.seed*22695477 + 0x9e3779b9
	s.tones[s.count].start(n, pan, s.seed)
	s.count++
	if s.count > maxTones {
		s.stopQuietest()
	}
}

func (s *synth) stopQuietest() {
	var quietest *tone
	for i := range s.count {
		if t := &s.tones[i]; !t.cut && (quietest == nil || t.loudness() < quietest.loudness()) {
			quietest = t
		}
	}
	quietest.stop()
}

func (s *synth) mix(out *block) {
	for i := 0; i < s.count; {
		if s.tones[i].mix(out) {
			i++
			continue
		}
		s.count--
		s.tones[i] = s.tones[s.count]
	}
}
