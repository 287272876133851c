// Package filepaths follows the paths that people's files hold, inside an [fs.FS]. Those paths were often written on
// Windows, where backslashes and any letter case work.
package filepaths

import (
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"
)

const maxPathBytes = 4096

// Join returns the name that a path stands for when it is written in a file of the folder dir. It refuses a path
// that leaves the file system, and opens nothing.
func Join(dir, written string) (string, error) {
	slashed := strings.ReplaceAll(written, `\`, "/")
	name := path.Join(dir, slashed)
	switch {
	case len(name) > maxPathBytes:
		return "", fmt.Errorf("the path %.40q is over the limit of %d bytes", written, maxPathBytes)
	case strings.ContainsFunc(name, unicode.IsControl):
		return "", fmt.Errorf("the path %.200q holds a control character", written)
	case path.IsAbs(slashed) || strings.Index(slashed, ":") == 1 || strings.Contains(slashed, ":/"):
		return "", fmt.Errorf("the path %.200q is absolute: write it relative to the file that holds it", written)
	case !fs.ValidPath(name):
		return "", fmt.Errorf("the path %.200q leaves the file system: open one that starts further up", written)
	}
	return name, nil
}

// Resolve is [Join], with the result spelled as fsys spells it. The exact letter case wins over any other. The error
// for a missing file wraps [fs.ErrNotExist].
func Resolve(fsys fs.FS, dir, written string) (string, error) {
	name, err := Join(dir, written)
	if err != nil {
		return "", err
	}
	if _, err := fs.Stat(fsys, name); err == nil {
		return name, nil
	}
	found := "."
	for part := range strings.SplitSeq(name, "/") {
		if _, err := fs.Stat(fsys, path.Join(found, part)); err != nil {
			entries, _ := fs.ReadDir(fsys, found) // a folder that cannot be listed offers no other spelling
			i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), part) })
			if i < 0 {
				return "", fmt.Errorf("%s: %w", name, fs.ErrNotExist)
			}
			part = entries[i].Name()
		}
		found = path.Join(found, part)
	}
	return found, nil
}

// Read returns the content of a regular file of at most limit bytes. Its errors name the file.
func Read(fsys fs.FS, name string, limit int) ([]byte, error) {
	info, err := fs.Stat(fsys, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", name)
	}
	tooLarge := fmt.Errorf("%s is over the limit of %d MiB", name, limit>>20)
	if info.Size() > int64(limit) {
		return nil, tooLarge
	}
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if len(content) > limit {
		return nil, tooLarge
	}
	return content, nil
}
