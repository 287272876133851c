package shell

import (
	"slices"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
)

// touchHandler is a [View] that reads fingers itself.
type touchHandler interface{ HandleTouch(e input.TouchEvent) }

// touch passes on a touch that no control has taken: as it is, or as the mouse would have done it.
func (v *viewInput) touch(e input.TouchEvent) {
	i := slices.IndexFunc(v.touches, func(t input.TouchEvent) bool { return t.Finger == e.Finger })
	switch {
	case i >= 0 && e.Down():
		v.touches[i] = e
	case i >= 0:
		v.touches = slices.Delete(v.touches, i, i+1)
	case e.Phase == input.TouchBegan && v.camera.Known() && (v.toucher != nil || len(v.touches) == 0):
		v.touches = append(v.touches, e)
	default:
		return
	}
	switch {
	case v.toucher != nil:
		v.tellTouch(e)
	case e.Phase == input.TouchCanceled: // A release would be a click.
		v.setAway(true)
		v.setAway(false)
	case e.Phase == input.TouchMoved:
		v.handle(input.MouseEvent{X: e.X, Y: e.Y})
	default:
		v.handle(input.MouseEvent{X: e.X, Y: e.Y, Button: input.MouseLeft, Down: e.Down()})
	}
}

func (v *viewInput) tellTouch(e input.TouchEvent) {
	at := v.camera.ToView(gfx.Point{X: e.X, Y: e.Y})
	e.X, e.Y = at.X, at.Y
	v.toucher.HandleTouch(e)
}

// followFinger tells a view that points what lies under a still finger, as its camera moves.
func (v *viewInput) followFinger() {
	if v.toucher == nil && len(v.touches) > 0 {
		v.point(v.touches[0].X, v.touches[0].Y)
	}
}

// cancelTouches forgets the fingers, whose ends will go elsewhere.
func (v *viewInput) cancelTouches() {
	for _, e := range v.touches {
		if v.toucher != nil {
			e.Phase = input.TouchCanceled
			v.tellTouch(e)
		}
	}
	v.touches = v.touches[:0]
}
