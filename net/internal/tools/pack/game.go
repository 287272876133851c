package pack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/mullion/mullion/engine/datafile"
)

const (
	settingsFile    = "pack.toml"
	settingsVersion = 1
)

// plainWord is what is safe in a file's name, a linker's flag and a desktop entry.
var plainWord = regexp.MustCompile(`^[0-9A-Za-z][0-9A-Za-z.+_-]{0,63}$`)

// settings is pack.toml. Its paths start at the game's folder.
type settings struct {
	Name    string `default:""`
	Title   string `default:"" most:"100"`
	Release string `default:""`
	Icon    string `default:""`
	// Bundle is the identifier of the app on macOS.
	Bundle   string   `default:""`
	Programs []string `default:""`
	Files    []string `default:""`
	Tags     []string `default:""`
	WithWeb  bool     `default:""`
}

// game is the settings with every default filled in, and what they name.
type game struct {
	settings
	dir string
	// releaseGiven says that someone chose Release.
	releaseGiven bool
	// programs has the client first.
	programs []program
	icon     icon
	extras   []file
}

// program is a main package, and the name of what it builds.
type program struct{ name, importPath string }

// describe finds every fault that can be found without building.
func describe(ctx context.Context, request Request, target platform) (g game, err error) {
	g.dir = request.Dir
	if info, err := os.Stat(g.dir); err != nil || !info.IsDir() {
		return g, fmt.Errorf("%s is not a folder: name the game's, such as the one that `mullion new` wrote", g.dir)
	}
	g.settings, err = readSettings(filepath.Join(g.dir, settingsFile))
	if err != nil {
		return g, err
	}
	if len(request.Programs) > 0 {
		g.Programs = request.Programs
	}
	err = g.findPrograms(ctx, target)
	if err != nil {
		return g, err
	}
	words := strings.ReplaceAll(g.Name, "-", " ")
	g.Title = cmp.Or(strings.Join(strings.Fields(g.Title), " "), strings.ToUpper(words[:1])+words[1:])
	g.Bundle = cmp.Or(g.Bundle, "game."+strings.NewReplacer("_", "-", "+", "-").Replace(g.Name))
	g.Release = cmp.Or(request.Version, g.Release)
	g.releaseGiven = g.Release != ""
	if !g.releaseGiven {
		g.Release = versionInGit(ctx, g.dir)
	}
	err = cmp.Or(checkWord("version", g.Release), checkWord("bundle identifier", g.Bundle))
	if err != nil {
		return g, err
	}
	g.icon, err = loadIcon(cmp.Or(request.Icon, g.iconPath()))
	if err != nil {
		return g, err
	}
	return g, g.findExtras(request.Out)
}

func readSettings(path string) (s settings, err error) {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return s, nil
	}
	if err == nil {
		err = datafile.Decode(path, content, settingsVersion, &s)
	}
	return s, err
}

func checkWord(what, word string) error {
	if !plainWord.MatchString(word) {
		return fmt.Errorf("the %s %.80q may have only letters, digits and . + _ -, and at most 64 of them", what, word)
	}
	return nil
}

// locate returns where a path of the settings leads, written with either kind of slash.
func (g *game) locate(name string) string {
	name = filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(g.dir, name)
}

func (g *game) has(name string) bool {
	_, err := os.Stat(g.locate(name))
	return err == nil
}

// findPrograms also names the game, if need be, after its package. The client may exist only for the target.
func (g *game) findPrograms(ctx context.Context, target platform) error {
	folders := g.Programs
	if len(folders) == 0 {
		folders = []string{"."}
		if g.has("client") {
			folders[0] = "client"
		}
		if g.has("server/main.go") {
			folders = append(folders, "server")
		}
	}
	for i, folder := range folders {
		if !g.has(folder) {
			return fmt.Errorf("there is no program in %s: the folder does not exist", g.locate(folder))
		}
		var env []string
		if i == 0 {
			env = target.env()
		}
		listed, err := runGo(ctx, g.locate(folder), env, "list", "-find", "-tags", strings.Join(g.Tags, ","), "-f", "{{.Name}} {{.ImportPath}}", ".")
		importPath, isMain := strings.CutPrefix(listed, "main ")
		if err == nil && !isMain {
			err = errors.New("it is not package main. Name the client's folder with --programs")
		}
		if err != nil {
			return fmt.Errorf("cannot build the program in %s: %w", g.locate(folder), err)
		}
		name := path.Base(importPath)
		if i == 0 {
			g.Name = cmp.Or(g.Name, path.Base(regexp.MustCompile(`(/v\d+)?((/cmd)?/client)?$`).ReplaceAllString(importPath, "")))
		}
		if name == "server" {
			name = g.Name + "-server"
		} else if name == "client" || path.Clean(folder) == "." {
			name = g.Name
		}
		g.programs = append(g.programs, program{name, importPath})
	}
	return checkWord("name", g.Name)
}

// iconPath is empty if the game has no icon.
func (g *game) iconPath() string {
	if g.Icon != "" {
		return g.locate(g.Icon)
	}
	for _, usual := range []string{"client/icon.png", "icon.png"} {
		if g.has(usual) {
			return g.locate(usual)
		}
	}
	return ""
}

// findExtras puts each named file or folder at the top of the archives.
func (g *game) findExtras(out string) error {
	outInfo, _ := os.Stat(out)
	for _, name := range g.Files {
		root, err := filepath.Abs(g.locate(name))
		if err != nil {
			return err
		}
		parent := filepath.Dir(root)
		err = fs.WalkDir(os.DirFS(parent), filepath.Base(root), func(name string, _ fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			source := filepath.Join(parent, name)
			info, err := os.Stat(source)
			switch {
			case err != nil:
				return err
			case os.SameFile(info, outInfo):
				return fs.SkipDir
			case info.Mode().IsRegular():
				g.extras = append(g.extras, file{name: name, source: source, executable: info.Mode()&0o100 != 0})
			case source != root && isLink(source):
				return fmt.Errorf("%s is a link to something other than a file", source)
			}
			return nil
		})
		if err != nil {
			return fmt.Errorf("%s names %s among its files: %w", settingsFile, name, err)
		}
	}
	return nil
}

func isLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}

// versionNumbers returns the numbers that the version starts with, for the systems that take nothing else.
func (g *game) versionNumbers() (numbers [3]uint16) {
	_, _ = fmt.Sscanf(strings.TrimLeft(g.Release, "vV"), "%d.%d.%d", &numbers[0], &numbers[1], &numbers[2]) // the rest stay 0
	return numbers
}
