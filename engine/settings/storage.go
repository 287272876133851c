// Package settings keeps a player's settings and progress in versioned JSON files that are written atomically and
// never silently replaced. Several windows can save to one file, and each keeps the others' changes.
package settings

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/mullion/mullion/internal/folderlock"
)

const (
	maxFileBytes = 4 << 20
	maxLinks     = 40
	// lockPatience bounds the wait for a program that was suspended in the middle of a save.
	lockPatience = 10 * time.Second
)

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

// Write implements [Storage]. It refuses what Read would. A symbolic link stays, and the file that it names is
// replaced or made.
func (d Dir) Write(name string, data []byte) error {
	if len(data) > maxFileBytes {
		return errTooLarge
	}
	folder, base, err := d.makeFolder(name)
	if err != nil {
		return err
	}
	if old, err := os.Stat(folder + base); err == nil && !old.Mode().IsRegular() {
		return fmt.Errorf("%s is not an ordinary file", folder+base)
	}
	file, err := os.CreateTemp(folder, base+".*.tmp")
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	err = errors.Join(err, file.Sync(), file.Close())
	if err == nil {
		err = os.Rename(file.Name(), folder+base)
	}
	if err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return nil
}

// makeFolder makes the folder in which a file really is, and returns it, with a final separator, and the file's
// name there.
func (d Dir) makeFolder(name string) (folder, base string, err error) {
	folder, err = followLinks(filepath.Clean(string(d)))
	if err != nil {
		return "", "", err
	}
	path, err := followLinks(folder + string(filepath.Separator) + name)
	if err != nil {
		return "", "", err
	}
	folder, base = filepath.Split(path)
	return folder, base, os.MkdirAll(folder, 0o700)
}

// followLinks returns the end of a chain of symbolic links, which need not exist. It cleans no path, because ".."
// after a linked folder does not lead where the text suggests.
func followLinks(start string) (string, error) {
	path := start
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			return path, nil
		}
		if !filepath.IsAbs(target) {
			folder, _ := filepath.Split(path)
			target = folder + target
		}
		path = target
	}
	return "", fmt.Errorf("%s is a ring of symbolic links", start)
}

// lock waits until no other program is saving the file.
func (d Dir) lock(name string) (io.Closer, error) {
	folder, _, err := d.makeFolder(name)
	if err != nil {
		return nil, err
	}
	for deadline := time.Now().Add(lockPatience); ; time.Sleep(time.Millisecond) {
		held, err := folderlock.Try(folder)
		if !errors.Is(err, folderlock.ErrLocked) {
			return held, err
		}
		if time.Now().After(deadline) {
			return nil, errLocked
		}
	}
}

var errLocked = errors.New("another program has been saving there for too long")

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
