package replay_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/internal/garden"
	"github.com/mullion/mullion/engine/internal/walkers"
	"github.com/mullion/mullion/engine/replay"
	"github.com/mullion/mullion/engine/snapshot"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func wantError(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("error %v, want one with %q", err, cause)
	}
}

// record returns a replay of bots, and the hash at every tick.
func record(game engine.Game, ticks int) (file []byte, hashes []uint64) {
	session := must(engine.NewLocal(game, engine.Match{Players: 3, Seed: 5}, 0))
	var out bytes.Buffer
	recorder := must(replay.NewRecorder(&out, session.Feed().Runner()))
	session.AfterStep = recorder.Record
	codec := must(snapshot.NewCodec(session.Feed().World()))
	hashes = append(hashes, codec.Hash())
	for range ticks {
		session.Step()
		hashes = append(hashes, codec.Hash())
	}
	return must(out.Bytes, recorder.Close())(), hashes
}

func read(file []byte) (*replay.Replay, error) { return replay.Read(bytes.NewReader(file)) }

func TestAReplayEndsWhereTheMatchDid(t *testing.T) {
	for _, ticks := range []int{0, 1, 60, 200} {
		file, hashes := record(walkers.Game{}, ticks)
		r := must(read(file))
		result := must(replay.Verify(walkers.Game{}, r))
		if r.Ticks != ticks || r.Cut || result.Hash != hashes[ticks] {
			t.Errorf("%d ticks: got %d, cut %v, hash %x for %x", ticks, r.Ticks, r.Cut, result.Hash, hashes[ticks])
		}
	}
}

func TestFormatVersion1StillOpens(t *testing.T) {
	r := must(replay.Open("testdata/v1.replay"))
	if result := must(replay.Verify(walkers.Game{}, r)); r.Ticks != 200 || r.Match.Seed != 5 || result.Outcome.Score != 44 {
		t.Errorf("%d ticks, seed %d, score %d", r.Ticks, r.Match.Seed, result.Outcome.Score)
	}
}

func TestAReplayCutAnywherePlaysUpToTheCut(t *testing.T) {
	file, hashes := record(walkers.Game{}, 200)
	played := map[int]bool{}
	for size := len(file) - 700; size < len(file); size++ {
		r, err := read(file[:size])
		if err != nil {
			wantError(t, err, "cut short before the match began")
			continue
		}
		if !r.Cut {
			t.Fatalf("cut at %d of %d bytes, and not reported", size, len(file))
		}
		if !played[r.Ticks] && must(replay.Verify(walkers.Game{}, r)).Hash != hashes[r.Ticks] {
			t.Fatalf("cut at %d bytes: wrong state at tick %d", size, r.Ticks)
		}
		played[r.Ticks] = true
	}
	if !played[60] || !played[120] || !played[180] || !played[200] {
		t.Errorf("played up to %v", played)
	}
}

func TestDamageAnywhereIsRefused(t *testing.T) {
	file, _ := record(walkers.Game{}, 130)
	for i := range file {
		damaged := bytes.Clone(file)
		damaged[i] ^= 0x10
		_, err := read(damaged)
		switch {
		case i < 9:
			wantError(t, err, "not a Mullion replay")
		case i < 11:
			wantError(t, err, "format version")
		default:
			wantError(t, err, "its checksum is wrong")
		}
	}
	_, err := read(append(file, 1))
	wantError(t, err, "after its end")
}

// withWind pushes every walker, as a change to the rules would.
func withWind(w *ecs.World, s *ecs.Schedule) {
	places := ecs.NewQuery[walkers.Place](w)
	s.Add("wind", ecs.SystemFunc(func(*ecs.World) {
		for _, p := range places.All() {
			p.X++
		}
	}))
}

func TestAReplayOutlivesAChangeOfRules(t *testing.T) {
	type oldWeather struct{ Rain int32 }
	type newWeather struct{ Wind, Rain int32 }
	type added struct{ N int32 }
	first := walkers.Game{Rules: 1, Extra: func(w *ecs.World, _ *ecs.Schedule, _ engine.Match) {
		ecs.RegisterResource[oldWeather](w, "Weather").Rain = 4
	}}
	second := func(keepsOldRules bool) walkers.Game {
		return walkers.Game{Rules: 2, Extra: func(w *ecs.World, s *ecs.Schedule, m engine.Match) {
			ecs.RegisterResource[newWeather](w, "Weather")
			ecs.RegisterResource[added](w, "Added").N = 9
			ecs.Register[added](w, "Added")
			if m.Rules >= 2 || !keepsOldRules {
				withWind(w, s)
			}
		}}
	}
	file, hashes := record(first, 150)
	r := must(read(file))
	if got := must(replay.Verify(second(true), r)); got.Hash != hashes[150] {
		t.Errorf("hash %x, want %x", got.Hash, hashes[150])
	}
	_, err := replay.Verify(second(false), r)
	wantError(t, err, "differs at tick 60: it was altered, or this program (rules version 2)")
	_, err = replay.Verify(walkers.Game{Rules: 2}, r)
	wantError(t, err, `"Weather" is no longer registered`)
	_, err = replay.Verify(walkers.Game{}, r)
	wantError(t, err, "update it")
}

func TestAGameOfFloatsIsRepairedFromKeyframes(t *testing.T) {
	file, hashes := record(walkers.Game{Floats: true}, 150)
	drifting := walkers.Game{Floats: true, Extra: func(w *ecs.World, s *ecs.Schedule, _ engine.Match) { withWind(w, s) }}
	if got := must(replay.Verify(drifting, must(read(file)))); got.Hash != hashes[150] || got.Repairs != 3 {
		t.Errorf("hash %x for %x, after %d repairs", got.Hash, hashes[150], got.Repairs)
	}
}

func TestThePlayerPausesSpeedsUpAndSeeks(t *testing.T) {
	const ticks = 25_000 // enough for bookmarks to be thinned
	file, hashes := record(walkers.Game{}, ticks)
	p := must(replay.NewPlayer(walkers.Game{}, must(read(file))))
	codec, shots := must(snapshot.NewCodec(p.Feed().World())), 0
	engine.On(p.Feed(), func(walkers.Fired) { shots++ })
	for _, position := range []int{777, 3, ticks + 5, 12_345, -1, 24_001, 600} {
		p.Seek(position)
		if want := min(max(position, 0), ticks); p.Position() != want || codec.Hash() != hashes[want] || shots != 0 {
			t.Fatalf("seek to %d: at %d, after %d events, with error %v", position, p.Position(), shots, p.Err())
		}
	}
	p.Paused = true
	p.Update(time.Second/10, nil)
	p.Paused, p.Speed = false, 4
	p.Update(99*time.Millisecond, nil)
	if p.Position() != 624 || codec.Hash() != hashes[624] || shots == 0 {
		t.Errorf("at %d after %d events, want 624", p.Position(), shots)
	}
}

type fullDisk struct{ writes int }

func (d *fullDisk) Write(p []byte) (int, error) {
	d.writes++
	if d.writes > 1 {
		return 0, io.ErrShortWrite
	}
	return len(p), nil
}

func TestAFailedWriteIsReported(t *testing.T) {
	recorder := must(replay.NewRecorder(&fullDisk{}, must(engine.NewRunner(walkers.Game{}, engine.Match{}))))
	recorder.Record(engine.Inputs{})
	if err := recorder.Close(); !errors.Is(err, io.ErrShortWrite) {
		t.Errorf("got %v", err)
	}
}

// FuzzChunks mends the checksums, so that mutations reach what lies behind them.
func FuzzChunks(f *testing.F) {
	f.Add(must(os.ReadFile("testdata/v1.replay")))
	floats, _ := record(walkers.Game{Floats: true}, 70)
	f.Add(floats)
	f.Add(must(os.ReadFile("testdata/v3.replay")))
	f.Fuzz(func(t *testing.T, file []byte) {
		file = bytes.Clone(file)
		for rest := file[min(11, len(file)):]; len(rest) >= 13; {
			binary.BigEndian.PutUint32(rest[5:], crc32.ChecksumIEEE(rest[:5]))
			size := int(min(binary.BigEndian.Uint32(rest[1:]), uint32(len(rest)-13)))
			binary.BigEndian.PutUint32(rest[9+size:], crc32.ChecksumIEEE(rest[9:9+size]))
			rest = rest[13+size:]
		}
		r, err := read(file)
		if err != nil {
			return
		}
		var game engine.Game = walkers.Game{}
		if r.Game == "garden" {
			game = garden.Game{Seats: 10}
		}
		_, verifyErr := replay.Verify(game, r)
		p, err := replay.NewPlayer(game, r)
		if err == nil {
			p.Seek(r.Ticks)
			err = p.Err()
		}
		if err != nil && verifyErr == nil {
			t.Errorf("Verify passes, and the player says %v", err)
		}
	})
}
