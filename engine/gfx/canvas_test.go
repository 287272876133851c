package gfx_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
)

func picture(width, height int, paint func(*gfx.Canvas)) *image.RGBA {
	window := headless.New(width, height)
	return window.Capture(func() {
		c := gfx.NewCanvas(window)
		paint(c)
		c.Flush()
	})
}

// ink returns the red that a picture holds, in whole pixels, and the box around it.
func ink(img *image.RGBA) (area float64, box image.Rectangle) {
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if red := img.RGBAAt(x, y).R; red > 0 {
				area, box = area+float64(red)/255, box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return area, box
}

func whiteTexture() *gfx.Texture {
	img := image.NewRGBA(image.Rect(0, 0, 8, 8))
	draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
	return gfx.NewTexture(img)
}

func TestCanvasIsLetterboxed(t *testing.T) {
	for size, want := range map[image.Point]image.Rectangle{
		{192, 108}: image.Rect(0, 0, 192, 108),
		{300, 108}: image.Rect(54, 0, 246, 108),
		{96, 100}:  image.Rect(0, 23, 96, 77),
	} {
		_, box := ink(picture(size.X, size.Y, func(c *gfx.Canvas) { c.Rect(gfx.Screen().Inset(-900, -900), gfx.White()) }))
		if box != want {
			t.Errorf("in %v the canvas covers %v, want %v", size, box, want)
		}
	}
}

func TestShapesCoverTheirTrueArea(t *testing.T) {
	white := gfx.White()
	triangle := []gfx.Point{{X: 100, Y: 100}, {X: 500, Y: 100}, {X: 100, Y: 400}}
	backwards := []gfx.Point{triangle[2], triangle[1], triangle[0]}
	box := gfx.Rect{X: 101, Y: 103, W: 400, H: 200}
	for name, shape := range map[string]struct {
		paint func(*gfx.Canvas)
		area  float64
	}{
		"circle":     {func(c *gfx.Canvas) { c.Circle(500, 500, 200, white) }, math.Pi * 200 * 200},
		"ring":       {func(c *gfx.Canvas) { c.Ring(500, 500, 200, 10, white) }, 2 * math.Pi * 200 * 10},
		"arc":        {func(c *gfx.Canvas) { c.Arc(500, 500, 200, 0, 1, 10, white) }, 200 * 10},
		"line":       {func(c *gfx.Canvas) { c.Line(100, 100, 400, 500, 12, white) }, 500 * 12},
		"hairline":   {func(c *gfx.Canvas) { c.Line(100, 100, 400, 500, 1, white) }, 500},
		"triangle":   {func(c *gfx.Canvas) { c.Polygon(triangle, white, white) }, 60000},
		"backwards":  {func(c *gfx.Canvas) { c.Polygon(backwards, white, white) }, 60000},
		"outline":    {func(c *gfx.Canvas) { c.StrokePolygon(triangle, 8, white) }, 1200 * 8},
		"round rect": {func(c *gfx.Canvas) { c.RoundRect(box, 50, white, white) }, 80000 - (4-math.Pi)*2500},
		"gradient":   {func(c *gfx.Canvas) { c.Gradient(box, white, gfx.Color{}) }, 40000},
		"faded":      {func(c *gfx.Canvas) { c.Fade(0.5); c.Scale(2, 1); c.Rect(box, white) }, 80000},
		"clipped":    {func(c *gfx.Canvas) { c.Clip(gfx.Rect{W: 100, H: 80}); c.Rect(gfx.Screen(), white) }, 8000},
	} {
		if area, _ := ink(picture(960, 540, shape.paint)); math.Abs(4*area/shape.area-1) > 0.02 {
			t.Errorf("%s covers %.0f square units, want %.0f", name, 4*area, shape.area)
		}
	}
}

func TestLightAddsAndPaintCovers(t *testing.T) {
	img := picture(192, 108, func(c *gfx.Canvas) {
		c.Rect(gfx.Screen(), gfx.RGB(0x004000))
		c.Rect(gfx.Rect{W: 100, H: 100}, gfx.RGB(0x804000).Light())
		c.Rect(gfx.Rect{X: 100, W: 100, H: 100}, gfx.RGB(0x800000).Fade(0.5))
	})
	if light, paint := img.RGBAAt(5, 5), img.RGBAAt(15, 5); light != (color.RGBA{0x80, 0x80, 0, 0xff}) || paint != (color.RGBA{0x40, 0x20, 0, 0xff}) {
		t.Errorf("light gave %v and paint %v", light, paint)
	}
}

func TestSpriteTurnsAboutItsPivot(t *testing.T) {
	sprite := gfx.Sprite{Texture: whiteTexture(), Source: gfx.Rect{W: 8, H: 8}, Bounds: gfx.Rect{Y: -10, W: 100, H: 20}}
	_, box := ink(picture(960, 540, func(c *gfx.Canvas) {
		c.Translate(100, 0)
		c.Sprite(&sprite, gfx.Placement{X: 100, Y: 200, Angle: math.Pi / 2, ScaleX: 2}, gfx.White())
	}))
	if want := image.Rect(95, 100, 105, 200); box != want {
		t.Errorf("the sprite covers %v, want %v", box, want)
	}
}

func TestTextIsRasterisedAtTheWindowsSize(t *testing.T) {
	for _, height := range []int{540, 720, 1080} {
		img := picture(height*16/9, height, func(c *gfx.Canvas) {
			c.Text("H", 300.3, 200.3, gfx.TextStyle{Size: 120, Color: gfx.White(), Align: gfx.Center})
		})
		_, box := ink(img)
		middle := box.Min.Add(box.Max).Mul(1080).Div(2 * height)
		if !middle.In(image.Rect(296, 196, 305, 205)) {
			t.Errorf("at %dp the letter is centred on %v", height, middle)
		}
		blurred := 0
		for x := box.Min.X; x < box.Max.X; x++ {
			if red := img.RGBAAt(x, box.Min.Y+box.Dy()/4).R; red > 0 && red < 255 {
				blurred++
			}
		}
		if blurred > 4 {
			t.Errorf("at %dp the four edges of H take %d pixels", height, blurred)
		}
	}
}

func TestTextSurvivesAFullGlyphSheet(t *testing.T) {
	style := gfx.TextStyle{Size: 60, Color: gfx.White()}
	want := picture(1920, 1080, func(c *gfx.Canvas) { c.Text("before", 50, 50, style); c.Text("after", 50, 150, style) })
	got := picture(1920, 1080, func(c *gfx.Canvas) {
		c.Text("before", 50, 50, style)
		for size := float32(290); size < 300; size++ {
			c.Text("ABCDEFGHMNOPQRW@", 0, -500, gfx.TextStyle{Size: size})
		}
		c.Text("after", 50, 150, style)
	})
	if !slices.Equal(got.Pix, want.Pix) {
		t.Error("text changed when the sheet was replaced")
	}
}

func TestTextWrapsAndIsCutToItsWidth(t *testing.T) {
	c := gfx.NewCanvas(headless.New(1920, 1080))
	font, err := c.AddFont(gomono.TTF)
	if err != nil {
		t.Fatal(err)
	}
	style := gfx.TextStyle{Font: font, Size: 20}
	width := c.TextWidth("12345678", style)
	var lines []string
	for rest := "déjà vu, one\ntwo unbreakables"; rest != ""; {
		var line string
		line, rest = c.WrapText(rest, width, style)
		lines = append(lines, line)
	}
	if got, want := strings.Join(lines, "|"), "déjà vu,|one|two|unbreaka|bles"; got != want {
		t.Errorf("wrapped as %q, want %q", got, want)
	}
	style.MaxWidth = width
	if c.Text("far too long a line", 0, 0, style) > width {
		t.Error("a long line was not cut")
	}
	if c.TextWidth("a\x1b\r\x00b", style) != c.TextWidth("ab", style) {
		t.Error("control characters take room")
	}
	if _, err := c.AddFont([]byte("not a font")); err == nil {
		t.Error("garbage was taken for a font")
	}
}

func busyFrame(c *gfx.Canvas, sprite *gfx.Sprite, score int) {
	c.Begin()
	for i := range 2000 {
		c.Sprite(sprite, gfx.Placement{X: float32(i), Y: 500, Angle: float32(i % 2)}, gfx.White())
		if i%100 == 0 {
			c.Line(0, 0, float32(i), 100, 3, gfx.White())
			c.Circle(float32(i), 100, 20, gfx.White())
		}
	}
	var digits [20]byte
	c.Text(string(strconv.AppendInt(digits[:0], int64(score), 10)), 20, 20, gfx.TextStyle{Size: 30})
	c.Flush()
}

func TestSteadyFrameIsBatchedAndAllocatesNothing(t *testing.T) {
	c, sprite := gfx.NewCanvas(headless.New(1280, 720)), &gfx.Sprite{Texture: whiteTexture()}
	sprite.Texture.MarkWhite(1, 1)
	score := 1234567890
	allocs := testing.AllocsPerRun(20, func() { busyFrame(c, sprite, score); score++ })
	if calls := c.Stats().DrawCalls; allocs != 0 || calls != 2 {
		t.Errorf("%v allocations and %d draw calls, want 0 and 2", allocs, calls)
	}
}

func BenchmarkFrameOf2000Sprites(b *testing.B) {
	c, sprite := gfx.NewCanvas(headless.New(1280, 720)), &gfx.Sprite{Texture: whiteTexture()}
	for b.Loop() {
		busyFrame(c, sprite, 1)
	}
}

func ExampleChoose() {
	_, err := gfx.Choose([]gfx.Backend{{Name: "ebiten"}, {Name: "sdl2"}}, "vulkan")
	fmt.Println(err)
	// Output: unknown back end "vulkan": this program has ebiten, sdl2
}

func ExampleCanvas() {
	c := gfx.NewCanvas(headless.New(1280, 720))
	c.Gradient(gfx.Screen(), gfx.RGB(0x101030), gfx.RGB(0x302050))
	c.Circle(960, 540, 200, gfx.RGB(0xffc65c))
	c.Text("Dawn", 960, 860, gfx.TextStyle{Font: gfx.Bold, Size: 72, Color: gfx.White(), Align: gfx.Center})
	c.Flush()
	fmt.Println(c.Stats().DrawCalls, "draw call")
	// Output: 1 draw call
}
