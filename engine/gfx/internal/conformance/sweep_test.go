package conformance

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"testing"
	"testing/fstest"

	"github.com/mullion/mullion/engine/asset"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
)

// The sweep is a grid of small views, each of tiles at its own zoom, position and filter. The tiles are a half clear
// green, so a crack is darker and an overlap brighter, and their neighbours in the sheet are red. Under it a row of
// two-coloured tiles shows that the filters differ.
const (
	sweepColumns, sweepRows, sweepCell = 32, 16, 20
	sweepTile                          = 7
)

type sweep struct {
	canvas *gfx.Canvas
	sheets [2]*asset.Sheet // by filter
}

func newSweep(w gfx.Window) *sweep {
	sheet := image.NewRGBA(image.Rect(0, 0, 3*sweepTile, 3*sweepTile))
	for i := range len(sheet.Pix) / 4 {
		x, y, texel := i%(3*sweepTile), i/(3*sweepTile), color.RGBA{R: 255, A: 255}
		if x/sweepTile == 1 && y/sweepTile == 1 {
			texel = color.RGBA{G: 128, A: 128}
		} else if x == 3 && y == 3 {
			texel = color.RGBA{B: 255, A: 255}
		}
		sheet.SetRGBA(x, y, texel)
	}
	var file bytes.Buffer
	_ = png.Encode(&file, sheet) // a buffer takes all
	s := &sweep{canvas: gfx.NewCanvas(w)}
	for filter := range s.sheets {
		art := asset.NewLibrary(fstest.MapFS{"tiles.png": {Data: file.Bytes()}}, gfx.Filter(filter))
		s.sheets[filter] = art.Grid("tiles.png", asset.Grid{Width: sweepTile, Height: sweepTile}, asset.TopLeft)
	}
	return s
}

func (s *sweep) draw() {
	c := s.canvas
	c.Begin()
	c.Fit(gfx.Resolution{Width: startWidth, Height: startHeight})
	for i := range sweepColumns * sweepRows {
		cell := gfx.Rect{X: float32(i % sweepColumns * sweepCell), Y: float32(i / sweepColumns * sweepCell), W: sweepCell, H: sweepCell}
		zoom := [...]float32{0.31, 0.5, 0.77, 1, 1.0 / 0.9, 1.5, 2, 2.37, 3, 13.1}[i/2%10]
		step := i / 20
		far := float32(step%3) * 300 * sweepTile
		c.Save()
		c.Clip(cell)
		c.Translate(cell.Center())
		c.Scale(zoom, zoom)
		if step == 24 {
			c.Rotate(0.4)
		}
		c.Translate(-far+float32(step)/16/zoom, -far-float32(step)*0.173/zoom)
		reach := int(sweepCell/zoom/sweepTile) + 1
		for n := range 4 * reach * reach {
			at := gfx.Placement{X: far + float32((n%(2*reach)-reach)*sweepTile), Y: far + float32((n/(2*reach)-reach)*sweepTile)}
			s.sheets[i%2].Frame(4).Draw(c, at, gfx.White())
		}
		c.Restore()
	}
	for filter, sheet := range s.sheets {
		sheet.Frame(0).Draw(c, gfx.Placement{X: float32(40 * filter), Y: sweepRows * sweepCell, ScaleX: 4, ScaleY: 4}, gfx.White())
	}
	c.Flush()
}

// sweepFlaw describes the first thing wrong with a picture of the sweep, or returns "".
func sweepFlaw(picture image.Image) string {
	at := func(x, y int) color.RGBA { return color.RGBAModel.Convert(picture.At(x, y)).(color.RGBA) }
	for y := range sweepRows * sweepCell {
		for x := range sweepColumns * sweepCell {
			if p := at(x, y); p.R > 0 || p.G < 126 || p.G > 130 {
				return fmt.Sprintf("view %d has %v at %d, %d", y/sweepCell*sweepColumns+x/sweepCell, p, x, y)
			}
		}
	}
	const corner = sweepRows*sweepCell + 12
	if linear, nearest := at(12, corner), at(52, corner); linear.R == 0 || linear.B == 0 || nearest != (color.RGBA{B: 255, A: 255}) {
		return fmt.Sprintf("the corner of a blue texel is %v when linear, and %v when nearest", linear, nearest)
	}
	return ""
}

func showSweep(backend gfx.Backend) error {
	var s *sweep
	return backend.Run(gfx.WindowConfig{Title: "Sweep", Width: startWidth, Height: startHeight}, func(w gfx.Window) bool {
		if s == nil {
			s = newSweep(w)
			defer fmt.Println("ready")
		}
		s.draw()
		return true
	})
}

func TestTilesHaveNoSeamsAtAnyZoomOrPosition(t *testing.T) {
	window := headless.New(startWidth, startHeight)
	if flaw := sweepFlaw(window.Capture(newSweep(window).draw)); flaw != "" {
		t.Fatalf("in software, %s", flaw)
	}
	for _, backend := range backends() {
		t.Run(backend.Name, func(t *testing.T) {
			s := openProgram(t, backend, "sweep")
			var picture image.Image
			s.Wait("the sweep", func() bool {
				picture = s.Screenshot()
				red, _, _, _ := picture.At(41, sweepRows*sweepCell+1).RGBA()
				return red > 0
			})
			if flaw := sweepFlaw(picture); flaw != "" {
				t.Error(flaw)
			}
		})
	}
}
