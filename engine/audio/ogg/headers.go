package ogg

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"math/bits"

	"github.com/mullion/mullion/engine/audio/internal/soundfile"
)

const (
	maxHeaderBytes = 32 << 20 // they may hold a cover picture
	// maxBookValues bounds all the codebooks together. The reference encoder's largest have a tenth of it.
	maxBookValues = 1 << 22
	prefixBytes   = len("\x01vorbis")
)

// checkHeaders refuses what the library cannot survive. It allocates whatever a header counts, and running out of
// memory is no panic to recover from.
func checkHeaders(file io.Reader) error {
	headers, err := readHeaders(bufio.NewReader(file))
	if err != nil {
		return err
	}
	for i, header := range headers {
		if len(header) < prefixBytes+8 || int(header[0]) != 2*i+1 {
			return damaged(errors.New("a header is missing"))
		}
	}
	if err := soundfile.CheckChannels(int(headers[0][prefixBytes+4])); err != nil {
		return err
	}
	comments := headers[1][prefixBytes:]
	countAt := 4 + int64(binary.LittleEndian.Uint32(comments))
	if countAt+4 > int64(len(comments)) || int64(binary.LittleEndian.Uint32(comments[countAt:])) > int64(len(comments)/4) {
		return damaged(errors.New("its comments are longer than their header"))
	}
	if !booksAreSound(&bitReader{data: headers[2][prefixBytes:]}) {
		return damaged(errors.New("a codebook is empty, broken or too large"))
	}
	return nil
}

// readHeaders returns the first three packets. A page is 27 bytes, of which the last counts its segments, then their
// lengths, then the segments. One of less than 255 bytes ends a packet.
func readHeaders(file io.Reader) (headers [3][]byte, err error) {
	whole, size := 0, 0
	for {
		var page [27 + 255]byte
		if _, err := io.ReadFull(file, page[:27]); err != nil {
			return headers, err
		}
		const continues = 1
		if string(page[:4]) != "OggS" || page[5]&continues != 0 && len(headers[whole]) == 0 {
			return headers, damaged(errors.New("a page is missing"))
		}
		lengths := page[27:][:page[26]]
		if _, err := io.ReadFull(file, lengths); err != nil {
			return headers, err
		}
		for _, length := range lengths {
			var segment [255]byte
			if _, err := io.ReadFull(file, segment[:length]); err != nil {
				return headers, err
			}
			headers[whole] = append(headers[whole], segment[:length]...)
			size += int(length)
			if length < 255 {
				whole++
			}
			if whole == len(headers) {
				return headers, nil
			}
		}
		if size > maxHeaderBytes {
			return headers, fmt.Errorf("the tags are over the limit of %d MiB", maxHeaderBytes>>20)
		}
	}
}

// booksAreSound walks the codebooks at the start of the setup header.
func booksAreSound(r *bitReader) bool {
	var values int64
	for range r.read(8) + 1 {
		r.read(24) // a mark, which the library checks
		dimensions, entries := r.read(16), r.read(24)
		values += entries * max(dimensions, 1)
		// The library never ends a search in a book with no code.
		if dimensions == 0 || values > maxBookValues || !skipCodes(r, entries) {
			return false
		}
		if lookup := r.read(4); lookup != 0 {
			r.at += 64 // the least value and the step
			valueBits, count := r.read(4)+1, entries*dimensions
			if lookup == 1 {
				count = int64(math.Pow(float64(entries), 1/float64(dimensions)))
			}
			r.at += 1 + count*valueBits
		}
	}
	return !r.ended()
}

// skipCodes passes a book's lengths of codes, and reports whether it has any.
func skipCodes(r *bitReader, entries int64) (some bool) {
	if ordered := r.read(1) == 1; ordered {
		r.read(5)
		left := entries
		for left > 0 && !r.ended() {
			left -= r.read(bits.Len64(uint64(left)))
		}
		return entries > 0 && left == 0
	}
	sparse := r.read(1) == 1
	for range entries {
		if !sparse || r.read(1) == 1 {
			r.read(5)
			some = true
		}
	}
	return some
}

// bitReader reads the lowest bit first, and zeros past the end.
type bitReader struct {
	data []byte
	at   int64
}

func (r *bitReader) ended() bool { return r.at >= 8*int64(len(r.data)) }

func (r *bitReader) read(count int) (value int64) {
	for i := range count {
		if !r.ended() {
			value |= int64(r.data[r.at/8]>>(r.at%8)&1) << i
		}
		r.at++
	}
	return value
}
