package ebiten

import (
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mullion/mullion/engine/input"
)

// libraryKeys holds Ebitengine's number for each key. The two name their keys alike.
var libraryKeys = sync.OnceValue(func() *[input.MouseLeft]ebiten.Key {
	var keys [input.MouseLeft]ebiten.Key
	for k := input.KeyA; k < input.MouseLeft; k++ {
		if err := keys[k].UnmarshalText([]byte(k.String())); err != nil {
			panic("ebiten: no such key in Ebitengine: " + k.String())
		}
	}
	return &keys
})

// layoutLabel is [gfx.Window.KeyLabel], as far as Ebitengine knows.
func layoutLabel(k input.Key) string {
	if k == input.NoKey || k >= input.MouseLeft {
		return ""
	}
	return ebiten.KeyName(libraryKeys()[k])
}
