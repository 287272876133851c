package asset

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/internal/filewatch"
)

// Sheet is the frames of one picture, with any tags and slices. Its methods are quick enough to call while drawing.
type Sheet struct {
	library *Library
	key     sheetKey
	watch   *filewatch.Watch
	// layout is the last that could be read, or nil. err is from the last attempt.
	layout *layout
	err    error
	// missing has the complaint about each thing that has been asked for and is not in the layout.
	missing map[string]bool

	// What has been handed out is changed in place when the sheet is packed again.
	frames     map[int]*gfx.Sprite
	animations map[string]*Animation
	slices     map[string]*gfx.Sprite
	panels     map[string]*NineSlice

	packed []gfx.Sprite // for each frame of the layout
	check  gfx.Sprite
}

// sheetKey says which file a sheet comes from, and how it is read.
type sheetKey struct {
	name            string
	pivot           Pivot
	aseprite, panel bool
	grid            Grid
	borders         [4]int
}

func newSheet(l *Library, key sheetKey) *Sheet {
	return &Sheet{
		library: l, key: key, missing: map[string]bool{}, frames: map[int]*gfx.Sprite{},
		animations: map[string]*Animation{}, slices: map[string]*gfx.Sprite{}, panels: map[string]*NineSlice{},
	}
}

// Len returns the number of frames.
func (s *Sheet) Len() int { return len(s.packed) }

// Frame returns a frame, counted from 0 in the file's order. A trimmed frame is drawn where it was before trimming.
func (s *Sheet) Frame(index int) *gfx.Sprite { return handOut(s.frames, index, s.bindFrame) }

// handOut returns the one value for a key, which bind fills in when it is first asked for.
func handOut[K comparable, V any](given map[K]*V, key K, bind func(K, *V)) *V {
	value := given[key]
	if value == nil {
		value = new(V)
		given[key] = value
		bind(key, value)
	}
	return value
}

func rebind[K cmp.Ordered, V any](given map[K]*V, bind func(K, *V)) {
	for _, key := range slices.Sorted(maps.Keys(given)) {
		bind(key, given[key])
	}
}

func (s *Sheet) bindFrame(index int, sprite *gfx.Sprite) {
	switch {
	case index >= 0 && index < s.Len():
		*sprite = s.packed[index]
	case sprite.Texture != nil && index >= 0 && s.Len() > 0: // a save has taken it away, perhaps from an animation
		*sprite = s.packed[s.Len()-1]
	default:
		*sprite = s.lack("there is no frame %d: the last is %d", index, s.Len()-1)
	}
}

// lack notes that something is missing, and returns what to draw in its place.
func (s *Sheet) lack(format string, values ...any) gfx.Sprite {
	if s.layout != nil {
		s.missing[fmt.Sprintf(format, values...)] = true
	}
	if s.check.Texture == nil {
		check := s.library.check
		s.check = s.library.packer.add(check, check.Rect)
		s.check.Bounds = around(s.key.pivot.of(check.Rect.Size()), check.Rect)
	}
	return s.check
}

func (s *Sheet) problems() error {
	errs := []error{s.err}
	for _, complaint := range slices.Sorted(maps.Keys(s.missing)) {
		errs = append(errs, fmt.Errorf("%s: %s", s.key.name, complaint))
	}
	return errors.Join(errs...)
}

// read keeps the old layout if the files cannot be used.
func (s *Sheet) read() {
	s.watch = filewatch.New(s.library.stat, s.key.name)
	var next *layout
	next, s.err = s.readLayout()
	if s.err == nil {
		s.layout = next
	}
}

func (s *Sheet) readLayout() (*layout, error) {
	if s.key.aseprite {
		return readAseprite(s.library.files, s.key.name, s.key.pivot, s.watch.Add)
	}
	picture, err := Decode(s.library.files, s.key.name)
	if err != nil {
		return nil, err
	}
	var l *layout
	if s.key.panel {
		l, err = panelLayout(picture, s.key.borders)
	} else {
		l, err = gridLayout(picture, s.key.grid, s.key.pivot)
	}
	if err == nil {
		err = l.check()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.key.name, err)
	}
	return l, nil
}

// pack puts the layout on the library's textures, and points all that has been handed out at it.
func (s *Sheet) pack() {
	clear(s.missing)
	s.packed, s.check = s.packed[:0], gfx.Sprite{}
	if s.layout != nil && !s.key.panel {
		cut := map[image.Rectangle]gfx.Sprite{} // Aseprite merges frames that are alike
		for _, f := range s.layout.frames {
			sprite, done := cut[f.area]
			if !done {
				sprite = s.library.packer.add(s.layout.picture, f.area)
				cut[f.area] = sprite
			}
			sprite.Bounds = around(f.pivot, image.Rectangle{Max: f.area.Size()}.Add(f.offset))
			s.packed = append(s.packed, sprite)
		}
	}
	rebind(s.frames, s.bindFrame)
	rebind(s.animations, s.bindAnimation)
	rebind(s.slices, s.bindSlice)
	rebind(s.panels, s.bindPanel)
}

// around returns an area as seen from a pivot.
func around(pivot gfx.Point, area image.Rectangle) gfx.Rect {
	return gfx.Rect{X: float32(area.Min.X) - pivot.X, Y: float32(area.Min.Y) - pivot.Y, W: float32(area.Dx()), H: float32(area.Dy())}
}

func point(p image.Point) gfx.Point { return gfx.Point{X: float32(p.X), Y: float32(p.Y)} }
