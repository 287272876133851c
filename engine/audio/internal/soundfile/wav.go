package soundfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
)

// A WAV file is "RIFF", a length, "WAVE", and chunks. Each has a name, a length, and a byte of padding if that is odd.
// The "fmt " chunk, in little-endian bytes:
//
//	0 encoding   2 channels   4 rate   12 bytes in a frame   14 bits in a sample
//	and if the encoding is extensible:   20 channel mask   24 the real encoding
const (
	encodingInteger    = 1
	encodingFloat      = 3
	encodingExtensible = 0xfffe

	maxChunks = 1024
	// A program that writes to a pipe cannot know the length, and gives zero or one of about 2 or 4 GiB.
	unsetLength = 0x7f000000
	wavFrames   = 1024 // decoded at once
)

var le = binary.LittleEndian

// usualMasks are the speakers of a file that names none, by its number of channels.
var usualMasks = [MaxChannels + 1]uint32{1: 0x4, 0x3, 0x7, 0x33, 0x37, 0x3f, 0x70f, 0x63f}

type wav struct {
	data        *io.SectionReader
	rate        int
	layout      Layout
	sampleBytes int
	sample      func([]byte) float32
	raw         []byte
	samples     []float32
}

func newWAV(file *io.SectionReader) (Decoder, error) {
	w := &wav{}
	at := int64(12)
	for range maxChunks {
		var header [8]byte
		if _, err := file.ReadAt(header[:], at); err != nil {
			return nil, err
		}
		at += int64(len(header))
		name, length, rest := string(header[:4]), int64(le.Uint32(header[4:])), file.Size()-at
		if name == "data" && (length == 0 || length >= unsetLength) {
			length = rest
		}
		if length > rest {
			return nil, ErrCutShort
		}
		switch chunk := io.NewSectionReader(file, at, length); name {
		case "data":
			w.data = chunk
		case "fmt ":
			if err := w.readFormat(chunk); err != nil {
				return nil, err
			}
		}
		if w.data != nil && w.sample != nil {
			return w, nil
		}
		at += length
		if length%2 == 1 && isPadding(file, at) {
			at++
		}
	}
	return nil, fmt.Errorf("the WAV file has no sound in its first %d chunks", maxChunks)
}

// isPadding tells a byte of padding, which some programs leave out, from the first letter of a chunk's name.
func isPadding(file io.ReaderAt, at int64) bool {
	var b [1]byte
	_, err := file.ReadAt(b[:], at)
	return err == nil && b[0] <= ' '
}

func (w *wav) readFormat(chunk *io.SectionReader) error {
	var f [26]byte
	if _, err := io.ReadAtLeast(chunk, f[:], 16); err != nil {
		return err
	}
	encoding, channels, frameBytes := le.Uint16(f[0:]), int(le.Uint16(f[2:])), int(le.Uint16(f[12:]))
	var mask uint32
	if encoding == encodingExtensible {
		mask, encoding = le.Uint32(f[20:]), le.Uint16(f[24:])
	}
	if encoding != encodingInteger && encoding != encodingFloat {
		return fmt.Errorf("this WAV file is compressed (encoding %#x): save it as PCM or float", encoding)
	}
	if err := CheckChannels(channels); err != nil {
		return err
	}
	w.rate, w.sampleBytes = int(le.Uint32(f[4:])), frameBytes/channels
	w.sample = sampleReader(encoding, w.sampleBytes)
	if w.sample == nil || frameBytes%channels != 0 {
		return fmt.Errorf("the sound is damaged: %d channels cannot have frames of %d bytes", channels, frameBytes)
	}
	w.layout = layoutOf(mask, channels)
	if len(w.layout) < channels {
		w.layout = layoutOf(usualMasks[channels], channels)
	}
	w.raw, w.samples = make([]byte, wavFrames*frameBytes), make([]float32, wavFrames*channels)
	return nil
}

func layoutOf(mask uint32, channels int) (layout Layout) {
	for speaker := range Speaker(len(shares)) {
		if mask>>speaker&1 == 1 && len(layout) < channels {
			layout = append(layout, speaker)
		}
	}
	return layout
}

// sampleReader returns nil for a size that the encoding does not have. Integers of fewer bits fill theirs from the top.
func sampleReader(encoding uint16, bytes int) func([]byte) float32 {
	switch [2]int{int(encoding), bytes} {
	case [2]int{encodingInteger, 1}:
		return func(b []byte) float32 { return (float32(b[0]) - 128) / (1 << 7) }
	case [2]int{encodingInteger, 2}:
		return func(b []byte) float32 { return float32(int16(le.Uint16(b))) / (1 << 15) }
	case [2]int{encodingInteger, 3}:
		return func(b []byte) float32 { return float32(int32(int8(b[2]))<<16|int32(le.Uint16(b))) / (1 << 23) }
	case [2]int{encodingInteger, 4}:
		return func(b []byte) float32 { return float32(int32(le.Uint32(b))) / (1 << 31) }
	case [2]int{encodingFloat, 4}:
		return func(b []byte) float32 { return math.Float32frombits(le.Uint32(b)) }
	case [2]int{encodingFloat, 8}:
		return func(b []byte) float32 { return float32(math.Float64frombits(le.Uint64(b))) }
	}
	return nil
}

func (w *wav) frameBytes() int { return w.sampleBytes * len(w.layout) }

func (w *wav) Format() Format {
	return Format{Rate: w.rate, Frames: w.data.Size() / int64(w.frameBytes())}
}

func (w *wav) Read(out []Frame) (int, error) {
	n, err := w.data.Read(w.raw[:min(len(out), wavFrames)*w.frameBytes()])
	if err != nil && !errors.Is(err, io.EOF) {
		return 0, err
	}
	if n < w.frameBytes() {
		return 0, io.EOF
	}
	samples := w.samples[:n/w.sampleBytes]
	for i := range samples {
		samples[i] = w.sample(w.raw[i*w.sampleBytes:])
	}
	return w.layout.Fold(out, samples), nil
}

func (w *wav) MoveTo(frame int64) error {
	_, err := w.data.Seek(frame*int64(w.frameBytes()), io.SeekStart)
	return err
}
