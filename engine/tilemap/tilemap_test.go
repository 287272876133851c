package tilemap_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/tilemap"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// cave returns the sample's files, in which each old text is replaced by the new one after it.
func cave(changes ...string) fstest.MapFS {
	files, folder := fstest.MapFS{}, os.DirFS("testdata/cave")
	for _, name := range must(fs.Glob(folder, "*/*")) {
		files[name] = &fstest.MapFile{Data: []byte(strings.NewReplacer(changes...).Replace(string(must(fs.ReadFile(folder, name)))))}
	}
	return files
}

func readText(text string) (*tilemap.Map, error) {
	return tilemap.Read(fstest.MapFS{"map": {Data: []byte(text)}}, "map")
}

// describe writes out all that rules can learn of a map.
func describe(m *tilemap.Map) string {
	var out strings.Builder
	var properties func(p tilemap.Properties)
	properties = func(p tilemap.Properties) {
		for _, name := range p.Names() {
			fmt.Fprintf(&out, " %s=%q", name, p.Text(name, ""))
			properties(p.Members(name))
		}
	}
	shapes := func(cell tilemap.Cell, shapes ...tilemap.Shape) {
		if t := cell.Tile; t != nil {
			fmt.Fprint(&out, " ", t.Tileset, t.ID, t.Class, cell.Diagonal, cell.FlipX, cell.FlipY, cell.Sixths)
			properties(t.Properties)
		}
		for _, s := range shapes {
			fmt.Fprintf(&out, " %s %d %d", s.Class, s.Kind, s.Points)
		}
		fmt.Fprintln(&out)
	}
	fmt.Fprint(&out, m.Orientation, m.Cells, m.CellSize, m.Class)
	properties(m.Properties)
	for _, l := range m.Layers {
		fmt.Fprintln(&out, l.Name, l.Visible, l.Group != nil)
		for at, cell := range l.Cells() {
			fmt.Fprint(&out, at, l.CellAt(l.Center(at)))
			shapes(cell, l.Shapes(at)...)
		}
		for _, o := range l.Objects {
			fmt.Fprintf(&out, "%d %s %s %d %d %d %d %q", o.ID, o.Name, o.Class, o.Position, o.Center, o.Size, o.Angle, o.Text)
			properties(o.Properties)
			shapes(o.Cell, append(o.Shapes(), o.Outline())...)
		}
	}
	return out.String()
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestRulesFindCellsAndObjects(t *testing.T) {
	m := must(tilemap.Read(cave(), "maps/cave.tmx"))
	walls := m.Layer("walls")
	equal(t, "the group", walls.Group, m.Layer("world"))
	equal(t, "a layer that is not there", m.Layer("roof"), nil)
	equal(t, "the hidden layer's visibility", m.Layer("things").Visible, false)
	equal(t, "a flipped cell", walls.At(image.Pt(2, 1)), tilemap.Cell{Tile: walls.At(image.Pt(2, 0)).Tile, Diagonal: true, FlipX: true})
	for _, at := range []image.Point{{1, 0}, {-1, 0}, {4, 0}, {0, 1 << 30}} {
		equal(t, "an empty cell", walls.At(at), tilemap.Cell{})
	}
	equal(t, "a cell's centre", walls.Center(image.Pt(1, 1)), fixed.V(124, 40))
	equal(t, "the cell before the first", walls.CellAt(fixed.V(99, 16)), image.Pt(-1, 0))
	equal(t, "the spawns", len(slices.Collect(m.Objects("spawn"))), 2)
	equal(t, "the start", m.Object("start").Position, fixed.Vec{X: 17 * fixed.Half, Y: 24 * fixed.One})
	equal(t, "the gate's centre", m.Object("gate").Center, fixed.V(8, 35))
	equal(t, "the gate's angle", m.Object("gate").Angle, fixed.QuarterTurn)
	equal(t, "the chest's centre", m.Object("chest").Center, fixed.V(40, 56))
	equal(t, "the sign", m.Object("sign").Text, "Keep & out")
	box := walls.At(image.Pt(3, 1)).Tile
	equal(t, "allocations", testing.AllocsPerRun(10, func() {
		walls.At(walls.CellAt(fixed.V(150, 40)))
		box.Properties.Bool("heavy", box.Properties.Bool("none", false))
		box.Properties.Int("hits", box.Properties.Int("none", 0))
	}), 0)
}

func TestPropertiesAreTypedAndInherited(t *testing.T) {
	m := must(tilemap.Read(cave(), "maps/cave.tmx"))
	p, chest := m.Properties, m.Object("chest")
	equal(t, "a float", p.Num("gravity", 0), 19*fixed.Half)
	equal(t, "a float as an int", p.Int("gravity", -1), -1)
	equal(t, "a file", p.File("music", ""), "sound/drip.ogg")
	equal(t, "a colour", p.Color("sky", color.NRGBA{}), color.NRGBA{R: 0x10, G: 0x20, B: 0x30, A: 0x80})
	equal(t, "lines of text", p.Text("story", ""), "Café\nbelow")
	equal(t, "a list's item", p.Members("waves").Text("1", ""), "bats")
	equal(t, "an object", m.ObjectByID(chest.Properties.Int("key", 0)), m.Object("start"))
	equal(t, "the tile's class", chest.Class, "box")
	equal(t, "the tile's property", chest.Properties.Bool("heavy", false), true)
	equal(t, "the template's over the tile's", chest.Properties.Int("hits", 0), 3)
	equal(t, "the template's file", chest.Properties.File("sound", ""), "sets/creak.wav")
	equal(t, "the object's member", chest.Properties.Members("loot").Int("gold", 0), 50)
	equal(t, "the template's member", chest.Properties.Members("loot").Int("gems", 0), 2)
	outside := must(tilemap.Read(cave("../sound", "../../sound"), "maps/cave.tmx"))
	equal(t, "a file outside", outside.Properties.File("music", "none"), "none")
}

func TestEveryWayOfSavingReadsTheSame(t *testing.T) {
	want := describe(must(tilemap.Read(cave(), "maps/cave.tmx")))
	recode := func(encode func([]byte) ([]byte, error), changes ...string) fstest.MapFS {
		files := cave(changes...)
		for _, file := range files {
			file.Data = must(encode(file.Data))
		}
		return files
	}
	ways := map[string]fstest.MapFS{
		"as they are":  cave(),
		"mixed":        cave("rock.tsx", "rock.tsj", "rock.tsj", "rock.tsx", "chest.tx", "chest.tj", "chest.tj", "chest.tx"),
		"old JSON":     cave("rock.tsx", "rock-1.0.json", "rock.tsj", "rock-1.0.json"),
		"Windows":      recode(unicode.UTF8BOM.NewEncoder().Bytes, "\n", "\r\n", "../sets/rock", `..\SETS\Rock`, `..\/sets\/`, `..\\Sets\\`),
		"UTF-16":       recode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes, "UTF-8", "UTF-16"),
		"Latin-1":      recode(charmap.ISO8859_1.NewEncoder().Bytes, "UTF-8", "ISO-8859-1", `é\n`, `\u00e9\n`),
		"signed flips": cave("2147483650", "-2147483646"),
	}
	gids := []uint32{1, 0, 2, 2147483650, 1073741826, 536870914, 2684354562, 3}
	const csv, list = "\n1,0,2,2147483650,\n1073741826,536870914,2684354562,3\n", "[1, 0, 2, 2147483650,\n    1073741826, 536870914, 2684354562, 3]"
	var elements string
	for _, gid := range gids {
		elements += strings.Replace(fmt.Sprintf("\n <tile gid=\"%d\"/>", gid), ` gid="0"`, "", 1)
	}
	ways["elements"] = cave(`<data encoding="csv">`+csv, "<data>"+elements)
	for _, compression := range []string{"", "gzip", "zlib", "zstd"} {
		text := compress(compression, must(binary.Append(nil, binary.LittleEndian, gids)))
		ways["base64 "+compression] = cave(
			`"csv">`+csv, fmt.Sprintf("\"base64\" compression=%q>\n  %s\n  ", compression, text),
			list, fmt.Sprintf(`%q, "encoding":"base64", "compression":%q`, text, compression))
	}
	for way, files := range ways {
		if way != "as they are" && bytes.Equal(files["maps/cave.tmx"].Data, cave()["maps/cave.tmx"].Data) {
			t.Errorf("%s changes nothing", way)
		}
		for _, name := range []string{"maps/cave.tmx", "maps/cave.tmj"} {
			if m, err := tilemap.Read(files, name); err != nil {
				t.Errorf("%s: %v", way, err)
			} else {
				equal(t, way+": "+name, describe(m), want)
			}
		}
	}
}

func compress(compression string, content []byte) string {
	var packed bytes.Buffer
	var w io.WriteCloser
	switch compression {
	case "gzip":
		w = gzip.NewWriter(&packed)
	case "zlib":
		w = zlib.NewWriter(&packed)
	case "zstd":
		w = must(zstd.NewWriter(&packed))
	default:
		return base64.StdEncoding.EncodeToString(content)
	}
	must(w.Write(content))
	w.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}

func TestChunksMayLieFarApart(t *testing.T) {
	for _, text := range []string{
		`<map orientation="orthogonal" infinite="1" tilewidth="8" tileheight="8"><tileset firstgid="1"/><layer><data encoding="csv">
		<chunk x="9000000" y="-1" width="2" height="2">1,2,3,0</chunk><chunk x="-9000000" y="0" width="1" height="1">4</chunk></data></layer></map>`,
		`{"orientation":"orthogonal", "infinite":true, "tilewidth":8, "tileheight":8, "tilesets":[{"firstgid":1}], "layers":[{"type":"tilelayer",
		"chunks":[{"x":9000000, "y":-1, "width":2, "height":2, "data":[1,2,3,0]}, {"x":-9000000, "y":0, "width":1, "height":1, "data":[4]}]}]}`,
	} {
		m := must(readText(text))
		var cells string
		for at, cell := range m.Layers[0].Cells() {
			cells += fmt.Sprint(at, cell.Tile.ID, " ")
		}
		equal(t, "the cells", cells, "(9000000,-1) 0 (9000001,-1) 1 (-9000000,0) 3 (9000000,0) 2 ")
		equal(t, "the extent", m.Cells, image.Rect(-9000000, -16, 9000016, 16))
	}
}
