package tilemap_test

import (
	"fmt"
	"hash/crc32"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/tilemap"
)

func points(s tilemap.Shape) string { return fmt.Sprint(s.Points) }

func TestCollisionShapesFollowFlipsAndKeepTheirWinding(t *testing.T) {
	walls := must(tilemap.Read(cave(`offsetx="100" offsety="10"`, `offsety="-6"`), "maps/cave.tmx")).Layer("walls")
	for at, want := range map[image.Point]string{
		{2, 0}: "[{32 16} {48 8} {48 16}]",
		{3, 0}: "[{48 16} {48 8} {64 16}]",  // mirrored
		{0, 1}: "[{16 16} {16 24} {0 16}]",  // upside down
		{1, 1}: "[{32 32} {24 32} {32 16}]", // x and y swapped
		{2, 1}: "[{32 16} {40 32} {32 32}]", // a quarter turn clockwise
	} {
		shapes := walls.Shapes(at)
		equal(t, "the kind", shapes[0].Kind, tilemap.Polygon)
		equal(t, "the class", shapes[0].Class, "solid")
		equal(t, fmt.Sprint("the shape at ", at), points(shapes[0]), want)
	}
	equal(t, "the shapes of a plain tile", len(walls.Shapes(image.Pt(0, 0))), 0)
}

func TestObjectsTurnScaleAndLieOnTheGrid(t *testing.T) {
	m := must(tilemap.Read(cave(), "maps/cave.tmx"))
	equal(t, "a turned rectangle", points(m.Object("gate").Outline()), "[{10 20} {10 50} {6 50} {6 20}]")
	equal(t, "a polyline", points(m.Object("path").Outline()), "[{1 2} {6 2} {6 9.25}]")
	for degrees := -400; degrees < 400; degrees += 37 {
		ramp := must(tilemap.Read(cave(`rotation="33"`, fmt.Sprintf(`rotation="%d"`, degrees)), "maps/cave.tmx")).Object("ramp")
		sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
		equal(t, "the top of a doubled, mirrored slope", ramp.Shapes()[0].Points[1], fixed.Vec{X: fixed.FromFloat(16 * sin), Y: fixed.FromFloat(32 - 16*cos)})
	}
	m = must(readText(`<map orientation="isometric" width="3" height="3" tilewidth="64" tileheight="32">
		<tileset firstgid="1" tilewidth="64" tileheight="48"><grid orientation="isometric" width="64" height="32"/>
		<tile id="0"><objectgroup><object width="32" height="32"/></objectgroup></tile></tileset>
		<layer width="2" height="1"><data>0,1</data></layer><objectgroup><object name="floor" x="32" width="32" height="32"/></objectgroup></map>`))
	const diamond = "[{128 16} {160 32} {128 48} {96 32}]"
	equal(t, "a rectangle over a cell", points(m.Object("floor").Outline()), diamond)
	equal(t, "a tall tile's floor", points(m.Layers[0].Shapes(image.Pt(1, 0))[0]), diamond)
	equal(t, "the cell's centre", m.Layers[0].Center(image.Pt(1, 0)), fixed.V(128, 32))
}

func grids() []string {
	grids := []string{`"orthogonal"`, `"isometric"`}
	for _, kind := range []string{`"staggered"`, `"hexagonal" hexsidelength="10"`} {
		for _, stagger := range []string{`"x" staggerindex="odd"`, `"x" staggerindex="even"`, `"y" staggerindex="odd"`, `"y" staggerindex="even"`} {
			grids = append(grids, kind+" staggeraxis="+stagger)
		}
	}
	return grids
}

func TestAPointLiesInsideTheCellThatIsFoundForIt(t *testing.T) {
	for _, grid := range grids() {
		l := must(readText(`<map orientation=` + grid + ` height="5" tilewidth="30" tileheight="22"><layer offsetx="3.5"/></map>`)).Layers[0]
		random := fixed.NewRand(1)
		for range 3000 {
			p := fixed.Vec{X: random.Between(-200*fixed.One, 200*fixed.One), Y: random.Between(-200*fixed.One, 200*fixed.One)}
			cell := l.CellAt(p)
			x, y := p.Sub(l.Center(cell)).Float()
			x, y = max(x, -x)/15, max(y, -y)/11
			var slope float32
			switch {
			case strings.Contains(grid, `"10" staggeraxis="x"`):
				slope = x + y*(1-10.0/30)
			case strings.Contains(grid, `"10" staggeraxis="y"`):
				slope = y + x*(1-10.0/22)
			case grid != `"orthogonal"`:
				slope = x + y
			}
			if max(x, y, slope) > 1.00001 {
				t.Fatalf("%s: %v is not in cell %v", grid, p, cell)
			}
		}
	}
}

// The checks of the whole project run this on other processors too.
func TestGeometryIsTheSameOnEveryProcessor(t *testing.T) {
	var all strings.Builder
	for i, grid := range grids() {
		for turn := range 20 {
			files := cave(`"orthogonal"`, grid, `tilewidth="16" tileheight="16" infinite`, `tilewidth="30" tileheight="22" infinite`,
				`width="32" height="32" rotation="33"`, fmt.Sprintf(`width="7001.3" height="%d.7" rotation="%d.%d"`, 900*turn, 19*turn, i))
			all.WriteString(describe(must(tilemap.Read(files, "maps/cave.tmx"))))
		}
	}
	equal(t, "the checksum", crc32.ChecksumIEEE([]byte(all.String())), 3570542169)
}
