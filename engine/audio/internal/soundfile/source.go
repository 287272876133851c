package soundfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/mullion/mullion/internal/filepaths"
)

const maxFileBytes = 512 << 20

// source reads any part of a file. One that cannot seek, as in a zip archive, is read again from its start.
type source struct {
	fsys fs.FS
	name string
	size int64
	file fs.File
	at   int64
}

func openSource(fsys fs.FS, name string) (*source, error) {
	name, err := filepaths.Resolve(fsys, ".", name)
	if err != nil {
		return nil, err
	}
	info, err := fs.Stat(fsys, name)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", name)
	case info.Size() > maxFileBytes:
		return nil, fmt.Errorf("%s is over the limit of %d MiB", name, maxFileBytes>>20)
	}
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	return &source{fsys: fsys, name: name, size: info.Size(), file: file}, nil
}

func (s *source) ReadAt(p []byte, at int64) (int, error) {
	if err := s.moveTo(at); err != nil {
		return 0, err
	}
	n, err := io.ReadFull(s.file, p)
	s.at += int64(n)
	return n, err
}

func (s *source) moveTo(at int64) (err error) {
	if at == s.at {
		return nil
	}
	if seeker, ok := s.file.(io.Seeker); ok {
		s.at, err = seeker.Seek(at, io.SeekStart)
		return err
	}
	if at < s.at {
		file, err := s.fsys.Open(s.name)
		if err != nil {
			return err
		}
		s.close()
		s.file, s.at = file, 0
	}
	skipped, err := io.CopyN(io.Discard, s.file, at-s.at)
	s.at += skipped
	if errors.Is(err, io.EOF) {
		return ErrCutShort
	}
	return err
}

func (s *source) close() { _ = s.file.Close() } // it was only read
