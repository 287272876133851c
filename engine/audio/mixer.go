package audio

import (
	"math"
	"slices"
	"sync"
)

// Bus is a group of sounds with one volume.
type Bus int

// The buses. Master scales the other three.
const (
	Master Bus = iota
	Music
	Effects
	Voice
	busCount
)

const (
	gainEase = 0.05 // the share of a volume change that one block makes
	// While someone speaks, and for a moment after, the music drops to make room.
	speechLevel = 0.01
	speechHold  = SampleRate / 2 / blockFrames
	duckedGain  = 0.45
	// How much of each bus goes to the reverberation.
	musicSend   = 0.5
	effectsSend = 0.22
	// The start times of sounds are forgotten past this many, for a game that makes new ones.
	maxRemembered = 1024
)

// Stream is sound from elsewhere, such as a speaker's voice.
type Stream interface {
	// Mix adds the next len(out) frames to out. It is called on the goroutine that renders, must
	// not block, and must not call the Mixer.
	Mix(out []Frame)
}

type attachment struct {
	bus    Bus
	stream Stream
}

// Mixer plays music, effects and streams together. Its output never exceeds [Ceiling], however
// much plays. It is safe for concurrent use, and uses bounded memory even if nothing renders it.
type Mixer struct {
	mu       sync.Mutex
	volumes  [busCount]float32
	gains    [busCount]float32 // as heard: they follow volumes smoothly
	effects  synth
	notUntil map[*Sound]int
	music    jukebox
	streams  []*attachment
	reverb   reverb
	limiter  limiter

	clock     int // in blocks
	duckUntil int
	buses     [busCount]block
	unread    []Frame // the rest of buses[Master]
}

// NewMixer returns a silent mixer with every volume at 1.
func NewMixer() *Mixer {
	return &Mixer{
		volumes:  [busCount]float32{1, 1, 1, 1},
		notUntil: map[*Sound]int{},
		reverb:   newReverb(),
		limiter:  limiter{gain: 1, allowed: 1},
	}
}

// SetVolume sets a bus's volume, from 0 to 1, on a scale that suits a slider: 0.5 is 12 dB down.
func (m *Mixer) SetVolume(bus Bus, volume float64) {
	if !(volume > 0) { // also NaN
		volume = 0
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.volumes[bus] = float32(min(volume*volume, 1))
}

// Play starts a sound on the effects bus. When too many notes sound, the quietest gives way.
func (m *Mixer) Play(sound *Sound, cue Cue) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.clock < m.notUntil[sound] {
		return
	}
	if len(m.notUntil) >= maxRemembered {
		clear(m.notUntil)
	}
	gap := sound.Gap
	if gap == 0 {
		gap = defaultGap
	}
	m.notUntil[sound] = m.clock + blocksIn(gap)
	gain := math.Pow(10, cue.Decibels/20)
	for _, n := range sound.Notes {
		n.Key += Key(cue.Transpose)
		n.Level *= gain
		m.effects.play(n, cue.Pan)
	}
}

// PlayMusic fades out the song that is playing and starts another from its beginning. It does
// nothing if that song is already playing, so it may be called every frame. Nil is silence.
func (m *Mixer) PlayMusic(song *Song) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.music.change(song)
}

// KeepTime holds the music to a game's clock. Call it every frame with the beat that the game is
// on, counted from the start of any bar, and the game's speed, where 1 is normal. The song leans
// into step, or skips within the bar if it is far out; its pitch does not change. When the calls
// stop, it returns to its own tempo.
func (m *Mixer) KeepTime(beat, speed float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.music.current().keepTime(beat, speed)
}

// Attach plays a stream on a bus until detach is called. After detach returns, the stream is not
// called again.
func (m *Mixer) Attach(bus Bus, stream Stream) (detach func()) {
	added := &attachment{bus, stream}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.streams = append(m.streams, added)
	return func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.streams = slices.DeleteFunc(m.streams, func(a *attachment) bool { return a == added })
	}
}

// Render fills out with what comes next. An [Output] calls it; call it yourself only to record a
// mixer that has none. It does not allocate.
func (m *Mixer) Render(out []Frame) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for len(out) > 0 {
		if len(m.unread) == 0 {
			m.mixBlock()
			m.unread = m.buses[Master][:]
		}
		n := copy(out, m.unread)
		out, m.unread = out[n:], m.unread[n:]
	}
}

func (m *Mixer) mixBlock() {
	m.buses = [busCount]block{}
	m.music.mix(&m.buses[Music])
	m.effects.mix(&m.buses[Effects])
	for _, a := range m.streams {
		a.stream.Mix(m.buses[a.bus][:])
	}
	if m.buses[Voice].peak()*m.volumes[Voice] > speechLevel {
		m.duckUntil = m.clock + speechHold
	}
	for bus := Music; bus < busCount; bus++ {
		m.applyVolume(bus)
	}

	out := &m.buses[Master]
	var send [blockFrames]float32
	for i := range out {
		music, effects, voice := m.buses[Music][i], m.buses[Effects][i], m.buses[Voice][i]
		out[i].Left += music.Left + effects.Left + voice.Left
		out[i].Right += music.Right + effects.Right + voice.Right
		send[i] = (music.Left+music.Right)*musicSend + (effects.Left+effects.Right)*effectsSend
	}
	m.reverb.add(out, &send)
	m.applyVolume(Master)
	m.limiter.limit(out)
	m.clock++
}

func (m *Mixer) applyVolume(bus Bus) {
	wanted := m.volumes[bus]
	if bus == Music && m.clock < m.duckUntil {
		wanted *= duckedGain
	}
	from := m.gains[bus]
	if m.clock == 0 || max(wanted-from, from-wanted) < inaudible {
		from = wanted
	}
	m.gains[bus] = from + (wanted-from)*gainEase
	m.buses[bus].scale(from, m.gains[bus])
}
