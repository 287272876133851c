package pack

import (
	"context"
	"encoding/json"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// goFonts are packages of font data, whose licence is in a folder beside them.
const goFonts = "golang.org/x/image/font/gofont/"

var licenceName = regexp.MustCompile(`(?i)^(un)?licen[cs]e|^copying|^notice|^patents|^ofl|[-_. ](licen[cs]e|ofl)(\.txt|\.md)?$`)

// linked is a package as `go list` prints it.
type linked struct {
	ImportPath, Dir string
	EmbedFiles      []string
	// Module is nil in the standard library.
	Module *struct {
		Path string
		Main bool
	}
}

// licences returns the game's own licence, and a file for Go and for each module that the programs link. That has
// the licences beside every package and embedded file, such as a font, and above them in their module.
func (p *packer) licences(ctx context.Context, target platform, programs []program, voice bool) ([]file, error) {
	args := []string{"-deps", "-json=ImportPath,Dir,EmbedFiles,Module"}
	for _, program := range programs {
		args = append(args, program.importPath)
	}
	listing, err := p.goFor(ctx, target, voice, "list", args...)
	if err != nil {
		return nil, err
	}
	goRoot, err := p.goRoot(ctx)
	if err != nil {
		return nil, err
	}
	// owners has the paths of the licences for each entry of the archive.
	owners := map[string][]string{"Go": licencesIn(goRoot)}
	own := licencesIn(p.dir)
	for decoder := json.NewDecoder(strings.NewReader(listing)); decoder.More(); {
		var pkg linked
		if err := decoder.Decode(&pkg); err != nil {
			return nil, err
		}
		if pkg.Module == nil {
			continue
		}
		// A vendored module has no folder of its own in the listing.
		root := strings.TrimSuffix(pkg.Dir, filepath.FromSlash(strings.TrimPrefix(pkg.ImportPath, pkg.Module.Path)))
		if pkg.Module.Main && len(own) == 0 {
			own = licencesIn(root)
		}
		owners[pkg.Module.Path] = append(owners[pkg.Module.Path], pkg.licences(root)...)
		if pkg.Module.Main && len(owners[pkg.Module.Path]) == 0 {
			delete(owners, pkg.Module.Path)
		}
		if fonts := filepath.Join(pkg.Dir, "..", "ttfs", "README"); strings.HasPrefix(pkg.ImportPath, goFonts) && isFile(fonts) {
			owners["Go-fonts"] = []string{fonts}
		}
	}

	var files []file
	for _, source := range own {
		if !slices.ContainsFunc(p.extras, func(extra file) bool { return extra.name == filepath.Base(source) }) {
			files = append(files, file{name: filepath.Base(source), source: source})
		}
	}
	if len(own) == 0 {
		p.warn("the game has no licence of its own: put one in %s", filepath.Join(p.dir, "LICENSE"))
	}
	for _, owner := range slices.Sorted(maps.Keys(owners)) {
		text, err := joinTexts(owners[owner])
		if err != nil {
			return nil, err
		}
		if len(text) == 0 {
			p.warn("found no licence for %s", owner)
			continue
		}
		files = append(files, file{name: "licences/" + strings.ReplaceAll(owner, "/", "_") + ".txt", data: text})
	}
	return files, nil
}

func (p *packer) goRoot(ctx context.Context) (string, error) {
	return runGo(ctx, p.dir, nil, "env", "GOROOT")
}

func (pkg linked) licences(root string) (paths []string) {
	folders := []string{pkg.Dir}
	for _, embedded := range pkg.EmbedFiles {
		folders = append(folders, filepath.Join(pkg.Dir, path.Dir(embedded)))
	}
	for _, folder := range slices.Compact(folders) {
		for ; len(folder) > len(root); folder = filepath.Dir(folder) {
			paths = append(paths, licencesIn(folder)...)
		}
	}
	return append(paths, licencesIn(root)...)
}

func licencesIn(folder string) (paths []string) {
	entries, _ := os.ReadDir(folder) // where none is found, there is a warning
	for _, entry := range entries {
		if path := filepath.Join(folder, entry.Name()); licenceName.MatchString(entry.Name()) && filepath.Ext(path) != ".go" && isFile(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// joinTexts returns each of the files once, with blank lines between them.
func joinTexts(paths []string) (joined []byte, err error) {
	slices.Sort(paths)
	for i, path := range slices.Compact(paths) {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		if i > 0 {
			joined = append(joined, "\n\n"...)
		}
		joined = append(joined, text...)
	}
	return joined, nil
}
