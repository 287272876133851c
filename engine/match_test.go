package engine_test

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/internal/walkers"
)

func staged() walkers.Game {
	return walkers.Game{Rules: 3, Options: []engine.Option{
		{Name: "stage", File: true, Choices: []engine.Choice{{Value: "1"}, {Value: "storm"}}},
		{Name: "difficulty", Default: "normal", Choices: []engine.Choice{{Value: "easy"}, {Value: "normal"}}},
	}}
}

func wantError(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("error %v, want one with %q", err, cause)
	}
}

func TestPrepareFillsDefaultsAndLeavesItsArgumentAlone(t *testing.T) {
	given := map[string]string{"stage": " STORM"}
	got, err := engine.Prepare(staged(), engine.Match{Options: given})
	want := engine.Match{Rules: 3, Players: 1, Options: map[string]string{"stage": "storm", "difficulty": "normal"}, Files: map[string][]byte{}}
	if err != nil || !reflect.DeepEqual(got, want) || len(given) != 1 {
		t.Errorf("got %+v, %v; the argument became %v", got, err, given)
	}
}

func TestPrepareNamesWhatIsWrong(t *testing.T) {
	for cause, m := range map[string]engine.Match{
		"1 to 4 players, not 5":           {Players: 5},
		"not -1":                          {Players: -1},
		`no option "colour"`:              {Options: map[string]string{"colour": "red"}},
		`"hard": choose from easy, norma`: {Options: map[string]string{"difficulty": "hard"}},
		"limit of 4 MiB":                  {Files: map[string][]byte{"stage": make([]byte, engine.MaxFileBytes+1)}},
	} {
		_, err := engine.Prepare(staged(), m)
		wantError(t, err, cause)
	}
	_, err := engine.NewRunner(staged(), engine.Match{Rules: 4})
	wantError(t, err, "update it")
}

func TestChooseTakesAChoiceOrAFile(t *testing.T) {
	info, path := staged().Info(), filepath.Join(t.TempDir(), "mine.toml")
	var m engine.Match
	wantError(t, info.Choose(&m, "stage", path), "choose from 1, storm, or name a file")
	if err := os.WriteFile(path, []byte("waves"), 0o600); err != nil {
		t.Fatal(err)
	}
	wantError(t, info.Choose(&m, "difficulty", path), "choose from easy")
	if err := info.Choose(&m, "stage", path); err != nil {
		t.Fatal(err)
	}
	m, err := engine.Prepare(staged(), m)
	if err != nil || m.Options["stage"] != "mine.toml" || string(m.Files["stage"]) != "waves" {
		t.Errorf("got %+v, %v", m, err)
	}
	if err := info.Choose(&m, "stage", "Storm"); err != nil || m.Options["stage"] != "storm" || len(m.Files) != 0 {
		t.Errorf("got %+v, %v", m, err)
	}
}

const matchVersion1 = "\x01\x03\xac\x02\x02\x01\x05stage\x011\x01\x06tuning\x03a=1"

func TestMatchFormatVersion1(t *testing.T) {
	want := engine.Match{Rules: 3, Seed: 300, Players: 2, Options: map[string]string{"stage": "1"}, Files: map[string][]byte{"tuning": []byte("a=1")}}
	var got engine.Match
	if err := got.UnmarshalBinary([]byte(matchVersion1)); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	for size := range len(matchVersion1) {
		wantError(t, got.UnmarshalBinary([]byte(matchVersion1[:size])), "damaged match")
	}
	wantError(t, got.UnmarshalBinary([]byte{3}), "format 3")
}

func FuzzMatch(f *testing.F) {
	f.Add([]byte(matchVersion1))
	f.Fuzz(func(t *testing.T, data []byte) {
		var first, second engine.Match
		if first.UnmarshalBinary(data) != nil {
			return
		}
		again, err := first.MarshalBinary()
		if err != nil || second.UnmarshalBinary(again) != nil || !reflect.DeepEqual(first, second) {
			t.Errorf("%+v came back as %+v, %v", first, second, err)
		}
	})
}

// loader is a game whose Prepare changes the match.
type loader struct {
	walkers.Game
	load func(*engine.Match)
}

func (l loader) Prepare(m *engine.Match) error {
	l.load(m)
	return nil
}

func TestMatchThatCouldNotBeReadIsNeitherMadeNorWritten(t *testing.T) {
	for cause, spoil := range map[string]func(*engine.Match){
		`file "map" is over the limit of 4 MiB`: func(m *engine.Match) { m.Files["map"] = make([]byte, engine.MaxFileBytes+1) },
		`option "note" is over`:                 func(m *engine.Match) { m.Options["note"] = strings.Repeat("x", engine.MaxFileBytes+1) },
		"at most 128 players, not 129":          func(m *engine.Match) { m.Players = 129 },
		"cannot be -1":                          func(m *engine.Match) { m.Rules = -1 },
		"at most 64": func(m *engine.Match) {
			for i := range 65 {
				m.Files[strings.Repeat("f", i)] = nil
			}
		},
	} {
		_, err := engine.NewLocal(loader{load: spoil}, engine.Match{}, 1)
		wantError(t, err, cause)
		m := engine.Match{Options: map[string]string{}, Files: map[string][]byte{}}
		spoil(&m)
		_, err = m.MarshalBinary()
		wantError(t, err, cause)
	}
	m, err := engine.Prepare(loader{load: func(m *engine.Match) { m.Files["map"] = make([]byte, engine.MaxFileBytes) }}, engine.Match{})
	data, writeErr := m.MarshalBinary()
	if err := errors.Join(err, writeErr, m.UnmarshalBinary(data)); err != nil {
		t.Errorf("a file at the limit: %v", err)
	}
}
