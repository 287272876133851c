// Package settings keeps a player's settings and progress in versioned JSON files that are written atomically and
// never silently replaced.
package settings

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

const maxFileBytes = 4 << 20

// Storage holds small files by name.
type Storage interface {
	// Read returns a file, or an error that wraps [fs.ErrNotExist].
	Read(name string) ([]byte, error)
	// Write replaces a file whole or not at all.
	Write(name string, data []byte) error
	// Locate says where a player finds the file.
	Locate(name string) string
}

// Dir is a [Storage] in a folder, which is made when first written to. Only its owner can read the files.
type Dir string

// UserDir returns a program's folder under [os.UserConfigDir].
func UserDir(program string) (Dir, error) {
	base, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("find the settings folder: %w", err)
	}
	return Dir(filepath.Join(base, program)), nil
}

// Locate implements [Storage].
func (d Dir) Locate(name string) string { return filepath.Join(string(d), name) }

// Read implements [Storage]. It refuses a file of more than 4 MiB.
func (d Dir) Read(name string) ([]byte, error) {
	file, err := os.Open(d.Locate(name))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if len(data) > maxFileBytes {
		return nil, errTooLarge
	}
	return data, err
}

var errTooLarge = errors.New("it is larger than 4 MiB")

// Write implements [Storage]. It refuses what Read would.
func (d Dir) Write(name string, data []byte) error {
	if len(data) > maxFileBytes {
		return errTooLarge
	}
	if err := os.MkdirAll(string(d), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(string(d), name+".*.tmp")
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	err = errors.Join(err, file.Sync(), file.Close())
	if err == nil {
		err = os.Rename(file.Name(), d.Locate(name))
	}
	if err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return nil
}

// Memory is a [Storage] that lasts as long as the program, for tests and for a machine with nowhere to write.
type Memory map[string][]byte

// Locate implements [Storage].
func (Memory) Locate(name string) string { return name }

// Read implements [Storage].
func (m Memory) Read(name string) ([]byte, error) {
	data, ok := m[name]
	if !ok {
		return nil, fs.ErrNotExist
	}
	return slices.Clone(data), nil
}

// Write implements [Storage].
func (m Memory) Write(name string, data []byte) error {
	m[name] = slices.Clone(data)
	return nil
}
