package tiled

import (
	"fmt"
	"io/fs"

	"github.com/mullion/mullion/internal/filepaths"
)

// Pictures returns, once each, those of the map's tiles and image layers.
func (m *Map) Pictures() (pictures []*Picture) {
	seen := map[*Picture]bool{nil: true}
	add := func(p *Picture) {
		if !seen[p] {
			seen[p], pictures = true, append(pictures, p)
		}
	}
	for _, tile := range m.Tiles[1:] {
		add(tile.Picture)
	}
	for _, l := range m.Layers {
		add(l.Picture)
	}
	return pictures
}

// Find returns the true name of the picture's file.
func (p *Picture) Find(fsys fs.FS) (string, error) {
	name, err := filepaths.Resolve(fsys, ".", p.Name)
	if err != nil {
		return "", fmt.Errorf("%s: the picture %w", p.NamedBy, err)
	}
	return name, nil
}
