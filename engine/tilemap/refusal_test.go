package tilemap_test

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"unicode"

	"github.com/mullion/mullion/engine/tilemap"
	"github.com/mullion/mullion/internal/testenv"
)

func refused(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) || strings.ContainsFunc(err.Error(), unicode.IsControl) {
		t.Errorf("got %q, want %q", err, want)
	}
}

func TestAFaultNamesItsFileLineAndCause(t *testing.T) {
	for _, c := range []struct{ old, fault, want string }{
		{"../sets/rock.tsx", "rock.tsx", "maps/cave.tmx:11: maps/rock.tsx: file does not exist"},
		{"../sets/rock.tsx", `..\..\rock.tsx`, `maps/cave.tmx:11: the path "..\\..\\rock.tsx" leaves the file system`},
		{"../sets/rock.tsx", "../sets", "sets is not a regular file"},
		{"../sets/rock.tsx", "cave.tmx", `maps/cave.tmx:2: this is a "map", and a Tiled tileset is needed`},
		{"../sets/chest.tx", "/chest.tx", `maps/cave.tmx:22: the path "/chest.tx" is absolute`},
		{"rock.png", "../../rock.png", "sets/rock.tsx:3: the path \"../../rock.png\" leaves"},
		{`<object name="chest"`, `<object template="chest.tx"`, "sets/chest.tx:4: a template cannot refer to itself"},
		{`type="solid"`, `template="chest.tx"`, "sets/rock.tsx:5: a collision shape's template leads to another, or refers to itself"},
		{`name="rock"`, `source="rock.tsx"`, "sets/rock.tsx:2: a tileset's file cannot refer to another"},
		{"</tileset>", "", "sets/rock.tsx:15: damaged XML: unexpected EOF"},
		{`"orthogonal"`, `"round"`, `maps/cave.tmx:2: orientation is "round", and must be one of orthogonal,`},
		{`"16" infinite`, `"0" infinite`, "the map's tileheight is 0, and must be from 1 to 32768"},
		{`x="8.5"`, `x="NaN"`, `maps/cave.tmx:21: x is "NaN", which is not a number`},
		{`x="8.5"`, `x="1e300"`, "over the limit"},
		{"5,7.25", "5", `a point's y is ""`},
		{`value="9.5"`, `value="9,5"`, `maps/cave.tmx:4: the property "gravity" is "9,5", which is no float`},
		{"1,0,2,", "1,0,", `maps/cave.tmx:14: layer "walls" holds 7 cells, too few for its size of 4 by 2`},
		{"1,0,2,", "1,0,2,2,", `layer "walls" holds more cells than`},
		{"1,0,2,", "1,0,two,", `"two" is not a tile's number`},
		{`firstgid="1"`, `firstgid="2"`, "tile 1 is in no tileset"},
		{`"csv"`, `"base64"`, `the cells of layer "walls" are damaged: illegal base64`},
		{`"csv"`, `"base64" compression="lzma"`, `compression is "lzma"`},
	} {
		_, err := tilemap.Read(cave(c.old, c.fault), "maps/cave.tmx")
		refused(t, err, c.want)
	}
	_, err := tilemap.Read(cave(`"hits", "type"`, `"hits" "type"`), "maps/cave.tmj")
	refused(t, err, "sets/rock.tsj:6: damaged JSON: invalid character")
	for text, want := range map[string]string{
		"": "empty", "\x89PNG": "neither XML nor JSON", `{"name":"x"}`: "not a Tiled map", `{"layers":[`: "ends too soon", "<!-- -->": "no element",
	} {
		_, err := readText(text)
		refused(t, err, want)
	}
	if _, err := tilemap.Read(cave(), "none.tmx"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing map gives %v", err)
	}
}

const mapStart = `<map orientation="orthogonal" infinite="1" tilewidth="8" tileheight="8"><tileset firstgid="1"/>`

func TestWhatIsOverALimitIsRefused(t *testing.T) {
	cases := map[string]string{
		strings.Repeat(" ", 64<<20+1):                                               "map is over the limit of 64 MiB",
		mapStart + strings.Repeat("<group>", 1e5):                                   "nested over the limit of 128",
		mapStart + strings.Repeat("<data><tile>", 1e5):                              "nested over the limit of 128",
		strings.Repeat(`{"layers":[`, 1e5):                                          "nested over the limit of 128",
		mapStart + `<layer width="9000" height="9000"><data>1</data></layer></map>`: "over the limit of 67108864 cells",
		mapStart + `<layer><data><chunk x="500000000"/></data></layer></map>`:       "over the limit of 536870912 pixels",
	}
	for _, compression := range []string{"gzip", "zlib", "zstd"} {
		layer := mapStart + `<layer width="2" height="2"><data encoding="base64" compression="` + compression + `">%s</data></layer></map>`
		cases[fmt.Sprintf(layer, compress(compression, make([]byte, 1<<22)))] = "holds more cells than its size of 2 by 2"
		cases[fmt.Sprintf(layer, compress(compression, make([]byte, 16))[:16])] = "damaged"
		cases[fmt.Sprintf(layer, "AAAAAAAAAAAAAAAAAAAAAAAA")] = "damaged"
	}
	for text, want := range cases {
		_, err := readText(text)
		refused(t, err, want)
	}
}

func TestWhatAddsUpOverALimitIsRefused(t *testing.T) {
	testenv.Slow(t)
	_, err := readText(`{"layers":[` + strings.Repeat("{},", 1<<21) + "{}]}")
	refused(t, err, "over the limit of 2097152 elements")
	_, err = readText(mapStart + `<layer width="1" height="4200000"><data>` + strings.Repeat("1,", 4200000) + "</data></layer></map>")
	refused(t, err, "scattered over more than the limit of 262144 squares")

	files, text := fstest.MapFS{}, mapStart
	for i := range 4097 {
		files[fmt.Sprint(i)] = &fstest.MapFile{Data: []byte(`<tileset tilewidth="1"/>`)}
		text += fmt.Sprintf(`<tileset firstgid="2" source="%d"/>`, i)
	}
	files["map"] = &fstest.MapFile{Data: []byte(text + "</map>")}
	_, err = tilemap.Read(files, "map")
	refused(t, err, "over the limit of 4096 tilesets and templates")
}

// fuzz puts the input in place of each kind of file, under a map of its own format.
func fuzz(f *testing.F, names ...string) {
	files := cave()
	for i, name := range names {
		f.Add(uint8(i), files[name].Data)
	}
	f.Fuzz(func(t *testing.T, which uint8, content []byte) {
		file := files[names[int(which)%len(names)]]
		sound := file.Data
		defer func() { file.Data = sound }()
		file.Data = content
		m, err := tilemap.Read(files, names[0])
		if err != nil {
			refused(t, err, "")
		} else if packed, err := tilemap.Pack(files, names[0]); err == nil {
			equal(t, "the packed map", describe(must(tilemap.Unpack(packed))), describe(m))
		}
	})
}

func FuzzTMX(f *testing.F) {
	for _, compression := range []string{"", "gzip", "zlib", "zstd"} {
		f.Add(uint8(0), []byte(mapStart+`<layer><data encoding="base64" compression="`+compression+`"><chunk x="-3" width="2" height="1">`+
			compress(compression, []byte("\x01\x00\x00\x00\x02\x00\x00\x80"))+`</chunk></data></layer></map>`))
	}
	for _, grid := range grids() {
		f.Add(uint8(0), cave(`"orthogonal"`, grid)["maps/cave.tmx"].Data)
	}
	fuzz(f, "maps/cave.tmx", "sets/rock.tsx", "sets/chest.tx")
}

func FuzzJSON(f *testing.F) {
	f.Add(uint8(1), cave()["sets/rock-1.0.json"].Data)
	fuzz(f, "maps/cave.tmj", "sets/rock.tsj", "sets/chest.tj")
}
