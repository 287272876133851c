package audio

import (
	"encoding/binary"
	"math"
)

const (
	frameBytes = 8
	// framesPerRead is all that oto is handed at once. It asks for a whole queue whenever it has room for one frame,
	// and would then hold up to twice the queue's length.
	framesPerRead = 2 * blockFrames

	// spareFrames should be left in the queue after the device has taken its most.
	spareFrames    = 8 * SampleRate / 1000
	maxQueueFrames = SampleRate / 2
	// reviewFrames is how much is played between two looks at whether the queue is longer than it needs to be.
	reviewFrames = 4 * SampleRate
)

// queue is the sound that is mixed and waits for the device, in bytes. An oto player is one.
type queue interface {
	BufferedSize() int
	SetBufferSize(bytes int)
}

// feeder fills a queue from a mixer, and fits the queue's length to the device. A device may take more at once than
// it was asked to, and oto does not say how much: it plays silence for what the queue lacks. So the queue doubles
// each time that it runs dry, and gives back, by halves, whatever the device has left untouched.
type feeder struct {
	mixer  *Mixer
	queue  queue
	frames [framesPerRead]Frame

	// The rest count frames.
	length, minLength int
	// filled is what the queue held after the last read.
	filled int
	// lowest is the least that it has held in the sinceReview frames since the last review.
	lowest, sinceReview int
}

func newFeeder(mixer *Mixer, minLength int) *feeder {
	return &feeder{mixer: mixer, minLength: minLength}
}

// fill names the queue that reads from f. Call it before the first read.
func (f *feeder) fill(q queue) {
	f.queue = q
	f.resize(f.minLength)
}

func (f *feeder) resize(length int) {
	f.length = min(max(length, f.minLength), maxQueueFrames)
	f.lowest, f.sinceReview = f.length, 0
	f.queue.SetBufferSize(f.length * frameBytes)
}

// fit is told what the queue holds at the start of each read.
func (f *feeder) fit(queued int) {
	if queued >= f.filled {
		return // the device has taken nothing since the last read
	}
	f.lowest = min(f.lowest, queued)
	switch {
	case queued <= framesPerRead: // the last read may have landed after the device found the queue empty
		f.resize(2 * f.length)
	case f.sinceReview >= reviewFrames:
		f.resize(f.length - max(f.lowest-spareFrames, 0)/2)
	}
}

func (f *feeder) Read(p []byte) (int, error) {
	queued := f.queue.BufferedSize() / frameBytes
	f.fit(queued)
	frames := f.frames[:min(len(p)/frameBytes, framesPerRead)]
	f.mixer.render(frames)
	for i, frame := range frames {
		binary.LittleEndian.PutUint32(p[i*frameBytes:], math.Float32bits(frame.Left))
		binary.LittleEndian.PutUint32(p[i*frameBytes+4:], math.Float32bits(frame.Right))
	}
	f.filled, f.sinceReview = queued+len(frames), f.sinceReview+len(frames)
	return len(frames) * frameBytes, nil
}
