package mp3

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
)

// maxLeadingRubbish bounds the search for a first packet, so that a large file of another kind is refused quickly.
const maxLeadingRubbish = 1 << 20

// packet is a whole one, from its header on.
type packet []byte

func (p packet) header() header { return header(binary.BigEndian.Uint32(p)) }
func (p packet) data() []byte   { return p[p.header().dataAt():] }

func (p packet) side() []byte {
	h := p.header()
	return p[h.dataAt()-h.sideBytes() : h.dataAt()]
}

// scanner finds a file's packets, and passes over the tags and rubbish between them.
type scanner struct {
	file   *bufio.Reader
	first  header
	inStep bool // the last packet ended here
}

func newScanner(file *io.SectionReader) *scanner {
	return &scanner{file: bufio.NewReaderSize(io.NewSectionReader(file, 0, file.Size()), 16<<10)}
}

// next returns a packet that is good until the next call, or io.EOF. Half a packet at the end is left out.
func (s *scanner) next() (packet, error) {
	for passed := 0; s.first != 0 || passed < maxLeadingRubbish; passed++ {
		ahead, err := s.file.Peek(headerBytes)
		if err != nil {
			return nil, err
		}
		if h := packet(ahead).header(); h.valid() && (s.first == 0 || h.matches(s.first)) {
			length := h.packetBytes()
			ahead, err = s.file.Peek(length + headerBytes)
			if err != nil && !errors.Is(err, io.EOF) {
				return nil, err
			}
			// Other bytes can look like a header, so one that follows no packet must be followed by one.
			followed := len(ahead) == length+headerBytes && packet(ahead[length:]).header().matches(h)
			if followed || len(ahead) == length || s.inStep && len(ahead) > length {
				s.first, s.inStep = h, true
				_, err = s.file.Discard(length)
				return ahead[:length], err
			}
		}
		s.inStep = false
		if _, err := s.file.Discard(1); err != nil {
			return nil, err
		}
	}
	return nil, io.EOF
}

// summary is what an encoder wrote in a first, silent packet: the Xing header and LAME's extension of it.
type summary struct {
	packets int64 // after this one, or 0 if not known
	// delay and padding are the frames of silence that the encoder put before and after the sound.
	delay, padding int64
}

func readSummary(p packet) (s summary, ok bool) {
	tag := make([]byte, 160) // its greatest length, so that a short packet reads as zeros
	copy(tag, p[headerBytes+p.header().sideBytes():])
	if name := string(tag[:4]); name != "Xing" && name != "Info" {
		return s, len(p) >= 40 && string(p[36:40]) == "VBRI" // Fraunhofer's, which tells no padding
	}
	flags, rest := tag[7], tag[8:]
	if flags&1 != 0 {
		s.packets = int64(binary.BigEndian.Uint32(rest))
	}
	for bit, length := range [...]int{4, 4, 100, 4} { // packets, bytes, a table for seeking, quality
		if flags>>bit&1 != 0 {
			rest = rest[length:]
		}
	}
	if encoder := rest[0]; encoder == 'L' { // LAME, or FFmpeg's Lavc and Lavf
		both := int64(binary.BigEndian.Uint32(rest[20:]))
		s.delay, s.padding = both>>12&0xfff, both&0xfff
	}
	return s, true
}
