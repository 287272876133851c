package mapview_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/engine/tilemap"
	"github.com/mullion/mullion/engine/tilemap/mapview"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// sheet returns three tiles of 8 by 8 with no gap between them: red, green and blue.
func sheet() []byte {
	picture := image.NewRGBA(image.Rect(0, 0, 24, 8))
	for i := range 24 * 8 {
		picture.Pix[4*i+i%24/8], picture.Pix[4*i+3] = 255, 255
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		panic(err)
	}
	return encoded.Bytes()
}

const tileset = `<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="sheet.png"/>
	<tile id="2"><animation><frame tileid="2" duration="100"/><frame tileid="0" duration="50"/></animation></tile></tileset>`

func filesOf(attributes, content string) fstest.MapFS {
	text := `<map orientation="orthogonal" tilewidth="8" tileheight="8" ` + attributes + `>` + content + `</map>`
	return fstest.MapFS{"map.tmx": {Data: []byte(text)}, "sheet.png": {Data: sheet()}}
}

// A stage is a map in a window, at one pixel to a unit.
type stage struct {
	*mapview.View
	level  *tilemap.Map
	window *headless.Window
	canvas *gfx.Canvas
}

const width, height = 64, 36

func newStage(attributes, content string) stage {
	level, window := must(tilemap.Read(filesOf(attributes, content), "map.tmx")), headless.New(width, height)
	return stage{must(mapview.New(level, nil)), level, window, gfx.NewCanvas(window)}
}

// look starts a frame with a place of the map in the middle of the window.
func (s stage) look(x, y, zoom, angle float32) {
	s.canvas.Begin()
	s.canvas.Translate(gfx.Width/2, gfx.Height/2)
	s.canvas.Rotate(angle)
	s.canvas.Scale(zoom*gfx.Width/width, zoom*gfx.Width/width)
	s.canvas.Translate(-x, -y)
}

func (s stage) capture(draw func()) *image.RGBA {
	return s.window.Capture(func() {
		draw()
		s.canvas.Flush()
	})
}

// row returns the colours of the first eight cells at a height, by their initials.
func (s stage) row(y int, draw func()) (initials string) {
	picture := s.capture(func() {
		s.look(width/2, height/2, 1, 0)
		draw()
	})
	for x := 4; x < width; x += 8 {
		initials += map[color.RGBA]string{
			{0, 0, 0, 255}: ".", {255, 0, 0, 255}: "r", {0, 255, 0, 255}: "g", {0, 0, 255, 255}: "b",
		}[picture.RGBAAt(x, y)]
	}
	return initials
}

func (s stage) expect(t *testing.T, y int, tick uint32, want string) {
	t.Helper()
	if got := s.row(y, func() { s.Draw(s.canvas, tick) }); got != want {
		t.Errorf("at y=%d and tick %d: got %s, want %s", y, tick, got, want)
	}
}

// Half-clear green tiles, with every flip, lie between red and blue ones in their sheet. A crack would be black, an
// overlap brighter, and a neighbour's texel red or blue.
func TestNoSeamsAtAnyZoomOrCameraPosition(t *testing.T) {
	const side, corner = 400, 10000
	random := rand.New(rand.NewPCG(1, 1))
	var cells strings.Builder
	for range side * side {
		fmt.Fprint(&cells, 2|random.Uint32()&0xe0000000, ",")
	}
	s := newStage(`infinite="1"`, tileset+fmt.Sprintf(`<layer opacity="0.5" offsetx="0.3"><data><chunk width="2" height="1">1,3</chunk>
		<chunk x="%d" y="-200" width="%d" height="%[2]d">%s</chunk></data></layer>`, corner, side, &cells))
	for _, filter := range []gfx.Filter{gfx.Nearest, gfx.Linear} {
		s.SetFilter(filter)
		for zoom := float32(0.125); zoom < 100; zoom *= 1.0905077 { // through every power of two
			for i := range 6 {
				x, y, angle := 8*(corner+side/2)+float32(i)/2, float32(i)/2, float32(0)
				if i > 2 {
					x, y, angle = x+random.Float32()*8, y+random.Float32()*8, float32(i/5)*random.Float32()
				}
				picture := s.capture(func() {
					s.look(x, y, zoom, angle)
					s.Draw(s.canvas, 0)
				})
				if !bytes.Equal(picture.Pix, bytes.Repeat([]byte{0, 127, 0, 255}, width*height)) {
					t.Fatalf("a seam with filter %d, at zoom %v and angle %v, looking at %v, %v", filter, zoom, angle, x, y)
				}
			}
		}
	}
}

func TestAnimationsFollowTheTick(t *testing.T) {
	s := newStage("", tileset+`<layer width="2" height="1"><data>3,2</data></layer><objectgroup><object name="coin" gid="3" x="24" y="8"/></objectgroup>`)
	for tick, want := range map[uint32]string{0: "bg.b....", 5: "bg.b....", 6: "rg.r....", 8: "rg.r....", 9: "bg.b....", 9*400_000_000 + 6: "rg.r...."} {
		s.expect(t, 4, tick, want)
	}
	coin := s.Sprite(s.level.Object("coin").Cell.Tile, 6)
	if got := s.row(4, func() { s.canvas.Sprite(&coin, gfx.Placement{X: 13, Y: 4}, gfx.White()) }); got != ".r......" {
		t.Errorf("the coin's sprite is %s", got)
	}
}

func TestAGameDrawsBetweenLayers(t *testing.T) {
	s := newStage("", tileset+`<layer width="3" height="1"><data>1,1,1</data></layer>
		<group><layer width="3" height="1"><data>0,0,2</data></layer></group>`)
	got := s.row(4, func() {
		for i, layer := range s.level.Layers {
			s.DrawLayer(s.canvas, layer, 0)
			if i == 0 {
				s.canvas.Rect(gfx.Rect{X: 8, W: 16, H: 8}, gfx.RGB(0x0000ff))
			}
		}
	})
	if got != "rbg....." {
		t.Errorf("got %s", got)
	}
}

func TestParallaxIsMeasuredFromItsOriginToTheMiddleOfTheScreen(t *testing.T) {
	s := newStage(`parallaxoriginx="-32" parallaxoriginy="18"`, tileset+
		`<group parallaxx="0.5"><layer width="1" height="1" parallaxx="0.5" parallaxy="0"><data>2</data></layer></group>`)
	s.expect(t, 4, 0, "......g.") // three quarters of 64 pixels
	s.NoParallax = true
	s.expect(t, 4, 0, "g.......")
}

func TestAMapFillsAResolutionOfAnyShapeAsItFillsTheCanvas(t *testing.T) {
	const attributes = `width="32" height="32"`
	content := tileset + `<layer width="32" height="32" parallaxx="0.5" parallaxy="0.5"><data>` + strings.Repeat("1,2,2,3,1,", 204) + `1,2,2,3</data></layer>`
	want := newStage(attributes, content)
	wanted := want.capture(func() {
		want.look(100, 100, 1, 0)
		want.Draw(want.canvas, 0)
	})
	for _, size := range []image.Point{{width, height}, {20, height}, {width, 10}} {
		s, window := newStage(attributes, content), headless.New(3*size.X+2, 3*size.Y+2)
		c := gfx.NewCanvas(window)
		got := window.Capture(func() {
			c.Fit(gfx.Resolution{Width: size.X, Height: size.Y})
			c.Translate(float32(size.X/2-100), float32(size.Y/2-100))
			s.Draw(c, 0)
			c.Flush()
		})
		for i := range size.X * size.Y {
			x, y := i%size.X, i/size.X
			if a, b := got.RGBAAt(2+3*x, 2+3*y), wanted.RGBAAt(x+(width-size.X)/2, y+(height-size.Y)/2); a != b || a == (color.RGBA{A: 255}) {
				t.Fatalf("at %d,%d of %v: got %v, want %v", x, y, size, a, b)
			}
		}
	}
}

// tmxrasterizer 1.8 knows none of these.
func TestWhatLaterVersionsOfTiledAdded(t *testing.T) {
	embedded := `<image format="png"><data encoding="base64">` + base64.StdEncoding.EncodeToString(sheet()) + `</data></image>`
	s := newStage("", `<tileset firstgid="1"><tile id="0" x="8" width="16" height="8">`+embedded+`</tile></tileset>
		<tileset firstgid="2" tilerendersize="grid"><tile id="0"><image source="sheet.png"/></tile></tileset>
		<tileset firstgid="3" fillmode="preserve-aspect-fit"><tile id="0"><image source="sheet.png"/></tile></tileset>
		<layer width="4" height="1"><data>1,0,0,2</data></layer>
		<objectgroup><object gid="3" y="16" width="40" height="8"/></objectgroup>
		<objectgroup mode="add"><object gid="1" x="8" y="16" width="8" height="8"/><object gid="1" x="40" y="16" opacity="0"/></objectgroup>`)
	s.expect(t, 4, 0, "gb.g....")
	picture := s.capture(func() { s.look(width/2, height/2, 1, 0); s.Draw(s.canvas, 0) })
	for x, want := range map[int]color.RGBA{6: {0, 0, 0, 255}, 9: {255, 255, 0, 255}, 20: {0, 255, 0, 255}, 30: {0, 0, 255, 255}, 44: {0, 0, 0, 255}} {
		if got := picture.RGBAAt(x, 12); got != want {
			t.Errorf("at x=%d: got %v, want %v", x, got, want)
		}
	}
}

func TestTextIsWrappedAlignedAndClipped(t *testing.T) {
	s := newStage("", `<objectgroup><object x="8" y="4" width="40" height="24">
		<text wrap="1" halign="right" pixelsize="12" color="#ff0000">HHH HHH HHH</text></object></objectgroup>`)
	picture := s.capture(func() { s.look(width/2, height/2, 1, 0); s.Draw(s.canvas, 0) })
	var inked image.Rectangle
	for i := range width * height {
		if picture.Pix[4*i] > 64 {
			inked = inked.Union(image.Rect(0, 0, 1, 1).Add(image.Pt(i%width, i/width)))
		}
	}
	if !inked.In(image.Rect(16, 4, 48, 28)) || inked.Max.X < 45 || inked.Max.Y < 26 {
		t.Errorf("the text covers %v", inked)
	}
}

func TestAFrameDrawsWhatIsOnTheScreenAndAllocatesNothing(t *testing.T) {
	triangles := func(side int) int {
		var objects strings.Builder
		for i := range side * side / 16 {
			fmt.Fprintf(&objects, `<object gid="3" x="%d" y="%d"/>`, i%(side/4)*32, i/(side/4)*32)
		}
		s := newStage("", tileset+fmt.Sprintf(`<layer width="%d" height="%[1]d"><data>%s</data></layer>
			<imagelayer repeatx="1" repeaty="1"><image source="sheet.png"/></imagelayer>
			<objectgroup>%s<object gid="1" y="9000" width="9000" height="9000"/><object x="90" y="90"><text>Hi</text></object></objectgroup>`,
			side, strings.Repeat("3,", side*side), &objects))
		allocations := testing.AllocsPerRun(5, func() {
			s.look(100, 100, 1, 0)
			s.Draw(s.canvas, 7)
			s.canvas.Flush()
		})
		if allocations != 0 {
			t.Errorf("a frame allocates %v times", allocations)
		}
		return s.canvas.Stats().Triangles
	}
	if small, large := triangles(32), triangles(320); small != large || small < 2*8*5 || small > 2*(10*7+12) {
		t.Errorf("a small map draws %d triangles, and a large one %d", small, large)
	}
}

// Whatever part of an object is on the screen, the search must find it.
func TestEveryObjectOnTheScreenIsFound(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		object := image.Rect(0, 0, 1+random.IntN(300), 1+random.IntN(300)).Add(image.Pt(random.IntN(400)-300, random.IntN(400)-300))
		s := newStage("", tileset+fmt.Sprintf(`<objectgroup><object gid="1" x="%d" y="%d" width="%d" height="%d"/></objectgroup>`,
			object.Min.X, object.Max.Y, object.Dx(), object.Dy()))
		picture := s.capture(func() { s.look(width/2, height/2, 1, 0); s.Draw(s.canvas, 0) })
		if shown := object.Intersect(picture.Rect); bytes.Count(picture.Pix, []byte{255, 0, 0, 255, 255}) == 0 && shown.Dx() > 1 {
			t.Fatalf("%v is not drawn", object)
		}
	}
}

func TestPicturesComeWithTheMapOrFromTheGame(t *testing.T) {
	files := filesOf("", tileset+`<tileset firstgid="9" tilewidth="8" tileheight="8"><image source="unused.png"/></tileset>
		<layer width="2" height="1"><data>1,5</data></layer>`)
	bare := must(tilemap.Unpack(must(tilemap.Pack(files, "map.tmx"))))
	must(mapview.New(bare, files)).Free()
	must(mapview.New(must(tilemap.Unpack(must(tilemap.PackWithPictures(files, "map.tmx")))), nil))
	for want, pictures := range map[string]fstest.MapFS{
		"map.tmx: the picture sheet.png: file does not exist": {},
		"map.tmx: SHEET.png: the picture is cut short":        {"SHEET.png": {Data: sheet()[:40]}},
	} {
		if _, err := mapview.New(bare, pictures); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	_, err := mapview.New(must(tilemap.Read(filesOf("", strings.Repeat(
		`<imagelayer repeatx="1" repeaty="1"><image source="sheet.png"/></imagelayer>`, 2500)), "map.tmx")), nil)
	if err == nil || !strings.Contains(err.Error(), "over the limit of 134217728 pixels") {
		t.Errorf("too many images give %v", err)
	}
}

func FuzzDraw(f *testing.F) {
	f.Add(`<layer width="2" height="1"><data>3,536870914</data></layer><imagelayer repeatx="1" parallaxx="2"><image source="sheet.png"/></imagelayer>`)
	f.Add(`<objectgroup><object gid="2" width="5" rotation="9"/><object x="3"><polygon points="0,0 5,5 0,9"/></object>
		<object><polyline points="1,1"/></object><object><point/></object><object width="9" height="3"><capsule/></object>
		<object width="4" height="-4"><ellipse/></object><object width="9"><text wrap="1" underline="1">a b</text></object></objectgroup>`)
	f.Fuzz(func(t *testing.T, layers string) {
		level, err := tilemap.Read(filesOf("", tileset+layers), "map.tmx")
		if err != nil {
			return
		}
		if view, err := mapview.New(level, nil); err == nil {
			view.Outlines = true
			view.Draw(gfx.NewCanvas(headless.New(width, height)), 9)
		}
	})
}
