package tiles_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mullion/mullion/ecs"
	"github.com/mullion/mullion/engine/physics"
	"github.com/mullion/mullion/engine/physics/tiles"
	"github.com/mullion/mullion/engine/tilemap"
)

// The tiles are, from 1: a picture with no shape, a block, a low wedge that rises to the right, a one-way ledge, a
// disc, a line along the top, and one that is never solid.
const tileset = `
<tileset firstgid="1" name="rock" tilewidth="16" tileheight="16" tilecount="8" columns="8">
 <image source="rock.png" width="128" height="16"/>
 <tile id="1"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="2"><objectgroup><object x="0" y="0"><polygon points="0,16 16,8 16,16"/></object></objectgroup></tile>
 <tile id="3"><properties><property name="One Way" type="bool" value="true"/></properties></tile>
 <tile id="4"><objectgroup><object x="2" y="2" width="12" height="12"><ellipse/></object></objectgroup></tile>
 <tile id="5"><objectgroup><object x="0" y="0"><polyline points="0,0 16,0"/></object></objectgroup></tile>
 <tile id="6"><properties><property name="solid" type="bool" value="false"/></properties></tile>
</tileset>`

const (
	flippedAcross, flippedDown, flippedDiagonally uint32 = 1 << 31, 1 << 30, 1 << 29

	orthogonal = `orientation="orthogonal"`
)

// layer returns a layer that is 8 cells wide and 2 high.
func layer(name, properties string, cells ...uint32) string {
	cells = append(cells, make([]uint32, 16-len(cells))...)
	csv := strings.ReplaceAll(strings.Trim(fmt.Sprint(cells), "[]"), " ", ",")
	return fmt.Sprintf(`<layer name=%q width="8" height="2">%s<data encoding="csv">%s</data></layer>`, name, properties, csv)
}

func property(name, value string) string {
	return fmt.Sprintf(`<properties><property name=%q value=%q/></properties>`, name, value)
}

type stage struct {
	*physics.Space
	world *ecs.World
	level *tilemap.Map
	err   error
}

func load(t *testing.T, orientation, layers string, names ...string) stage {
	t.Helper()
	text := fmt.Sprintf(`<map %s width="8" height="2" tilewidth="16" tileheight="16">%s%s</map>`, orientation, tileset, layers)
	level, err := tilemap.Read(fstest.MapFS{"map.tmx": {Data: []byte(text)}}, "map.tmx")
	if err != nil {
		t.Fatal(err)
	}
	w := ecs.NewWorld()
	space := physics.NewSpace(w, physics.Config{Gravity: physics.V(0, 900), Meter: 16})
	return stage{space, w, level, tiles.Add(space, level, names...)}
}

func (s stage) layerAt(at physics.Vec) (layers physics.Layers) {
	for _, hit := range s.Overlap(physics.Circle(0.01), at, 0, nil) {
		layers |= hit.Layer
	}
	return layers
}

// row tells which cells of the first row are solid at their middles.
func (s stage) row() (cells string) {
	for x := range 8 {
		cells += string(".#"[min(s.layerAt(physics.V(float32(16*x+8), 8)), 1)])
	}
	return cells
}

func TestATilesShapeIsFlippedWithIt(t *testing.T) {
	for flips := range uint32(8) {
		flags := flips << 29
		s := load(t, orthogonal, layer("walls", "", 0, 3|flags))
		for i := range 256 {
			x, y := float32(i%16)+0.5, float32(i/16)+0.5
			got := s.layerAt(physics.V(16+x, y)) != 0
			// Tiled swaps the axes first, so that is undone last.
			if flags&flippedAcross != 0 {
				x = 16 - x
			}
			if flags&flippedDown != 0 {
				y = 16 - y
			}
			if flags&flippedDiagonally != 0 {
				x, y = y, x
			}
			if want := y > 16-x/2; got != want {
				t.Fatalf("with the flips %03b, the tile's point (%v, %v) is solid: %v; %v", flips, x, y, got, s.err)
			}
		}
	}
}

func TestWhatIsSolid(t *testing.T) {
	cells := []uint32{1, 2, 0, 5, 7}
	back := layer("back", "", 0, 0, 0, 0, 0, 0, 2)
	for name, c := range map[string]struct {
		layers string
		names  []string
		want   string
	}{
		"tiles with shapes":     {layer("walls", "", cells...) + back, nil, ".#.#..#."},
		"a named layer":         {layer("walls", "", cells...) + back, []string{"walls"}, "##.#...."},
		"a named group":         {`<group name="all">` + layer("walls", "", cells...) + `</group>` + back, []string{"all"}, "##.#...."},
		"a solid layer":         {layer("walls", property("Solid", "true"), cells...) + back, nil, "##.#..#."},
		"a layer that is not":   {layer("walls", property("solid", "false"), cells...) + back, nil, "......#."},
		"a layer moved by half": {strings.Replace(back, "<layer", `<layer offsetx="-12"`, 1), nil, ".....#.."},
		"objects": {`<objectgroup name="things">
			<object id="1" x="0" y="0" width="32" height="16"/>
			<object id="2" x="48" y="0" width="16" height="32" rotation="90">` + property("solid", "true") + `</object>
			<object id="3" x="64" y="16" width="32" height="32" gid="2">` + property("solid", "true") + `</object>
			<object id="4" x="120" y="8">` + property("solid", "true") + `<point/></object>
		</objectgroup>`, nil, ".##.##.."},
	} {
		if s := load(t, orthogonal, c.layers, c.names...); s.row() != c.want || s.err != nil {
			t.Errorf("%s: the row is %s, want %s; %v", name, s.row(), c.want, s.err)
		}
	}
}

func TestDiscsLinesLedgesAndLayers(t *testing.T) {
	s := load(t, orthogonal, layer("walls", property("layer", "4"), 5, 6, 4))
	for angle := range 12 {
		way := physics.V(7.5, 0).Rotate(float32(angle))
		if hit, _ := s.Ray(physics.V(8, 8).Add(way), physics.V(8, 8), 0); hit.Distance < 1.49 || hit.Distance > 1.56 || hit.Layer != 4 {
			t.Errorf("from %v the disc is met as %+v; %v", way, hit, s.err)
		}
	}
	for x, fromBelow := range map[float32]bool{24: true, 40: false} {
		down, _ := s.Ray(physics.V(x, -20), physics.V(x, 30), 0)
		if _, up := s.Ray(physics.V(x, 30), physics.V(x, -20), 0); down.Distance != 20 || up != fromBelow {
			t.Errorf("at %v a ray down finds %+v, and one up finds something: %v", x, down, up)
		}
	}
}

func TestCellsOfEveryOrientationFitTogether(t *testing.T) {
	for _, orientation := range []string{
		orthogonal, `orientation="isometric"`,
		`orientation="staggered" staggeraxis="x" staggerindex="odd"`, `orientation="staggered" staggeraxis="y" staggerindex="even"`,
		`orientation="hexagonal" hexsidelength="8" staggeraxis="x" staggerindex="even"`,
		`orientation="hexagonal" hexsidelength="8" staggeraxis="y" staggerindex="odd"`,
	} {
		s, solid := load(t, orientation, layer("walls", "", 1, 1, 0, 1, 0, 0, 0, 0, 0, 1, 1), "walls"), 0
		walls := s.level.Layer("walls")
		for i := range 60 * 40 {
			at := physics.V(float32(i%60)*2-9.7, float32(i/60)*2-9.43)
			got, want := s.layerAt(at) != 0, walls.At(walls.CellAt(at.Fixed())).Tile != nil
			if got != want {
				t.Fatalf("%s: %v is solid: %v; %v", orientation, at, got, s.err)
			}
			if got {
				solid++
			}
		}
		if solid < 100 {
			t.Errorf("%s: only %d points are solid", orientation, solid)
		}
	}
}

func TestACharacterRunsOverFlippedSlopesOnTwoLayers(t *testing.T) {
	type walker struct {
		physics.Body
		physics.Collider
		physics.Character
	}
	floor := layer("floor", "", 0, 0, 0, 0, 0, 0, 0, 0, 2, 2|flippedDown, 2, 2|flippedDiagonally, 2, 4, 4, 2)
	s := load(t, orthogonal, floor+layer("hills", "", 0, 3, 3|flippedAcross, 3, 3|flippedAcross))
	for _, shape := range []physics.Shape{physics.Box(8, 12), physics.Capsule(8, 12)} {
		e := ecs.NewSpawner[walker](s.world).Spawn(walker{Body: physics.Body{Position: physics.V(4, 10)}, Collider: physics.Collider{Shape: shape}})
		body, state, top := ecs.NewAccessor[physics.Body](s.world), ecs.NewAccessor[physics.Character](s.world), float32(10)
		for tick := range 120 {
			body.Get(e).Velocity.X = 60
			s.Update(s.world)
			top = min(top, body.Get(e).Position.Y)
			if c := state.Get(e); !c.OnGround || c.OnWall {
				t.Fatalf("in tick %d it is at %v with %+v; %v", tick, body.Get(e).Position, *c, s.err)
			}
		}
		if at := body.Get(e).Position; at.Sub(physics.V(124, 10)).Len() > 0.05 || top > 2.05 {
			t.Errorf("it rose to %v and ended at %v", top, at)
		}
	}
}

func TestAFaultNamesItsPlaceAndRemedy(t *testing.T) {
	object := func(inside string) string { return `<objectgroup name="walls">` + inside + `</objectgroup>` }
	for want, s := range map[string]stage{
		`no layer named "Walls"`:      load(t, orthogonal, layer("walls", "", 2), "Walls"),
		`nothing in the map is solid`: load(t, orthogonal, layer("walls", "", 1)),
		`layer "walls": the property "friction" is "ice"; make it a number from 0`: load(t, orthogonal, layer("walls", property("friction", "ice"), 2)),
		`the property "oneway" is "yes"; make it true or false`:                    load(t, orthogonal, layer("walls", property("oneway", "yes"), 2)),
		`layer "walls": object 7 "knot": the outline crosses itself near (8, 8)`: load(t, orthogonal,
			object(`<object id="7" name="knot" x="0" y="0"><polygon points="0,0 16,16 16,0 0,16"/></object>`), "walls"),
		`object 8 "": the outline encloses no area`: load(t, orthogonal, object(`<object id="8" x="0" y="0" width="16" height="0"/>`), "walls"),
	} {
		if s.err == nil || !strings.Contains(s.err.Error(), want) {
			t.Errorf("the error is %v, want %s in it", s.err, want)
		}
	}
}
