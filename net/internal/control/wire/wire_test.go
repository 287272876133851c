package wire_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math/rand/v2"
	"testing"

	"github.com/mullion/mullion/net/internal/control/wire"
)

func noise(n int) []byte {
	b := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{1}).Read(b)
	return b
}

func TestFramesArriveWholeWhetherOrNotTheyShrink(t *testing.T) {
	for _, size := range []int{0, 1, 23, 24, 255, 256, 1200, wire.MaxBodyBytes} {
		for name, body := range map[string][]byte{"noise": noise(size), "zeros": make([]byte, size)} {
			packed, err := wire.Pack(7, body)
			if err != nil {
				t.Fatal(err)
			}
			sent := packed.Append(nil, 99)
			if len(sent) != packed.Len() || len(sent) > size+10 || name == "zeros" && size >= 256 && len(sent) > size/4 {
				t.Errorf("%d bytes of %s became %d", size, name, len(sent))
			}
			got, err := wire.Read(bytes.NewReader(sent), wire.MaxPayloadBytes)
			if err != nil || got.Type != 7 || got.Number != 99 || !bytes.Equal(got.Body, body) {
				t.Errorf("%d bytes of %s came back as %d, %v", size, name, len(got.Body), err)
			}
		}
	}
}

func TestBadFramesAreRefused(t *testing.T) {
	frame := func(frameType uint16, size int, body []byte) []byte {
		b := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint16(nil, frameType), uint32(size))
		return append(append(b, 0, 0, 0, 1), body...)
	}
	bomb, _ := wire.Compress(nil, make([]byte, 8<<20))
	liar := append([]byte{100}, bomb[4:]...)
	for name, sent := range map[string][]byte{
		"huge size":             frame(1, 1<<30, nil),
		"no request number":     frame(1, 3, nil),
		"inflates":              frame(0x8001, 4+len(bomb), bomb),
		"inflates and hides it": frame(0x8001, 4+len(liar), liar),
		"empty block":           frame(0x8001, 5, []byte{9}),
	} {
		if _, err := wire.Read(bytes.NewReader(sent), wire.MaxPayloadBytes); !wire.Malformed(err) {
			t.Errorf("%s: %v", name, err)
		}
	}
	if _, err := wire.Read(bytes.NewReader(frame(1, 9, nil)[:6]), 100); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("cut short: %v", err)
	}
	if _, err := wire.Pack(1, make([]byte, wire.MaxBodyBytes+1)); !errors.As(err, new(wire.SizeError)) {
		t.Errorf("packing too much: %v", err)
	}
}

func FuzzRead(f *testing.F) {
	for _, body := range [][]byte{nil, noise(40), make([]byte, 900)} {
		packed, _ := wire.Pack(3, body)
		f.Add(packed.Append(nil, 1))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if frame, err := wire.Read(bytes.NewReader(data), 4096); err == nil && len(frame.Body) > 4092 {
			t.Fatalf("a body of %d bytes passed", len(frame.Body))
		}
		if smaller, ok := wire.Compress([]byte("x"), data); ok {
			back, err := wire.Decompress([]byte("y"), smaller[1:], len(data))
			if err != nil || !bytes.Equal(back[1:], data) || len(smaller)-1 >= len(data) {
				t.Fatalf("round trip: %v", err)
			}
		}
	})
}
