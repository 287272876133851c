package tiles

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/mullion/mullion/engine/physics"
	"github.com/mullion/mullion/engine/physics/internal/geom"
	"github.com/mullion/mullion/engine/tilemap"
)

const defaultFriction = 0.6

// settings is what the properties of a thing, and of all that holds it, say.
type settings struct {
	physics.Surface
	// off says that "solid" is false somewhere, and named that the caller has named the layer or one of its groups.
	solid, off, named bool
}

// with returns the settings of a thing that has the given properties and is held by one that has s. Letter case and
// separators in a name do not matter, so "One way" is "oneway".
func (s settings) with(p tilemap.Properties) (settings, error) {
	for _, name := range p.Names() {
		text, want := strings.TrimSpace(p.Text(name, "")), ""
		number := func(most float64) float32 {
			x, err := strconv.ParseFloat(text, 32)
			if err != nil || !(x >= 0 && x <= most) {
				want = "a number from 0 to " + strconv.FormatFloat(most, 'f', -1, 64)
			}
			return float32(x)
		}
		flag := func() bool {
			on, err := strconv.ParseBool(text)
			if err != nil {
				want = "true or false"
			}
			return on
		}
		switch strings.Map(letters, strings.ToLower(name)) {
		case "solid":
			s.solid = flag()
			s.off = s.off || !s.solid
		case "oneway":
			s.OneWay = flag()
			s.solid = s.solid || s.OneWay
		case "friction":
			s.Friction = number(geom.Limit)
		case "restitution":
			s.Restitution = number(1)
		case "layer":
			layers, err := strconv.ParseUint(text, 10, 32)
			if err != nil {
				want = "a whole number, whose bits are the layers"
			}
			s.Layer = physics.Layers(layers)
		}
		if want != "" {
			return s, fmt.Errorf("the property %q is %q; make it %s", name, text, want)
		}
	}
	return s, nil
}

func letters(r rune) rune {
	if strings.ContainsRune(" -_", r) {
		return -1
	}
	return r
}
