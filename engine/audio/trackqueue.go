package audio

import (
	"sync/atomic"
	"time"
)

const (
	queueBlocks = 512 // 0.68 s
	// batchBlocks are decoded at a time.
	batchBlocks = 32
	// recordingPatience is how long [Mixer.Render] waits for a decoder.
	recordingPatience = 500 * time.Millisecond
)

// trackQueue carries a track's sound from the goroutine that decodes it to the mixer. They share no lock.
type trackQueue struct {
	blocks         [queueBlocks]block
	written, taken atomic.Int64
	// ended is set by the decoder after its last block, and closed by the mixer when it wants no more.
	ended, closed atomic.Bool
	// wake is for the decoder, and filled for a recording that waits.
	wake, filled chan struct{}

	patience *time.Timer
	// givenUpAt is the value of written at which a recording last ran out of patience.
	givenUpAt int64
}

func newTrackQueue() *trackQueue {
	return &trackQueue{
		wake: make(chan struct{}, 1), filled: make(chan struct{}, 1),
		patience: time.NewTimer(recordingPatience), givenUpAt: -1,
	}
}

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func (q *trackQueue) length() int64 { return q.written.Load() - q.taken.Load() }
func (q *trackQueue) hasRoom() bool { return q.length() <= queueBlocks-batchBlocks }
func (q *trackQueue) drained() bool { return q.ended.Load() && q.length() == 0 }

func (q *trackQueue) close() {
	wasClosed := q.closed.Swap(true)
	if !wasClosed {
		signal(q.wake)
	}
}

// take reports whether a block was ready. It does not wait.
func (q *trackQueue) take(out *block) bool {
	if q.length() == 0 {
		return false
	}
	*out = q.blocks[q.taken.Load()%queueBlocks]
	q.taken.Add(1)
	if q.hasRoom() {
		signal(q.wake)
	}
	return true
}

// await waits for a batch. After waiting in vain, it does not wait again until the decoder has moved.
func (q *trackQueue) await() {
	for q.length() < batchBlocks && !q.ended.Load() && q.written.Load() != q.givenUpAt {
		q.patience.Reset(recordingPatience)
		select {
		case <-q.filled:
		case <-q.patience.C:
			q.givenUpAt = q.written.Load()
		}
	}
}

// fill decodes a track until it ends or the queue is closed.
func (q *trackQueue) fill(track *Track, loopStart time.Duration, once bool) {
	if err := q.decode(track, loopStart, once); err != nil && !q.closed.Load() {
		track.err.Store(&err)
	}
	q.ended.Store(true)
	signal(q.filled)
}

func (q *trackQueue) decode(track *Track, loopStart time.Duration, once bool) error {
	reader, err := openTrackReader(track, loopStart, once)
	if err != nil {
		return err
	}
	defer reader.file.Close()
	for !q.closed.Load() {
		if !q.hasRoom() {
			<-q.wake
			continue
		}
		for range batchBlocks {
			more, err := reader.read(&q.blocks[q.written.Load()%queueBlocks])
			if !more {
				return err
			}
			q.written.Add(1)
		}
		signal(q.filled)
		if q.length() > queueBlocks/4 && q.hasRoom() {
			time.Sleep(time.Millisecond) // a browser has one thread, and draws only while every goroutine waits
		}
	}
	return nil
}
