package audio

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/mullion/mullion/engine/audio/internal/soundfile"
)

const readFrames = 2048

// trackReader reads a track at the mixer's rate. It joins the loop before it resamples, so the filter meets no seam, and
// counts in whole numbers, so no turn is longer than another.
type trackReader struct {
	file      *soundfile.File
	filter    *filter
	loopStart int64
	once      bool

	window []soundfile.Frame
	// at is the place in window, in frames times SampleRate.
	at    int64
	ended bool
}

func openTrackReader(track *Track, loopStart time.Duration, once bool) (*trackReader, error) {
	file, err := soundfile.Open(track.fsys, track.name)
	if err != nil {
		return nil, err
	}
	start := int64(math.Round(loopStart.Seconds() * float64(file.Rate)))
	if !once && (start < 0 || start >= file.Frames) {
		file.Close()
		return nil, fmt.Errorf("%s: LoopStart is %v, outside the track's %v", file.Name(), loopStart, duration(file.Frames, file.Rate))
	}
	return &trackReader{file: file, filter: lowPass(), loopStart: start, once: once}, nil
}

// read fills out, or reports that there is no more.
func (r *trackReader) read(out *block) (more bool, err error) {
	rate := int64(r.file.Rate)
	step := float64(rate) / SampleRate
	margin := int64(reach(step)) + 2
	if used := r.at/SampleRate - margin; used > readFrames && !r.ended {
		r.window = slices.Delete(r.window, 0, int(used))
		r.at -= used * SampleRate
	}
	for !r.ended && int64(len(r.window)) < (r.at+blockFrames*rate)/SampleRate+margin {
		if err := r.extend(); err != nil {
			return false, err
		}
	}
	if r.at/SampleRate >= int64(len(r.window))+margin {
		return false, nil
	}
	for i := range out {
		out[i] = r.filter.read(r.window, float64(r.at)/SampleRate, step)
		r.at += rate
	}
	return true, nil
}

// extend adds the next frames to the window, or sets ended.
func (r *trackReader) extend() error {
	r.window = slices.Grow(r.window, readFrames)
	room := r.window[len(r.window):][:readFrames]
	n, err := r.file.Read(room)
	if n == 0 && err == nil && !r.once {
		if err := r.file.MoveTo(r.loopStart); err != nil {
			return err
		}
		n, err = r.file.Read(room)
	}
	r.window, r.ended = r.window[:len(r.window)+n], n == 0
	return err
}
