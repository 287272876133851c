package language

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	bcp47 "golang.org/x/text/language"

	"github.com/mullion/mullion/internal/languagefile"
)

const (
	maxFileBytes = 1 << 20
	// maxFaults is how many of one file's faults are told at once.
	maxFaults = 20
)

// Config says which languages a game speaks. The zero value is English and French.
type Config struct {
	// Files add languages and the game's own strings, and override the engine's. Each .toml file in it, in any
	// folder, is one language, and is named by its tag: de.toml, pt-BR.toml.
	Files fs.FS
	// Only, if set, are the tags of the languages on offer. English always is, so {"en"} offers no other.
	Only []string
}

// New returns a catalogue that speaks English until [Catalog.Use]. An error names the file, the line and the cause.
func New(config Config) (*Catalog, error) {
	builtIn, err := readFrench()
	if err != nil {
		return nil, err
	}
	games, err := readFiles(config.Files, builtIn)
	if err != nil {
		return nil, err
	}
	c := English()
	c.files = append(c.files, builtIn)
	for _, game := range games {
		if ours := fileOf(c.files, game.tag); ours != nil {
			ours.override(game)
		} else {
			c.files = append(c.files, game)
		}
	}
	slices.SortFunc(c.files[1:], func(a, b *file) int { return strings.Compare(a.Tag, b.Tag) })
	c.offered, err = choose(c.files, config.Only)
	c.results.know(c.files)
	return c, err
}

func readFrench() (*file, error) {
	return readFile("fr.toml", []byte(languagefile.French), bcp47.French, nil)
}

func choose(files []*file, only []string) ([]*file, error) {
	if len(only) == 0 {
		return files, nil
	}
	chosen := []*file{files[0]}
	for _, text := range only {
		tag, err := bcp47.Parse(text)
		if err != nil || fileOf(files, tag) == nil {
			return nil, fmt.Errorf("language: Config.Only names %q, which has no file: add %s.toml to Config.Files", text, text)
		}
		chosen = append(chosen, fileOf(files, tag))
	}
	return slices.DeleteFunc(slices.Clone(files), func(f *file) bool { return !slices.Contains(chosen, f) }), nil
}

func readFiles(fsys fs.FS, builtIn *file) (files []*file, faults error) {
	if fsys == nil {
		return nil, nil
	}
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(entry.Name(), ".") || !strings.EqualFold(path.Ext(name), ".toml") {
			return err
		}
		f, err := openFile(fsys, name, builtIn)
		switch {
		case err != nil:
			faults = errors.Join(faults, err)
		case fileOf(files, f.tag) != nil:
			faults = errors.Join(faults, fmt.Errorf("%s: there is a file for %s already: merge the two", name, f.Tag))
		default:
			files = append(files, f)
		}
		return nil
	})
	if err == nil && faults == nil && files == nil {
		err = errors.New("language: Config.Files has no file such as fr.toml")
	}
	return files, errors.Join(faults, err)
}

func openFile(fsys fs.FS, name string, builtIn *file) (*file, error) {
	tag, err := languagefile.ParseTag(strings.TrimSuffix(path.Base(name), path.Ext(name)))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	opened, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	content, err := io.ReadAll(io.LimitReader(opened, maxFileBytes+1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", name, err)
	case len(content) > maxFileBytes:
		return nil, fmt.Errorf("%s: the file is over the limit of %d MiB", name, maxFileBytes>>20)
	}
	f, err := readFile(name, content, tag, builtIn)
	if err == nil && f.Name == "" && f.Tag != "en" && f.Tag != builtIn.Tag {
		err = fmt.Errorf(`%s:1: say what its speakers call the language, below the version, as in: name = "Deutsch"`, name)
	}
	return f, err
}
