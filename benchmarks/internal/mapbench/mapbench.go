// Package mapbench measures a frame of a large Tiled map beside one of a small map, with as much on the screen.
package mapbench

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing/fstest"

	"github.com/mullion/mullion/benchmarks/internal/measure"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/headless"
	"github.com/mullion/mullion/engine/tilemap"
	"github.com/mullion/mullion/engine/tilemap/mapview"
)

const (
	smallSide, largeSide = 100, 1000
	cellPixels           = 16
	// zoom puts 60 by 34 cells on the screen.
	zoom = 2
	// panFrames is how long the camera takes to cross its stretch, at a pixel a frame.
	panFrames = 256
)

// Cases returns the rows of the suite.
func Cases() []measure.Case {
	row := func(name, grid string, layers func(side int) string) measure.Case {
		return measure.Case{
			Name: name, Against: "100 by 100", N: largeSide * largeSide, Unit: measure.Unit{Name: "µs", Nanoseconds: 1e3},
			Ours:     func(int) measure.Work { return frame(grid, largeSide, layers) },
			Baseline: func(int) measure.Work { return frame(grid, smallSide, layers) },
		}
	}
	return []measure.Case{
		row("map_frame", `orientation="orthogonal"`, fullLayer),
		row("map_frame_isometric", `orientation="isometric"`, fullLayer),
		row("map_frame_sparse", `orientation="orthogonal" infinite="1"`, sparseLayer),
		row("map_frame_objects", `orientation="orthogonal"`, objectLayer),
	}
}

func cells(count int) string {
	var csv strings.Builder
	for i := range count {
		fmt.Fprint(&csv, 1+i%61, ",")
	}
	return csv.String()
}

func fullLayer(side int) string {
	return fmt.Sprintf(`<layer width="%d" height="%[1]d"><data>%s</data></layer>`, side, cells(side*side))
}

// sparseLayer has 100 by 100 cells in its middle, and the rest in chunks that lie 10,000 cells apart.
func sparseLayer(side int) string {
	const chunk = `<chunk x="%d" y="%d" width="%d" height="%[3]d">%s</chunk>`
	var chunks strings.Builder
	fmt.Fprintf(&chunks, chunk, (side-smallSide)/2, (side-smallSide)/2, smallSide, cells(smallSide*smallSide))
	for i := range (side*side - smallSide*smallSide) / 256 {
		fmt.Fprintf(&chunks, chunk, (i%64-32)*10000+5000, (i/64-30)*10000+side/2, 16, cells(256))
	}
	return "<layer><data>" + chunks.String() + "</data></layer>"
}

// objectLayer has a tile object in every fourth cell.
func objectLayer(side int) string {
	var objects strings.Builder
	for i := range side * side / 4 {
		fmt.Fprintf(&objects, `<object gid="%d" x="%d" y="%d"/>`, 1+i%61, i%(side/2)*2*cellPixels, i/(side/2)*2*cellPixels)
	}
	return "<objectgroup>" + objects.String() + "</objectgroup>"
}

func load(grid string, side int, layers string) (*tilemap.Map, *mapview.View, error) {
	var sheet bytes.Buffer
	if err := png.Encode(&sheet, image.NewRGBA(image.Rect(0, 0, 8*cellPixels, 8*cellPixels))); err != nil {
		return nil, nil, err
	}
	text := fmt.Sprintf(`<map %s width="%d" height="%[2]d" tilewidth="%d" tileheight="%[3]d">
		<tileset firstgid="1" tilewidth="%[3]d" tileheight="%[3]d"><image source="sheet.png"/></tileset>%s</map>`, grid, side, cellPixels, layers)
	level, err := tilemap.Read(fstest.MapFS{"map.tmx": {Data: []byte(text)}, "sheet.png": {Data: sheet.Bytes()}}, "map.tmx")
	if err != nil {
		return nil, nil, err
	}
	view, err := mapview.New(level, nil)
	return level, view, err
}

func frame(grid string, side int, layers func(side int) string) measure.Work {
	level, view, err := load(grid, side, layers(side))
	if err != nil {
		return measure.Work{Run: func() {}, Check: func(int) error { return err }}
	}
	c := gfx.NewCanvas(headless.New(gfx.Width, gfx.Height))
	x, y := level.Layers[0].Center(image.Pt(side/2, side/2)).Float()
	var tick uint32
	return measure.Work{
		Run: func() {
			tick++
			c.Begin()
			c.Translate(gfx.Width/2, gfx.Height/2)
			c.Scale(zoom, zoom)
			c.Translate(float32(tick%panFrames)-panFrames/2-x, -y)
			view.Draw(c, tick)
			c.Flush()
		},
		Check: func(int) error {
			if drawn := c.Stats().Triangles; drawn < 1000 {
				return fmt.Errorf("a frame drew only %d triangles", drawn)
			}
			return nil
		},
	}
}
