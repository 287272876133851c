package atlas_test

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/mullion/mullion/engine/atlas"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
)

func Example() {
	petal := atlas.Trace("M10 0 Q40 -30 80 0 Q40 30 10 0")
	sheet := atlas.NewSheet(1)
	flower := sheet.Add(atlas.Figure{Lead: 4, Pieces: []atlas.Piece{
		{Outline: petal.Around(6), Cuts: atlas.Rays(6, 0, 80), Colours: []atlas.RGB{0x3060ff, 0x30c0ff}},
		{Outline: atlas.Circle(0, 0, 22), Finish: atlas.Jewel, Colours: []atlas.RGB{0xffb020}},
	}})
	sheet.Bake()
	fmt.Println(len(flower.Panes), "panes")
	// Output: 13 panes
}

// capture draws on a canvas of one pixel to a unit.
func capture(draw func(*gfx.Canvas)) *image.RGBA {
	window := headless.New(gfx.Width, gfx.Height)
	canvas := gfx.NewCanvas(window)
	return window.Capture(func() {
		draw(canvas)
		canvas.Flush()
	})
}

func bake(f atlas.Figure) (*atlas.Sprite, *image.RGBA) {
	sheet := atlas.NewSheet(1)
	sprite := sheet.Add(f)
	return sprite, sheet.Bake()
}

func wheel(seed uint64) atlas.Figure {
	outline := atlas.Polygon(14, 90, 55)
	return atlas.Figure{Lead: 4, Halo: 20, Pieces: []atlas.Piece{
		{Outline: outline, Cuts: atlas.Cells(outline, 40, 25, seed), Colours: []atlas.RGB{0xff4040, 0x4040ff}},
		{Outline: atlas.Circle(0, 0, 20), Finish: atlas.Hole},
	}}
}

func TestPanesTogetherDrawTheWholeSprite(t *testing.T) {
	at := gfx.Placement{X: 200, Y: 200, Angle: 0.4, ScaleX: -1.5, ScaleY: 1.5}
	for seed := range uint64(6) {
		whole, _ := bake(wheel(seed))
		split, _ := bake(wheel(seed))
		want := capture(func(c *gfx.Canvas) { whole.Draw(c, at, gfx.White()) })
		got := capture(func(c *gfx.Canvas) {
			split.DrawPanes(c, at, func(*atlas.Pane, float32, float32) gfx.Color { return gfx.White() })
		})
		for i := range want.Pix {
			if math.Abs(float64(want.Pix[i])-float64(got.Pix[i])) > 16 {
				t.Fatalf("seed %d: pixel %d, %d is %d by panes and %d whole", seed, i%want.Stride/4, i/want.Stride, got.Pix[i], want.Pix[i])
			}
		}
	}
}

func TestLeadPartsPanesThatFollowTheRamp(t *testing.T) {
	sprite, _ := bake(atlas.Figure{Lead: 6, Pieces: []atlas.Piece{
		{
			Outline: atlas.Trace("M-60 -30 60 -30 60 30 -60 30"), Cuts: atlas.Trace("M0 -90 0 90"),
			Colours: []atlas.RGB{0xff0000, 0x0000ff}, From: atlas.Point{X: -30}, To: atlas.Point{X: 30},
		},
		{Outline: atlas.Circle(45, 0, 9), Finish: atlas.Hole},
	}})
	picture := capture(func(c *gfx.Canvas) {
		c.Rect(gfx.Rect{W: 200, H: 200}, gfx.RGB(0x00ff00))
		sprite.Draw(c, gfx.Placement{X: 100, Y: 100}, gfx.White())
	})
	for _, spot := range []struct {
		what    string
		x, y    int
		r, g, b bool
	}{
		{"left pane", 70, 100, true, false, false},
		{"right pane", 118, 100, false, false, true},
		{"cut", 100, 100, false, false, false},
		{"outline", 70, 70, false, false, false},
		{"hole", 145, 100, false, true, false},
		{"cut past the outline", 100, 140, false, true, false},
	} {
		if c := picture.RGBAAt(spot.x, spot.y); c.R > 128 != spot.r || c.G > 128 != spot.g || c.B > 128 != spot.b {
			t.Errorf("%s is %v", spot.what, c)
		}
	}
	if len(sprite.Panes) != 2 {
		t.Errorf("got %d panes, want 2", len(sprite.Panes))
	}
}

func TestSheetIsRepeatableAndOneDrawCall(t *testing.T) {
	var pictures [2]*image.RGBA
	var sprites []*atlas.Sprite
	for i := range pictures {
		sheet := atlas.NewSheet(1)
		sprites = nil
		for seed := range uint64(24) {
			sprites = append(sprites, sheet.Add(wheel(seed)))
		}
		pictures[i] = sheet.Bake()
	}
	if !bytes.Equal(pictures[0].Pix, pictures[1].Pix) {
		t.Error("two bakes of the same figures differ")
	}
	canvas := gfx.NewCanvas(headless.New(640, 360))
	frame := func() {
		canvas.Begin()
		for _, s := range sprites {
			s.Halo.Draw(canvas, gfx.Placement{}, gfx.White().Light())
			s.Panes[0].Draw(canvas, gfx.Placement{}, gfx.White())
			canvas.Circle(0, 0, 5, gfx.White())
		}
		canvas.Flush()
	}
	if allocs := testing.AllocsPerRun(3, frame); allocs != 0 || canvas.Stats().DrawCalls != 1 {
		t.Errorf("got %v allocations and %d draw calls, want 0 and 1", allocs, canvas.Stats().DrawCalls)
	}
}

func TestTrace(t *testing.T) {
	path := atlas.Trace("M0,0 L10 0 Q20 10 10 20 Z M-5 -5 -6 -7")
	lo, hi := path.Bounds()
	if len(path) != 2 || path[0][len(path[0])-1] != (atlas.Point{}) || lo != (atlas.Point{X: -6, Y: -7}) || hi.Y != 20 || hi.X < 14.8 || hi.X > 15 {
		t.Errorf("got %v", path)
	}
	for _, drawing := range []string{"L1 1", "M", "M1", "M0 0 Q1 1", "M0 0 A1 1", "X1 1"} {
		func() {
			defer func() {
				if message, _ := recover().(string); !strings.HasPrefix(message, "atlas.Trace: ") {
					t.Errorf("%q: got the panic %q", drawing, message)
				}
			}()
			atlas.Trace(drawing)
		}()
	}
}

func TestEmptyAndTinyFiguresBake(t *testing.T) {
	for _, f := range []atlas.Figure{{}, {Pieces: []atlas.Piece{{Outline: atlas.Trace("M1 1")}}}, {Lead: 9, Halo: 3, Pieces: []atlas.Piece{{Outline: atlas.Circle(0, 0, 1)}}}} {
		if sprite, _ := bake(f); len(sprite.Panes) != 0 {
			t.Errorf("%+v has %d panes", f, len(sprite.Panes))
		}
	}
}
