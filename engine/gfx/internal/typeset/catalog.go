//go:build !js

package typeset

import (
	"cmp"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/fontscan"
)

const maxSystemFaces = 48

// catalog knows the machine's font files. It reads their names once, and more of each only when a search reaches it.
// The library's own index is not used: it is global, and finds nothing where it cannot write its cache.
type catalog struct {
	folders func() []string
	listed  bool
	entries []*entry
	loaded  int
}

type entry struct {
	path   string
	index  int
	family string
	aspect font.Aspect

	cmap font.Cmap
	// faces are the regular and the bold, which differ in a variable font.
	faces    map[bool]*outlines
	variable bool
	unusable bool
}

func systemFolders() []string {
	folders, _ := fontscan.DefaultFontDirectories(log.New(io.Discard, "", 0))
	return folders
}

func (c *catalog) findAll(questions []question, to chan<- []answer) {
	answers := make([]answer, len(questions))
	for i, q := range questions {
		answers[i] = answer{q, c.find(q)}
	}
	to <- answers
}

// find returns the most fitting face that has the characters, or nil.
func (c *catalog) find(q question) *outlines {
	if !c.listed {
		c.listed = true
		for _, folder := range c.folders() {
			c.list(folder)
		}
		slices.SortStableFunc(c.entries, func(a, b *entry) int {
			return cmp.Or(cmp.Compare(rank(a.family), rank(b.family)), cmp.Compare(a.family, b.family))
		})
	}
	chars := []rune(q.chars)
	for rest := c.entries; len(rest) > 0; {
		size := 1
		for size < len(rest) && rest[size].family == rest[0].family {
			size++
		}
		e := slices.MinFunc(rest[:size], func(a, b *entry) int { return cmp.Compare(a.distance(q.bold), b.distance(q.bold)) })
		if covers(e.has, chars) {
			if face := c.load(e, q.bold); face != nil {
				return face
			}
		}
		rest = rest[size:]
	}
	return nil
}

func (c *catalog) list(folder string) {
	// The slash follows a folder that is a link. What cannot be read is passed over.
	_ = filepath.WalkDir(folder+string(filepath.Separator), func(path string, _ fs.DirEntry, _ error) error {
		switch strings.ToLower(filepath.Ext(path)) {
		case ".ttf", ".otf", ".ttc", ".otc":
			withFaces(path, func(loaders []*opentype.Loader) { c.add(path, loaders) })
		}
		return nil
	})
}

func (c *catalog) add(path string, loaders []*opentype.Loader) {
	for i, loader := range loaders {
		has := func(table string) bool { return loader.HasTable(opentype.MustNewTag(table)) }
		about, _ := font.Describe(loader, nil)
		family := font.NormalizeFamily(about.Family)
		// The outlines of a colour font are empty, and those of Last Resort are boxes.
		if !has("CBDT") && !has("sbix") && !has("SVG ") && (!has("COLR") || strings.HasPrefix(family, "segoe")) && !strings.Contains(family, "lastresort") {
			c.entries = append(c.entries, &entry{path: path, index: i, family: family, aspect: about.Aspect, variable: has("fvar")})
		}
	}
}

func withFaces(path string, use func([]*opentype.Loader)) {
	defer surviveDamage()
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return
	}
	file, err := os.Open(path)
	if err != nil {
		return
	}
	defer file.Close()
	if loaders, err := opentype.NewLoaders(file); err == nil {
		use(loaders)
	}
}

// rank orders families: those that the three desktops use for their own menus, then any without serifs, then the rest.
func rank(family string) int {
	usual := []string{
		"notosans", "notosanscjkjp", "notosansjp", "notosansarabic", "notosansdevanagari",
		"segoeui", "yugothic", "meiryo", "microsoftyahei", "malgungothic", "nirmalaui", "leelawadeeui",
		"hiraginosans", "pingfangsc", "applesdgothicneo", "geezapro", "kohinoordevanagari", "thonburi",
	}
	switch place := slices.Index(usual, family); {
	case place >= 0:
		return place
	case strings.Contains(family, "mono"), strings.Contains(family, "math"), strings.Contains(family, "unifont"):
		return len(usual) + 3
	case strings.HasPrefix(family, "notosans"):
		return len(usual)
	case strings.Contains(family, "sans"), strings.Contains(family, "gothic"):
		return len(usual) + 1
	default:
		return len(usual) + 2
	}
}

// distance says how far the face is from an upright one of the weight.
func (e *entry) distance(bold bool) float32 {
	weight, stretch := float32(e.aspect.Weight)-weightOf(bold), float32(e.aspect.Stretch-font.StretchNormal)
	distance := max(weight, -weight) + 1000*max(stretch, -stretch)
	if e.aspect.Style == font.StyleItalic {
		distance += 1000
	}
	return distance
}

func (e *entry) has(char rune) bool {
	defer surviveDamage()
	if e.cmap == nil && !e.unusable {
		withFaces(e.path, func(loaders []*opentype.Loader) {
			raw, _ := loaders[e.index].RawTable(opentype.MustNewTag("cmap"))
			table, _, _ := tables.ParseCmap(raw)
			e.cmap, _, _ = font.ProcessCmap(table, tables.FPNone)
		})
		e.unusable = e.cmap == nil
	}
	if e.unusable {
		return false
	}
	id, ok := e.cmap.Lookup(char)
	return ok && id != 0
}

func (c *catalog) load(e *entry, bold bool) *outlines {
	bold = bold && e.variable
	if e.faces[bold] != nil || c.loaded >= maxSystemFaces {
		return e.faces[bold]
	}
	var face *outlines
	withFaces(e.path, func(loaders []*opentype.Loader) { face, _ = load(loaders[e.index], weightOf(bold)) })
	if face == nil {
		e.unusable = true
		return nil
	}
	if e.faces == nil {
		e.faces = map[bool]*outlines{}
	}
	e.faces[bold] = face
	c.loaded++
	return face
}
