// Package tiles makes a Tiled map the level of a physics space. It is apart from package physics so that a game with
// no map does not link the map reader.
package tiles

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/mullion/mullion/engine/fixed"
	"github.com/mullion/mullion/engine/physics"
	"github.com/mullion/mullion/engine/tilemap"
)

// Add adds a map's walls to the level of a space, in Setup. One pixel of the map is one unit.
//
// If layers or groups are named, all that is in them is solid and nothing else is. A tile gives its collision shapes,
// or with none its whole cell. If none is named, the walls are the tiles that have collision shapes, and whatever has
// the property "solid" or "oneway". Hidden layers count, and points and texts do not.
//
// A collision shape, a tile, an object, a layer, a group or the map may have these properties. The nearest counts,
// except that a false "solid" anywhere leaves a thing out.
//
//	solid        bool
//	oneway       bool   solid only from above
//	friction     float  0.6 unless it is set
//	restitution  float
//	layer        int    its physics.Layers
//
// An error names the layer and the tile or object. The space may then hold a part of the map.
func Add(space *physics.Space, level *tilemap.Map, layers ...string) error {
	for _, name := range layers {
		if level.Layer(name) == nil {
			return fmt.Errorf("physics: the map has no layer named %q; name one that it has, in the same letter case", name)
		}
	}
	top, err := (settings{Surface: physics.Surface{Friction: defaultFriction}}).with(level.Properties)
	if err != nil {
		return fmt.Errorf("physics: the map: %w", err)
	}
	b := builder{space: space, level: level}
	of := map[*tilemap.Layer]settings{nil: top}
	for _, layer := range level.Layers {
		s := of[layer.Group]
		if slices.Contains(layers, layer.Name) {
			s.solid, s.named = true, true
		}
		s, err = s.with(layer.Properties)
		of[layer] = s
		if len(layers) > 0 && !s.named || s.off {
			continue
		}
		if err == nil {
			err = b.addLayer(layer, s)
		}
		if err != nil {
			return fmt.Errorf("physics: layer %q: %w", layer.Name, err)
		}
	}
	if !b.added {
		return errors.New(`physics: nothing in the map is solid; give tiles collision shapes, give a layer the property "solid", or name the layers`)
	}
	return nil
}

type builder struct {
	space *physics.Space
	level *tilemap.Map
	added bool
}

func (b *builder) addLayer(layer *tilemap.Layer, s settings) error {
	// Whole cells are added a run at a time, which keeps a large map quick to set up.
	var run row
	ofTile := map[*tilemap.Tile]settings{}
	for at, cell := range layer.Cells() {
		var err error
		own, known := ofTile[cell.Tile]
		if !known {
			own, err = s.with(cell.Tile.Properties)
			ofTile[cell.Tile] = own
		}
		if err == nil && !own.off {
			err = b.addCell(layer, at, own, &run)
		}
		if err != nil {
			return fmt.Errorf("tile %d of tileset %q, in cell (%d, %d): %w", cell.Tile.ID, cell.Tile.Tileset, at.X, at.Y, err)
		}
	}
	if err := b.flush(&run); err != nil {
		return err
	}
	for _, o := range layer.Objects {
		if err := b.addObject(o, s); err != nil {
			return fmt.Errorf("object %d %q: %w", o.ID, o.Name, err)
		}
	}
	return nil
}

func (b *builder) addCell(layer *tilemap.Layer, at image.Point, s settings, run *row) error {
	shapes := layer.Shapes(at)
	shapes = slices.DeleteFunc(shapes, func(shape tilemap.Shape) bool { return shape.Kind == tilemap.Point })
	if len(shapes) == 0 && !s.solid {
		return nil
	}
	if c := layer.Center(at); max(c.X.Abs(), c.Y.Abs()) >= math.MaxInt32-fixed.One || min(c.X, c.Y) == math.MinInt32 {
		return errors.New("it is more than 32,767 pixels from the map's origin; move it nearer")
	}
	if len(shapes) == 0 {
		return b.addToRow(run, cellOutline(b.level, layer, at), s.Surface)
	}
	for _, shape := range shapes {
		if err := b.addShape(shape, s, run); err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) addObject(o *tilemap.Object, s settings) error {
	s, err := s.with(o.Properties)
	if err != nil || !s.solid || s.off || o.Text != "" {
		return err
	}
	shapes := o.Shapes()
	if len(shapes) == 0 {
		shapes = append(shapes, o.Outline())
	}
	var run row
	for _, shape := range shapes {
		if err := b.addShape(shape, s, &run); err != nil {
			return err
		}
	}
	return b.flush(&run)
}

func (b *builder) addShape(shape tilemap.Shape, s settings, run *row) error {
	s, err := s.with(shape.Properties)
	if err != nil || s.off || shape.Kind == tilemap.Point {
		return err
	}
	if shape.Kind == tilemap.Polyline {
		b.added = true
		return b.space.AddChain(outline(shape), s.Surface)
	}
	return b.addToRow(run, outline(shape), s.Surface)
}

// A row is upright rectangles that stand side by side, and have not been added yet. The zero value is empty.
type row struct {
	min, max physics.Vec
	surface  physics.Surface
}

// addToRow adds a solid, or puts it off if it is a rectangle that the next may continue.
func (b *builder) addToRow(run *row, points []physics.Vec, surface physics.Surface) error {
	b.added = true
	next, ok := asRow(points, surface)
	switch {
	case !ok:
		return b.space.AddSolid(points, surface)
	case run.surface == surface && run.max.X == next.min.X && run.min.Y == next.min.Y && run.max.Y == next.max.Y:
		run.max = next.max
		return nil
	}
	err := b.flush(run)
	*run = next
	return err
}

// asRow recognises an upright rectangle that is too large to be refused.
func asRow(points []physics.Vec, surface physics.Surface) (row, bool) {
	if len(points) != 4 {
		return row{}, false
	}
	a, c := points[0], points[2]
	r := row{physics.V(min(a.X, c.X), min(a.Y, c.Y)), physics.V(max(a.X, c.X), max(a.Y, c.Y)), surface}
	one, other := physics.V(a.X, c.Y), physics.V(c.X, a.Y)
	upright := points[1] == one && points[3] == other || points[1] == other && points[3] == one
	return r, upright && r.max.X-r.min.X >= 4 && r.max.Y-r.min.Y >= 4
}

func (b *builder) flush(r *row) error {
	if *r == (row{}) {
		return nil
	}
	return b.space.AddSolid([]physics.Vec{r.min, physics.V(r.max.X, r.min.Y), r.max, physics.V(r.min.X, r.max.Y)}, r.surface)
}
