package soundfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
)

// Kind is a kind of file whose decoder a program may link.
type Kind int

// The kinds.
const (
	Ogg Kind = iota
	MP3
)

// NewDecoder starts to decode a file.
type NewDecoder func(file *io.SectionReader) (Decoder, error)

var kinds = [...]struct {
	name, pkg string
	start     NewDecoder
}{Ogg: {name: "Ogg Vorbis", pkg: "ogg"}, MP3: {name: "MP3", pkg: "mp3"}}

// Register sets a kind's decoder. Call it from an init function.
func Register(kind Kind, start NewDecoder) { kinds[kind].start = start }

func (k Kind) start(file *io.SectionReader) (Decoder, error) {
	kind := kinds[k]
	if kind.start == nil {
		return nil, fmt.Errorf("this program has no %s decoder: add import _ %q, or save the sound as WAV",
			kind.name, "github.com/mullion/mullion/engine/audio/"+kind.pkg)
	}
	return kind.start(file)
}

const remedy = "save it as WAV, Ogg Vorbis or MP3"

var unreadKinds = []struct {
	at          int
	magic, name string
}{
	{28, "OpusHead", "Ogg Opus"}, {28, "\x7fFLAC", "Ogg FLAC"}, {0, "OggS", "Ogg that is not plain Vorbis"},
	{0, "fLaC", "FLAC"}, {8, "AIF", "AIFF"}, {4, "ftyp", "MP4 or M4A"}, {0, "\xff\xf1", "AAC"}, {0, "\xff\xf9", "AAC"},
	{0, "MThd", "MIDI"}, {0, "\x1a\x45\xdf\xa3", "WebM"}, {0, "\x30\x26\xb2\x75", "WMA"}, {0, "caff", "CAF"},
	{0, "RF64", "RF64"}, {0, "RIFX", "big-endian WAV"}, {0, "Extended Module", "an XM module"}, {0, "IMPM", "an IT module"},
}

// newDecoder tells a file's kind by its first bytes.
func newDecoder(file *io.SectionReader) (Decoder, error) {
	if file.Size() == 0 {
		return nil, errors.New("the file is empty")
	}
	start, err := skipTags(file)
	if err != nil {
		return nil, err
	}
	file = io.NewSectionReader(file, start, file.Size()-start)
	head := make([]byte, min(file.Size(), 4096))
	if _, err := file.ReadAt(head, 0); err != nil {
		return nil, err
	}
	has := func(at int, magic string) bool { return bytes.HasPrefix(head[min(at, len(head)):], []byte(magic)) }
	switch {
	case has(0, "RIFF") && has(8, "WAVE"):
		return newWAV(file)
	case has(0, "OggS") && has(28, "\x01vorbis"):
		return Ogg.start(file)
	case has(0, "version https://git-lfs"):
		return nil, errors.New("this is a Git LFS pointer in place of the sound: run git lfs pull")
	}
	for _, kind := range unreadKinds {
		if has(kind.at, kind.magic) {
			return nil, fmt.Errorf("this is %s, which cannot be played: %s", kind.name, remedy)
		}
	}
	// An MP3 frame begins with eleven set bits, and some programs put zeros before the first.
	if frame := bytes.TrimLeft(head, "\x00"); start > 0 || len(frame) > 1 && frame[0] == 0xff && frame[1] >= 0xe0 {
		return MP3.start(file)
	}
	return nil, errors.New("not a sound of a known kind: " + remedy)
}

// skipTags returns the length of the ID3 tags at a file's start. Taggers put them before any kind.
func skipTags(file *io.SectionReader) (length int64, err error) {
	const maxTags, headerBytes, hasFooter = 16, 10, 0x10
	for range maxTags {
		var h [headerBytes]byte
		if n, _ := file.ReadAt(h[:], length); n < headerBytes || string(h[:3]) != "ID3" {
			break // the caller reads here too, and meets any error
		}
		length += headerBytes + (int64(h[6])<<21 | int64(h[7])<<14 | int64(h[8])<<7 | int64(h[9]))
		if h[5]&hasFooter != 0 {
			length += headerBytes
		}
		if length >= file.Size() {
			return 0, ErrCutShort
		}
	}
	return length, nil
}
