package replay

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/internal/scan"
)

// Replay is a recorded match. Treat its fields as read-only.
type Replay struct {
	// Game is the name in the game's Info. It comes from the file: quote it for display.
	Game  string
	Match engine.Match
	// Ticks is the length.
	Ticks int
	// Cut says that the recording stopped without ending, as in a crash. All
	// before the cut can be played.
	Cut bool

	version       uint16
	schema, first []byte
	blocks        []block
}

// block is up to a second of play.
type block struct {
	ticks            int
	hash             uint64
	inputs, keyframe []byte
}

// Open reads the replay in a file. See [Read].
func Open(path string) (*Replay, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	r, err := Read(f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}

// Read reads a whole replay and checks every checksum. A damaged one is
// refused with the cause; one that only stops early has Cut set.
func Read(in io.Reader) (*Replay, error) {
	start := make([]byte, len(magic)+2)
	if _, err := io.ReadFull(in, start); err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, err
	} else if err != nil || !bytes.HasPrefix(start, []byte(magic)) {
		return nil, errors.New("not a Mullion replay")
	}
	v := binary.BigEndian.Uint16(start[len(magic):])
	if v < oldestVersion || v > newestVersion {
		return nil, fmt.Errorf("the replay has format version %d, and this program reads up to %d: update it", v, newestVersion)
	}
	data, err := io.ReadAll(io.LimitReader(in, int64(MaxBytes-len(start)+1)))
	if err != nil {
		return nil, err
	}
	if len(start)+len(data) > MaxBytes {
		return nil, fmt.Errorf("the replay is over the limit of %d MiB", MaxBytes>>20)
	}
	r := &Replay{Cut: true, version: v}
	for rest := data; len(rest) > 0; {
		offset := len(start) + len(data) - len(rest)
		kind, payload, after, err := nextChunk(rest)
		if errors.Is(err, errCut) && r.Cut {
			break
		} else if err == nil || !r.Cut {
			err = r.add(kind, payload)
		}
		if err != nil {
			return nil, fmt.Errorf("the replay is damaged in the part at byte %d: %w", offset, err)
		}
		rest = after
	}
	if r.first == nil {
		return nil, errors.New("the replay was cut short before the match began")
	}
	return r, nil
}

func (r *Replay) add(kind byte, payload []byte) error {
	switch begun := r.first != nil; {
	case !r.Cut:
		return errors.New("it goes on after its end")
	case kind == chunkHeader && !begun:
		return r.addHeader(payload)
	case kind == chunkTicks && begun:
		return r.addTicks(payload)
	case kind == chunkKeyframe && len(r.blocks) > 0:
		r.blocks[len(r.blocks)-1].keyframe = payload
	case kind == chunkEnd && begun:
		r.Cut = false
	default:
		return fmt.Errorf("a part of type %q does not belong there", kind)
	}
	return nil
}

func (r *Replay) addHeader(payload []byte) error {
	in := scan.New(payload)
	r.Game, r.schema = string(in.Bytes(MaxBytes)), in.Bytes(MaxBytes)
	match := in.Bytes(MaxBytes)
	r.first = in.Bytes(MaxBytes)
	if err := in.End(); err != nil {
		return err
	}
	return r.Match.UnmarshalBinary(match)
}

func (r *Replay) addTicks(payload []byte) error {
	malformed := errors.New("its inputs are malformed")
	if len(payload) < 9 || payload[0] == 0 || payload[0] > blockTicks || r.Ticks%blockTicks != 0 {
		return malformed
	}
	b := block{ticks: int(payload[0]), hash: binary.BigEndian.Uint64(payload[1:]), inputs: payload[9:]}
	coder := tickCoder{version: r.version}
	rest, ok := b.inputs, true
	for i := 0; i < b.ticks && ok; i++ {
		rest, ok = coder.next(rest)
	}
	if !ok || len(rest) > 0 {
		return malformed
	}
	r.Ticks += b.ticks
	if r.Ticks > maxTicks {
		return errors.New("it is over the limit of 24 hours")
	}
	r.blocks = append(r.blocks, b)
	return nil
}
