package pack

import (
	"archive/tar"
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
)

// file is an entry of an archive. It holds the file at source if there is one, and else data.
type file struct {
	name, source string
	data         []byte
	executable   bool
}

func (f file) mode() fs.FileMode {
	if f.executable {
		return 0o755
	}
	return 0o644
}

// read is where writing an archive stops once ctx has ended.
func (f file) read(ctx context.Context) ([]byte, error) {
	if f.source == "" || ctx.Err() != nil {
		return f.data, ctx.Err()
	}
	return os.ReadFile(f.source)
}

// within returns the files as they are named inside a folder.
func within(folder string, files []file) []file {
	files = slices.Clone(files)
	for i := range files {
		files[i].name = path.Join(folder, files[i].name)
	}
	return files
}

// entryTime is that of every entry, so that the same game gives the same bytes.
func entryTime() time.Time { return time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC) }

// writeArchive writes a zip or a gzipped tar, as the path's ending says. The path has the old archive or the whole new one.
func writeArchive(ctx context.Context, path, topFolder string, files []file) error {
	// Windows and macOS take two spellings for one name.
	slices.SortFunc(files, func(a, b file) int { return cmp.Compare(strings.ToLower(a.name), strings.ToLower(b.name)) })
	taken := map[string]bool{}
	for _, f := range files {
		name := strings.ToLower(f.name)
		top, _, _ := strings.Cut(name, "/")
		if taken[name] || taken[top] {
			return fmt.Errorf("the archive would hold two things named %s: rename one, or take it out of %s", f.name, settingsFile)
		}
		taken[name] = true
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	partial, err := os.CreateTemp(filepath.Dir(path), ".partial-*")
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	write := writeTar
	if strings.HasSuffix(path, ".zip") {
		write = writeZip
	}
	if err := cmp.Or(write(ctx, partial, within(topFolder, files)), partial.Chmod(0o644), partial.Close()); err != nil {
		return err
	}
	return os.Rename(partial.Name(), path)
}

func writeTar(ctx context.Context, w io.Writer, files []file) error {
	zipped := gzip.NewWriter(w)
	archive := tar.NewWriter(zipped)
	for _, f := range files {
		data, err := f.read(ctx)
		if err == nil {
			err = archive.WriteHeader(&tar.Header{Name: f.name, Size: int64(len(data)), Mode: int64(f.mode()), ModTime: entryTime()})
		}
		if err == nil {
			_, err = archive.Write(data)
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), zipped.Close())
}

func writeZip(ctx context.Context, w io.Writer, files []file) error {
	archive := zip.NewWriter(w)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.DefaultCompression) })
	for _, f := range files {
		data, err := f.read(ctx)
		if err != nil {
			return err
		}
		header := &zip.FileHeader{Name: f.name, Method: zip.Deflate, Modified: entryTime()}
		header.SetMode(f.mode())
		entry, err := archive.CreateHeader(header)
		if err == nil {
			_, err = entry.Write(data)
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}
