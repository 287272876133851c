package settings

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"reflect"
)

// Save writes what this program has changed in Value, and leaves Value as it is. What another window has saved in
// the meantime is kept: other fields, other keys of a map, and additions to a list that both have only added to. Where
// both changed the same thing, this save wins, so use [File.Update] for a change that builds on what is stored.
//
// After a failure or a crash, the stored file is the old one or the new one, whole. The next save tries again. A
// save that changes nothing writes nothing.
func (f *File[T]) Save() error { return f.withStored(f.writeOver) }

// Update brings Value up to date with what other windows have saved, calls change on it, and saves it, as one step.
// Use it for a high score or a count. It calls change exactly once, even if it fails: Value then holds the change
// for the next save. The change itself must not save a file.
func (f *File[T]) Update(change func(*T)) error {
	changed := false
	err := f.withStored(func(stored json.RawMessage) error {
		if err := f.catchUp(stored); err != nil {
			return err
		}
		change(&f.Value)
		changed = true
		return f.writeOver(stored)
	})
	if !changed {
		change(&f.Value)
	}
	return err
}

// locker is a [Storage] that other programs can change between a read and a write. A browser's storage has no lock,
// but nothing else in its tab runs during a save.
type locker interface {
	lock(name string) (io.Closer, error)
}

// withStored calls save with the stored value as JSON, while it holds the lock.
func (f *File[T]) withStored(save func(stored json.RawMessage) error) error {
	if f.untouchable != nil {
		return f.untouchable
	}
	if shared, ok := f.storage.(locker); ok {
		held, err := shared.lock(f.name)
		if err != nil {
			return f.notSaved(err)
		}
		defer held.Close()
	}
	value, _, err := f.read()
	if err != nil {
		return err
	}
	stored := f.saved
	if value != nil {
		stored, err = json.Marshal(value)
	}
	if err == nil {
		err = save(stored)
	}
	if err != nil {
		return f.notSaved(err)
	}
	return nil
}

func (f *File[T]) notSaved(cause error) error {
	return fmt.Errorf("save %v: %w", f.storage.Locate(f.name), cause)
}

// catchUp puts the stored changes into Value, and keeps those that this program has not saved yet.
func (f *File[T]) catchUp(stored json.RawMessage) error {
	if bytes.Equal(stored, f.saved) {
		return nil
	}
	ours, err := json.Marshal(&f.Value)
	if err != nil {
		return err
	}
	value := f.defaults()
	if err := json.Unmarshal(merge(f.saved, ours, stored), &value); err != nil {
		return err
	}
	f.Value, f.saved = value, stored
	return nil
}

// writeOver writes the stored value with this program's changes. It refuses what [Open] would call damaged.
func (f *File[T]) writeOver(stored json.RawMessage) error {
	ours, err := json.Marshal(&f.Value)
	if err != nil {
		return err
	}
	merged := merge(f.saved, ours, stored)
	switch kind := reflect.TypeFor[T]().Kind(); {
	case isNull(merged) && kind == reflect.Map:
		merged = []byte("{}")
	case isNull(merged) && kind == reflect.Slice:
		merged = []byte("[]")
	}
	data, err := json.MarshalIndent(envelope[json.RawMessage]{f.version, merged}, "", "  ")
	if err != nil {
		return err
	}
	if _, err := f.decode(data); err != nil {
		return fmt.Errorf("it could not be read back: %w", err)
	}
	data = append(data, '\n')
	if old, err := f.storage.Read(f.name); err != nil || !bytes.Equal(old, data) {
		if err := f.storage.Write(f.name, data); err != nil {
			return err
		}
	}
	f.saved = ours
	return nil
}
