package tilemap_test

import (
	"archive/zip"
	"bytes"
	"crypto/rand"
	"fmt"
	"image"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/tilemap"
)

func Example() {
	levels, match := os.DirFS("testdata/cave"), engine.Match{Files: map[string][]byte{}}

	// In Prepare:
	packed, err := tilemap.Pack(levels, "maps/cave.tmx")
	if err != nil {
		panic(err)
	}
	match.Files["map"] = packed

	// In Setup:
	level, err := tilemap.Unpack(match.Files["map"])
	if err != nil {
		panic(err)
	}
	for o := range level.Objects("box") {
		fmt.Println(o.Name, o.Center, o.Properties.Int("hits", 1))
	}
	fmt.Println(level.Layer("walls").Shapes(image.Pt(2, 0))[0].Points)
	// Output:
	// chest {40 56} 3
	// [{132 32} {148 24} {148 32}]
}

func TestAPackedMapHoldsWhatItNeedsAndNoMore(t *testing.T) {
	files := cave("../sets/rock", `..\Sets\ROCK`, "rock.png", "Rock.PNG")
	files["sets/rock.png"] = &fstest.MapFile{Data: []byte("picture")}
	list := func(packed []byte) string {
		return fmt.Sprint(must(fs.Glob(must(zip.NewReader(bytes.NewReader(packed), int64(len(packed)))), "*/*")))
	}
	packed := must(tilemap.Pack(files, "MAPS/cave.tmx"))
	equal(t, "the files", list(packed), "[maps/cave.tmx sets/chest.tx sets/rock.tsx]")
	equal(t, "the map", describe(must(tilemap.Unpack(packed))), describe(must(tilemap.Read(files, "maps/cave.tmx"))))
	equal(t, "the files with pictures", list(must(tilemap.PackWithPictures(files, "maps/cave.tmx"))), "[maps/cave.tmx sets/chest.tx sets/rock.png sets/rock.tsx]")
}

// Replays hold packed maps. Never write this sample again.
func TestAMapPackedAsVersion1StillOpens(t *testing.T) {
	m := must(tilemap.Unpack(must(os.ReadFile("testdata/packed-1.zip"))))
	equal(t, "the map", describe(m), describe(must(tilemap.Read(cave(), "maps/cave.tmx"))))
}

func TestWhatCannotTravelIsRefused(t *testing.T) {
	_, err := tilemap.Pack(cave(`x="8.5"`, `x="40000"`), "maps/cave.tmx")
	refused(t, err, "maps/cave.tmx: object 1 lies over 32,767 pixels")
	files := cave()
	_, err = tilemap.PackWithPictures(files, "maps/cave.tmx")
	refused(t, err, "sets/rock.tsx: the picture sets/rock.png: file does not exist")
	files["sets/rock.png"] = &fstest.MapFile{Data: make([]byte, engine.MaxFileBytes)}
	rand.Read(files["sets/rock.png"].Data)
	_, err = tilemap.PackWithPictures(files, "maps/cave.tmx")
	refused(t, err, "maps/cave.tmx: packed, it is over a match's limit of 4 MiB")

	packed := must(tilemap.Pack(files, "maps/cave.tmx"))
	for want, damaged := range map[string][]byte{
		"over the limit of 8192 files": archiveOf(8193, "map"),
		"over the limit of 4096 bytes": archiveOf(1, strings.Repeat("a/", 3000)),
		"holds no map":                 nil,
		"the packed map is damaged":    packed[:len(packed)/2],
		`marked "mullion map 2"`:       bytes.Replace(packed, []byte("map 1"), []byte("map 2"), 1),
		"maps/cave.tmx: ":              bytes.Replace(packed, packed[200:210], make([]byte, 10), 1),
	} {
		_, err := tilemap.Unpack(damaged)
		refused(t, err, want)
	}
}

func archiveOf(files int, name string) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for i := range files {
		must(archive.CreateHeader(&zip.FileHeader{Name: fmt.Sprint(name, i)}))
	}
	must(0, archive.SetComment("mullion map 1"))
	must(0, archive.Close())
	return packed.Bytes()
}
