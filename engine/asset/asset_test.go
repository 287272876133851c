package asset_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/mullion/mullion/engine/asset"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
)

func encode(picture image.Image) *fstest.MapFile {
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // a buffer takes all
	return &fstest.MapFile{Data: file.Bytes()}
}

// ruler's pixels have their x as red, their y as green, and the given blue.
func ruler(width, height int, blue uint8) *fstest.MapFile {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		picture.SetRGBA(i%width, i/width, color.RGBA{uint8(i % width), uint8(i / width), blue, 255})
	}
	return encode(picture)
}

type easel struct {
	window *headless.Window
	*gfx.Canvas
}

func newEasel() easel {
	window := headless.New(64, 64)
	return easel{window, gfx.NewCanvas(window)}
}

func (e easel) paint(draw func()) *image.RGBA {
	return e.window.Capture(func() {
		e.Begin()
		e.Fit(gfx.Resolution{Width: 64, Height: 64})
		draw()
		e.Flush()
	})
}

// pivotOf returns the pixel that a sprite draws at its pivot.
func (e easel) pivotOf(s *gfx.Sprite) color.RGBA {
	return e.paint(func() { s.Draw(e.Canvas, gfx.Placement{X: 32, Y: 32}, gfx.White()) }).RGBAAt(32, 32)
}

func expectError(t *testing.T, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("got %v, want %q in it", err, word)
		}
	}
}

func TestEveryKindOfPNGIsPremultiplied(t *testing.T) {
	area, half := image.Rect(0, 0, 1, 1), color.NRGBA{255, 101, 0, 128}
	plain, deep := image.NewNRGBA(area), image.NewNRGBA64(area)
	plain.SetNRGBA(0, 0, half)
	deep.SetNRGBA64(0, 0, color.NRGBA64{0xffff, 0x6600, 0, 0x8080})
	for _, picture := range []image.Image{plain, deep, image.NewPaletted(area, color.Palette{half})} {
		got, err := asset.Decode(fstest.MapFS{"Art/A.png": encode(picture)}, `art\a.PNG`)
		if err != nil || got.RGBAAt(0, 0) != (color.RGBA{128, 51, 0, 128}) {
			t.Errorf("%T gives %v, %v", picture, got, err)
		}
	}
}

func TestAJPEGIsTurnedUpright(t *testing.T) {
	stored := image.NewGray(image.Rect(0, 0, 32, 16))
	for i := range 64 {
		stored.SetGray(i%8, i/8, color.Gray{255})
	}
	var file bytes.Buffer
	_ = jpeg.Encode(&file, stored, nil)
	for i, white := range []image.Point{{0, 0}, {31, 0}, {31, 15}, {0, 15}, {0, 0}, {15, 0}, {15, 31}, {0, 31}} {
		exif := "\xff\xd8\xff\xe1\x00\x1eExif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00"
		data := append(append([]byte(exif), byte(i+1), 0, 0), file.Bytes()[2:]...)
		got, err := asset.Decode(fstest.MapFS{"a.jpg": {Data: data}}, "a.jpg")
		if err != nil || got.RGBAAt(white.X, white.Y).R < 200 || (got.Rect.Dx() == 16) != (i >= 4) {
			t.Errorf("orientation %d is wrong: %v", i+1, err)
		}
	}
}

func TestBadFilesAreNamedAndDrawnAsACheck(t *testing.T) {
	whole := ruler(8, 8, 0).Data
	huge := bytes.Clone(whole)
	binary.BigEndian.PutUint32(huge[16:], 20000)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	for want, data := range map[string]string{
		"cut short": string(whole[:len(whole)-8]), "over the limit": string(huge), "empty": "", "known kind": "hello",
		`import _ "golang.org/x/image/webp"`: "RIFF....WEBP", "Export Sprite Sheet": "....\xe0\xa5..",
	} {
		art := asset.NewLibrary(fstest.MapFS{"bad.png": {Data: []byte(data)}}, gfx.Nearest)
		if got := newEasel().pivotOf(art.Picture("bad.png", asset.Center)); got.A != 255 || got.G != 0 {
			t.Errorf("it is drawn as %v", got)
		}
		expectError(t, art.Err(), "bad.png", want)
	}
	art, e := asset.NewLibrary(fstest.MapFS{"mono.ttf": {Data: gomono.TTF}, "bad.ttf": {}}, gfx.Nearest), newEasel()
	if font := art.Font(e.Canvas, "Mono.TTF"); font <= gfx.Mono || art.Font(e.Canvas, "Mono.TTF") != font || art.Err() != nil {
		t.Errorf("font %d, %v", font, art.Err())
	}
	art.Font(e.Canvas, "bad.ttf")
	art.Aseprite("gone.json", asset.Center).Animation("run").At(3).Draw(e.Canvas, gfx.Placement{}, gfx.White())
	expectError(t, art.Err(), "bad.ttf", "gone.json")
}

func TestLoosePicturesShareATextureUntilItIsFull(t *testing.T) {
	files, e := fstest.MapFS{"long.png": ruler(5000, 1, 7), "wide.png": ruler(4000, 1, 8)}, newEasel()
	art := asset.NewLibrary(files, gfx.Nearest)
	var sprites []*gfx.Sprite
	for i := range 100 {
		files[fmt.Sprint(i)] = ruler(1+i*7%60, 1+i*13%50, uint8(i))
		sprites = append(sprites, art.Picture(fmt.Sprint(i), asset.TopLeft))
		e.pivotOf(sprites[0]) // the texture grows after it has been drawn
	}
	sprites = append(sprites, art.Picture("wide.png", asset.TopLeft))
	for i, s := range sprites[:100] {
		w, h := i*7%60, i*13%50
		if got := e.paint(func() { s.Draw(e.Canvas, gfx.Placement{}, gfx.White()) }).RGBAAt(w, h); got != (color.RGBA{uint8(w), uint8(h), uint8(i), 255}) {
			t.Fatalf("picture %d ends in %v", i, got)
		}
	}
	e.paint(func() {
		for _, s := range sprites {
			s.Draw(e.Canvas, gfx.Placement{}, gfx.White())
			e.Rect(gfx.Rect{W: 1, H: 1}, gfx.White())
		}
	})
	if calls := e.Stats().DrawCalls; calls != 1 {
		t.Errorf("%d draw calls", calls)
	}
	if long := art.Picture("long.png", asset.TopLeft); long.Texture == sprites[0].Texture || e.pivotOf(long).B != 7 {
		t.Error("a picture too long for the texture has none of its own")
	}
}

func TestNineSliceKeepsItsCorners(t *testing.T) {
	art, e := asset.NewLibrary(fstest.MapFS{"p.png": ruler(6, 6, 9)}, gfx.Nearest), newEasel()
	got := e.paint(func() { art.NineSlice("p.png", 2, 1, 3, 4).Draw(e.Canvas, gfx.Rect{W: 60, H: 40}, 2, gfx.White()) })
	for at, want := range map[image.Point][2]uint8{{3, 1}: {1, 0}, {4, 2}: {2, 1}, {53, 31}: {2, 1}, {54, 32}: {3, 2}, {59, 39}: {5, 5}} {
		if p := got.RGBAAt(at.X, at.Y); p != (color.RGBA{want[0], want[1], 9, 255}) {
			t.Errorf("%v is %v, want texel %v", at, p, want)
		}
	}
}

func TestSavedFilesReloadIntoTheSpritesThatAGameHolds(t *testing.T) {
	files, e := fstest.MapFS{"g.png": ruler(16, 11, 1), "other.png": ruler(4, 4, 50)}, newEasel()
	art := asset.NewLibrary(files, gfx.Nearest)
	sheet := art.Grid("g.png", asset.Grid{Width: 4, Height: 4, Margin: 1, Spacing: 1}, asset.TopLeft)
	held, other := sheet.Frame(4), art.Picture("other.png", asset.TopLeft)
	save := func(file *fstest.MapFile, frames int, want color.RGBA) (err error) {
		t.Helper()
		file.ModTime, files["g.png"] = files["g.png"].ModTime.Add(time.Second), file
		_ = art.Reload(time.Second)
		err = art.Reload(time.Second)
		if got := e.pivotOf(held); got != want || sheet.Len() != frames || e.pivotOf(other).B != 50 || art.Reload(time.Second) != nil {
			t.Errorf("%d frames, and the held one shows %v; want %d and %v", sheet.Len(), got, frames, want)
		}
		return err
	}
	expectError(t, save(&fstest.MapFile{Data: files["g.png"].Data[:50]}, 6, color.RGBA{6, 6, 1, 255}), "g.png")
	_ = save(ruler(201, 201, 2), 1600, color.RGBA{21, 1, 2, 255})
	if err := save(ruler(10, 5, 3), 2, color.RGBA{6, 1, 3, 255}); err != nil || art.Err() != nil {
		t.Error(err, art.Err())
	}
}

// sheetJSON has three trimmed frames, whose names are not in the file's order.
const sheetJSON = `{"frames": {
"9": {"frame": {"x":0,"y":0,"w":4,"h":4}, "spriteSourceSize": {"x":2,"y":3}, "sourceSize": {"w":8,"h":8}, "duration": 50},
"10": {"frame": {"x":4,"y":0,"w":4,"h":4}, "spriteSourceSize": {"x":2,"y":3}, "sourceSize": {"w":8,"h":8}, "duration": 25},
"1": {"frame": {"x":8,"y":0,"w":4,"h":4}, "spriteSourceSize": {"x":1,"y":1}, "sourceSize": {"w":8,"h":8}, "duration": 25}
}, "meta": {"image": "C:\\art\\S.png", "size": {"w":12,"h":4}, "frameTags": [
{"name":"on","from":0,"to":2,"direction":"forward"}, {"name":"back","from":0,"to":2,"direction":"reverse","repeat":"1"},
{"name":"swing","from":0,"to":2,"direction":"pingpong"}, {"name":"twice","from":0,"to":2,"direction":"pingpong_reverse","repeat":"2"}],
"slices": [{"name":"feet","keys":[{"frame":0,"bounds":{"x":2,"y":4,"w":3,"h":3},"center":{"x":1,"y":1,"w":1,"h":1},"pivot":{"x":1,"y":0}}]}]}}`

func loadSheet(text string) (*asset.Library, *asset.Sheet) {
	art := asset.NewLibrary(fstest.MapFS{"a/s.json": {Data: []byte(text)}, "a/s.png": ruler(12, 4, 1)}, gfx.Nearest)
	return art, art.Aseprite("a/s.json", asset.TopLeft)
}

func TestAsepriteInEveryForm(t *testing.T) {
	array := strings.NewReplacer(`"frames": {`, `"frames": [`, `}, "meta"`, `], "meta"`, `"9":`, "", `"10":`, "", `"1":`, "").Replace(sheetJSON)
	for _, text := range []string{sheetJSON, array, "\ufeff" + strings.ReplaceAll(sheetJSON, "\n", "\r\n")} {
		art, sheet := loadSheet(text)
		for tag, want := range map[string]string{"on": "00011200011200", "back": "22100000000000", "swing": "00011211000122", "twice": "22100011222222"} {
			got := ""
			for ticks := range uint32(len(want)) {
				got += fmt.Sprint(sheet.Animation(tag).Index(ticks))
			}
			if got != want {
				t.Errorf("%s plays %s, want %s", tag, got, want)
			}
		}
		e := newEasel()
		got := []color.RGBA{e.pivotOf(sheet.Animation("on").At(6_000_003)), e.pivotOf(sheet.Frame(2)), e.pivotOf(sheet.Slice("feet"))}
		if want := []color.RGBA{{5, 1, 1, 255}, {10, 3, 1, 255}, {1, 1, 1, 255}}; !slices.Equal(got, want) {
			t.Errorf("the pivots are on %v, want %v", got, want)
		}
		if area, _ := sheet.SliceBounds("feet", 2); area != (gfx.Rect{X: -1, W: 3, H: 3}) || sheet.Animation("twice").Ticks() != 9 || art.Err() != nil {
			t.Error(area, sheet.Animation("twice").Ticks(), art.Err())
		}
		sheet.Animation("Run")
		expectError(t, art.Err(), `a/s.json: there is no tag "Run"`, `"swing"`)
	}
}

func TestBadAsepriteFilesSayWhy(t *testing.T) {
	for _, c := range [][3]string{
		{`"x":8`, `"x":9`, "frame 2 lies outside"}, {`"x":8`, `"x":"8"`, "frame 2: frame.x cannot be a JSON string"}, {`"10":`, `10:`, "line 3"},
		{`"w":12`, `"w":16`, "export both again"}, {`"reverse"`, `"up"`, "tag 1: the direction"}, {`S.png`, `gone.png`, "a/gone.png"},
		{`"w":3`, `"w":99999`, "over the limit"}, {`"frames"`, `"tiles"`, "no frames"},
	} {
		art, _ := loadSheet(strings.Replace(sheetJSON, c[0], c[1], 1))
		expectError(t, art.Err(), "a/s.json", c[2])
	}
}

func FuzzAseprite(f *testing.F) {
	f.Add(sheetJSON)
	f.Fuzz(func(t *testing.T, text string) {
		art, sheet := loadSheet(text)
		if (sheet.Len() == 0) != (art.Err() != nil) {
			t.Fatalf("%d frames, and the error %v", sheet.Len(), art.Err())
		}
		e := newEasel()
		for _, tag := range []string{"", "on", "back", "swing", "twice"} {
			a := sheet.Animation(tag)
			a.At(a.Ticks()).Draw(e.Canvas, gfx.Placement{}, gfx.White())
			sheet.SliceBounds("feet", a.Index(1<<32-1))
		}
		sheet.Slice("feet").Draw(e.Canvas, gfx.Placement{}, gfx.White())
		sheet.NineSlice("feet").Draw(e.Canvas, gfx.Rect{W: 9, H: 9}, 1, gfx.White())
	})
}
