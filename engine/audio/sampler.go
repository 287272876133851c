package audio

import (
	"math"
	"slices"
)

const (
	// maxClips bounds the clips that sound at once, and maxStoppedClips those that are fading out besides.
	maxClips        = 32
	maxStoppedClips = 8
	// glideBlocks is how long a stop or a change of level takes: 5 ms, which makes no click.
	glideBlocks = 4

	lowestTranspose, highestTranspose = -48, 24
	highestDecibels                   = 60
)

// clipPlayer is one clip as it sounds.
type clipPlayer struct {
	id             uint64
	clip           *Clip
	bus            Bus
	loops, stopped bool
	// at and step count the clip's frames. In a loop, at runs on past the end.
	at, step     float64
	gain, wanted Frame
	gliding      int // blocks until gain is wanted
}

// within clamps x, and takes NaN for zero.
func within(x, low, high float64) float64 {
	if math.IsNaN(x) {
		return 0
	}
	return min(max(x, low), high)
}

func (p *clipPlayer) set(cue Cue) {
	p.step = float64(p.clip.rate) / SampleRate * math.Exp2(within(cue.Transpose, lowestTranspose, highestTranspose)/12)
	level := math.Pow(10, within(cue.Decibels, math.Inf(-1), highestDecibels)/20)
	// A pan turns the far side down and leaves the near one, so the centre is the file's own level.
	pan := within(cue.Pan, -1, 1) * math.Pi / 2
	p.wanted = Frame{float32(level * math.Cos(max(pan, 0))), float32(level * math.Cos(min(pan, 0)))}
	p.gliding = glideBlocks
}

func (p *clipPlayer) stop() { p.stopped, p.wanted, p.gliding = true, Frame{}, glideBlocks }

// mix adds the next block to out, and reports whether there is more.
func (p *clipPlayer) mix(out *block) bool {
	var change Frame
	if p.gliding > 0 {
		frames := float32(p.gliding * blockFrames)
		change = Frame{(p.wanted.Left - p.gain.Left) / frames, (p.wanted.Right - p.gain.Right) / frames}
		p.gliding--
	}
	for i := range out {
		frame := p.read()
		p.at += p.step
		p.gain = Frame{p.gain.Left + change.Left, p.gain.Right + change.Right}
		out[i].Left += frame.Left * p.gain.Left
		out[i].Right += frame.Right * p.gain.Right
	}
	if p.gliding == 0 {
		p.gain = p.wanted
	}
	if p.stopped && p.gliding == 0 {
		return false
	}
	return p.loops || p.at < float64(len(p.clip.frames))+reach(p.step)
}

func (p *clipPlayer) read() (sum Frame) {
	clip := p.clip
	if !p.loops {
		return clip.filter.read(clip.frames, p.at, p.step)
	}
	// Near the seam, the filter reaches into more than one turn of the loop.
	length := float64(len(clip.frames))
	for start := max(math.Floor((p.at-reach(p.step))/length), 0) * length; start <= p.at+reach(p.step); start += length {
		frame := clip.filter.read(clip.frames, p.at-start, p.step)
		sum = Frame{sum.Left + frame.Left, sum.Right + frame.Right}
	}
	return sum
}

// sampler sounds a bounded number of clips at once.
type sampler struct {
	slots  [maxClips + maxStoppedClips]clipPlayer // oldest first
	count  int
	lastID uint64
}

func (s *sampler) players() []clipPlayer { return s.slots[:s.count] }

func (s *sampler) play(clip *Clip, cue Cue, loops bool) (id uint64) {
	s.makeRoom()
	s.lastID++
	p := &s.slots[s.count]
	s.count++
	*p = clipPlayer{id: s.lastID, clip: clip, bus: clip.Bus, loops: loops}
	p.set(cue)
	p.gain = p.wanted
	return p.id
}

func (s *sampler) makeRoom() {
	var oldest *clipPlayer
	sounding := 0
	for i := range s.count {
		if p := &s.slots[i]; !p.stopped {
			sounding++
			if oldest == nil || oldest.loops && !p.loops {
				oldest = p
			}
		}
	}
	if sounding == maxClips {
		oldest.stop()
	}
	if s.count == len(s.slots) {
		s.remove(slices.IndexFunc(s.players(), func(p clipPlayer) bool { return p.stopped }))
	}
}

func (s *sampler) remove(i int) { s.count = len(slices.Delete(s.players(), i, i+1)) }

// find returns nil for a clip that has ended or was stopped.
func (s *sampler) find(id uint64) *clipPlayer {
	for i := range s.count {
		if p := &s.slots[i]; p.id == id && !p.stopped {
			return p
		}
	}
	return nil
}

func (s *sampler) mix(buses *[busCount]block) {
	for i := s.count - 1; i >= 0; i-- {
		if p := &s.slots[i]; !p.mix(&buses[p.bus]) {
			s.remove(i)
		}
	}
}
