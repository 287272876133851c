// Package soundfile reads a sound file of any linked kind as stereo frames, at the file's own rate. It reads WAV itself,
// and the decoders of other kinds register with it.
package soundfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
)

const (
	minRate = 1000
	maxRate = 384000
	// maxSample keeps a float file's wild values from overflowing the mixer's sums.
	maxSample = 16
)

// ErrCutShort is the error of a file that ends before its sound does.
var ErrCutShort = errors.New("the sound is cut short")

// Frame is one instant of stereo sound.
type Frame struct{ Left, Right float32 }

// Format is what a file says of its sound.
type Format struct {
	// Rate is the number of frames in a second.
	Rate   int
	Frames int64
}

// Decoder reads one kind of file. It may panic on a damaged one.
type Decoder interface {
	Format() Format
	// Read fills a part of out, or returns 0 and an error, which is io.EOF at the end of the sound.
	Read(out []Frame) (int, error)
	// MoveTo makes a frame the next one that is read. The frame is in the sound.
	MoveTo(frame int64) error
}

// File is an open sound file. Its errors name the file, and it does not panic.
type File struct {
	Format
	source  *source
	decoder Decoder
}

// Open opens a file, and tells its kind by its content.
func Open(fsys fs.FS, name string) (*File, error) {
	source, err := openSource(fsys, name)
	if err != nil {
		return nil, err
	}
	f := &File{source: source}
	if err := f.guard(f.start); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

func (f *File) start() error {
	decoder, err := newDecoder(io.NewSectionReader(f.source, 0, f.source.size))
	if err != nil {
		return err
	}
	f.decoder, f.Format = decoder, decoder.Format()
	switch {
	case f.Rate < minRate || f.Rate > maxRate:
		return fmt.Errorf("a rate of %d Hz is outside the limits of %d and %d", f.Rate, minRate, maxRate)
	case f.Frames <= 0:
		return errors.New("the file holds no sound")
	}
	return nil
}

// Name is the file's name, as its file system spells it.
func (f *File) Name() string { return f.source.name }

// Read fills a part of out, and returns its length. That is 0 at the end of the sound, and with an error.
func (f *File) Read(out []Frame) (n int, err error) {
	err = f.guard(func() (err error) {
		n, err = f.decoder.Read(out)
		if errors.Is(err, io.EOF) {
			return nil
		}
		return err
	})
	if err != nil {
		return 0, err
	}
	for i, frame := range out[:n] {
		out[i] = Frame{bounded(frame.Left), bounded(frame.Right)}
	}
	return n, nil
}

func bounded(sample float32) float32 {
	switch {
	case sample >= -maxSample && sample <= maxSample:
		return sample
	case sample > 0:
		return maxSample
	case sample < 0:
		return -maxSample
	}
	return 0 // NaN
}

// MoveTo makes a frame the next one that is read. The frame must be in the sound.
func (f *File) MoveTo(frame int64) error {
	return f.guard(func() error { return f.decoder.MoveTo(frame) })
}

// Close closes the file.
func (f *File) Close() { f.source.close() }

// guard names the file in a step's error. The Vorbis and MP3 libraries index out of range on some damaged files.
func (f *File) guard(step func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s: the sound is damaged: %v", f.Name(), cause)
		}
	}()
	err = step()
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = ErrCutShort
	}
	if err != nil {
		return fmt.Errorf("%s: %w", f.Name(), err)
	}
	return nil
}
