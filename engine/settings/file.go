package settings

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
)

// File is a value that is kept between runs, as {"version": N, "data": ...}.
type File[T any] struct {
	// Value is what [File.Save] writes.
	Value T

	storage Storage
	name    string
	version int
	// untouchable says why the stored file must not be overwritten.
	untouchable error
}

// Upgrader is implemented by a pointer to a value whose stored form has changed by more than added fields.
type Upgrader interface {
	// Upgrade fills the value, which holds the defaults, from the data of an older version.
	Upgrade(version int, data json.RawMessage) error
}

type envelope[T any] struct {
	Version int `json:"version"`
	Data    T   `json:"data"`
}

// Open reads name.json over the defaults, so that what the file lacks keeps its default. Versions start at 1.
//
// The File is always usable. An error is a sentence to show the player, and means that Value holds the defaults:
// either the stored file was damaged and has been kept under another name, or it is unreadable or from a newer
// version, in which case it stays as it is and Save refuses.
func Open[T any](storage Storage, name string, version int, defaults func() T) (*File[T], error) {
	f := &File[T]{Value: defaults(), storage: storage, name: name + ".json", version: version}
	data, err := storage.Read(f.name)
	if errors.Is(err, fs.ErrNotExist) {
		return f, nil
	}
	if err != nil {
		return f, f.leaveAlone(err)
	}
	err = f.decode(data)
	if err == nil || f.untouchable != nil {
		return f, err
	}
	f.Value = defaults()
	aside, asideErr := keepAside(storage, name, data)
	if asideErr != nil {
		return f, f.leaveAlone(fmt.Errorf("%w, and no copy could be made: %w", err, asideErr))
	}
	damage := fmt.Errorf("%s is damaged (%w). It was kept as %s, and the defaults are in use", f.name, explain(err, data), storage.Locate(aside))
	return f, errors.Join(damage, f.Save())
}

func (f *File[T]) decode(data []byte) error {
	var stored envelope[json.RawMessage]
	if err := json.Unmarshal(withoutBOM(data), &stored); err != nil {
		return err
	}
	upgrader, upgrades := any(&f.Value).(Upgrader)
	switch {
	case stored.Version > f.version:
		return f.leaveAlone(fmt.Errorf("a newer program wrote it, as version %d, and this one knows %d", stored.Version, f.version))
	case stored.Version < 1 || stored.Data == nil || string(stored.Data) == "null":
		return errors.New(`it lacks "version" or "data"`)
	case stored.Version < f.version && upgrades:
		return upgrader.Upgrade(stored.Version, stored.Data)
	}
	return json.Unmarshal(stored.Data, &f.Value)
}

func withoutBOM(data []byte) []byte { return bytes.TrimPrefix(data, []byte("\ufeff")) }

// explain names the line or the key at fault, for a player who edited the file.
func explain(err error, data []byte) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		data = withoutBOM(data)
		return fmt.Errorf("line %d: %w", 1+bytes.Count(data[:min(int(syntax.Offset), len(data))], []byte("\n")), err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		return fmt.Errorf("%q cannot be this %s", mismatch.Field, mismatch.Value)
	}
	return err
}

func (f *File[T]) leaveAlone(cause error) error {
	f.untouchable = fmt.Errorf("%s cannot be used: %w. It is left as it is, and changes are not saved", f.storage.Locate(f.name), cause)
	return f.untouchable
}

// keepAside copies damaged data to a name that no earlier damage has taken.
func keepAside(storage Storage, name string, data []byte) (string, error) {
	for n := 1; ; n++ {
		aside := fmt.Sprintf("%s.damaged-%d.json", name, n)
		switch earlier, err := storage.Read(aside); {
		case errors.Is(err, fs.ErrNotExist):
			return aside, storage.Write(aside, data)
		case err != nil || bytes.Equal(earlier, data):
			return aside, err
		}
	}
}

// Save writes Value. After a failure or a crash, the stored file is the old one or the new one, whole.
func (f *File[T]) Save() error {
	if f.untouchable != nil {
		return f.untouchable
	}
	data, err := json.MarshalIndent(envelope[*T]{f.version, &f.Value}, "", "  ")
	if err == nil {
		err = f.storage.Write(f.name, append(data, '\n'))
	}
	if err != nil {
		return fmt.Errorf("save %s: %w", f.storage.Locate(f.name), err)
	}
	return nil
}
