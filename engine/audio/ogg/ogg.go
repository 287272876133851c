// Package ogg lets package audio read Ogg Vorbis files. Import it for that effect alone:
//
//	import _ "github.com/mullion/mullion/engine/audio/ogg"
package ogg

import (
	"errors"
	"fmt"
	"io"

	"github.com/jfreymuth/oggvorbis"

	"github.com/mullion/mullion/engine/audio/internal/soundfile"
)

func init() { soundfile.Register(soundfile.Ogg, newDecoder) }

const (
	left, right, center, bass       = soundfile.FrontLeft, soundfile.FrontRight, soundfile.Center, soundfile.Bass
	backLeft, backRight, backCenter = soundfile.BackLeft, soundfile.BackRight, soundfile.BackCenter
	sideLeft, sideRight             = soundfile.SideLeft, soundfile.SideRight

	framesAtOnce = 1024
)

// layouts are Vorbis's orders of channels, by their number.
var layouts = [soundfile.MaxChannels + 1]soundfile.Layout{
	1: {center},
	2: {left, right},
	3: {left, center, right},
	4: {left, right, backLeft, backRight},
	5: {left, center, right, backLeft, backRight},
	6: {left, center, right, backLeft, backRight, bass},
	7: {left, center, right, sideLeft, sideRight, backCenter, bass},
	8: {left, center, right, sideLeft, sideRight, backLeft, backRight, bass},
}

type decoder struct {
	reader  *oggvorbis.Reader
	format  soundfile.Format
	layout  soundfile.Layout
	samples []float32
}

func newDecoder(file *io.SectionReader) (soundfile.Decoder, error) {
	if err := checkHeaders(io.NewSectionReader(file, 0, file.Size())); err != nil {
		return nil, err
	}
	reader, err := oggvorbis.NewReader(file)
	if err != nil {
		return nil, damaged(err)
	}
	if reader.Length() == 0 { // as the library also says when it cannot read the last page
		return nil, fmt.Errorf("%w, or empty", soundfile.ErrCutShort)
	}
	return &decoder{
		reader:  reader,
		format:  soundfile.Format{Rate: reader.SampleRate(), Frames: reader.Length()},
		layout:  layouts[reader.Channels()],
		samples: make([]float32, framesAtOnce*reader.Channels()),
	}, nil
}

func damaged(err error) error { return fmt.Errorf("the sound is damaged: %w", err) }

func (d *decoder) Format() soundfile.Format { return d.format }

func (d *decoder) Read(out []soundfile.Frame) (int, error) {
	for {
		n, err := d.reader.Read(d.samples[:min(len(out), framesAtOnce)*len(d.layout)])
		switch {
		case err != nil && !errors.Is(err, io.EOF):
			return 0, damaged(err)
		case n > 0:
			return d.layout.Fold(out, d.samples[:n]), nil
		case err != nil:
			return 0, err
		}
	}
}

func (d *decoder) MoveTo(frame int64) error {
	if err := d.reader.SetPosition(frame); err != nil {
		return damaged(err)
	}
	return nil
}
