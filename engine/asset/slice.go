package asset

import (
	"fmt"
	"image"
	"image/draw"

	"github.com/mullion/mullion/engine/gfx"
)

// Slice returns what lies under an Aseprite slice, in the frame where the slice begins. Its pivot is the slice's own,
// or else the one that the sheet was loaded with.
func (s *Sheet) Slice(name string) *gfx.Sprite { return handOut(s.slices, name, s.bindSlice) }

// SliceBounds returns where a slice lies in a frame, as seen from the frame's pivot: a hand, say, or a muzzle. It
// reports false if the frame has no such slice.
func (s *Sheet) SliceBounds(name string, frame int) (area gfx.Rect, ok bool) {
	found := s.findSlice(name)
	if found == nil || frame < 0 || frame >= s.Len() {
		return area, false
	}
	key, ok := found.at(frame)
	if !ok || key.bounds.Empty() {
		return area, false
	}
	return around(s.layout.frames[frame].pivot, key.bounds), true
}

// NineSlice returns an Aseprite slice as a panel. If the slice has no center, all of it stretches.
func (s *Sheet) NineSlice(name string) *NineSlice { return handOut(s.panels, name, s.bindPanel) }

func (s *Sheet) findSlice(name string) *slice {
	if s.layout != nil {
		for i := range s.layout.slices {
			if s.layout.slices[i].name == name {
				return &s.layout.slices[i]
			}
		}
	}
	return nil
}

// cutSlice returns a copy of what lies under a slice, with what trimming took put back. It is nil if there is none.
func (s *Sheet) cutSlice(name string) (*image.RGBA, sliceKey) {
	found := s.findSlice(name)
	if found == nil {
		var names []string
		if s.layout != nil {
			for _, other := range s.layout.slices {
				names = append(names, other.name)
			}
		}
		s.lack("there is no slice %q: %s", name, offer("Slices", names))
		return nil, sliceKey{}
	}
	for _, key := range found.keys {
		if key.bounds.Empty() || key.frame >= len(s.layout.frames) {
			continue
		}
		f := s.layout.frames[key.frame]
		cut := image.NewRGBA(image.Rectangle{Max: key.bounds.Size()})
		draw.Draw(cut, image.Rectangle{Max: f.area.Size()}.Add(f.offset).Sub(key.bounds.Min), s.layout.picture, f.area.Min, draw.Src)
		return cut, key
	}
	s.lack("the slice %q is in none of the frames", name)
	return nil, sliceKey{}
}

// offer lists what a file has in place of a missing name. The setting is a box in Aseprite's export dialog.
func offer(setting string, names []string) string {
	const most = 20
	switch {
	case len(names) == 0:
		return "the file has none, so export it with " + setting + " ticked"
	case len(names) > most:
		return fmt.Sprintf("the file has %.40q and %d more", names[:most], len(names)-most)
	}
	return fmt.Sprintf("the file has %.40q", names)
}

func (s *Sheet) bindSlice(name string, sprite *gfx.Sprite) {
	cut, key := s.cutSlice(name)
	if cut == nil {
		*sprite = s.check
		return
	}
	pivot := s.key.pivot.of(cut.Rect.Size())
	if key.pivot != nil {
		pivot = point(*key.pivot)
	}
	*sprite = s.library.packer.add(cut, cut.Rect)
	sprite.Bounds = around(pivot, cut.Rect)
}
