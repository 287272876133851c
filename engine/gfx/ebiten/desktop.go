//go:build !js

package ebiten

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/internal/fullscreen"
	"github.com/mullion/mullion/engine/input"
)

// mouseButtons is in the order of input.Key, from MouseLeft.
var mouseButtons = [...]ebiten.MouseButton{
	ebiten.MouseButtonLeft, ebiten.MouseButtonRight, ebiten.MouseButtonMiddle, ebiten.MouseButton3, ebiten.MouseButton4,
}

// host turns the state that Ebitengine reports each frame into events.
type host struct {
	queue
	clipboard
	composer
	fullscreen *fullscreen.Switch
	chars      []rune
}

func openHost(config gfx.WindowConfig) *host {
	ebiten.SetFullscreen(config.Fullscreen)
	if config.Icon != nil {
		ebiten.SetWindowIcon([]image.Image{config.Icon})
	}
	return &host{fullscreen: fullscreen.New(config, ebiten.IsFullscreen, ebiten.SetFullscreen)}
}

func (h *host) close() { h.fullscreen.Close() }

func (h *host) SetFullscreen(on bool) { h.fullscreen.Set(on) }

func (*host) KeyLabel(k input.Key) string { return layoutLabel(k) }

// poll cannot know the order of one frame's events, so it takes the likeliest: point, click, then the keyboard.
func (h *host) poll() {
	h.events = h.fullscreen.Poll(h.events)
	h.focus(ebiten.IsFocused())
	x, y := ebiten.CursorPositionF()
	h.point(float32(x), float32(y))
	for i, button := range mouseButtons {
		// Ebitengine holds a button that was clicked within a frame until the next.
		if inpututil.IsMouseButtonJustPressed(button) {
			h.press(input.MouseLeft + input.Key(i))
		}
		h.set(input.MouseLeft+input.Key(i), ebiten.IsMouseButtonPressed(button))
	}
	if _, notches := ebiten.Wheel(); notches != 0 {
		h.add(input.WheelEvent{Notches: float32(notches)})
	}

	h.chars = ebiten.AppendInputChars(h.chars[:0])
	frame := keyboardFrame{text: string(h.chars), label: layoutLabel}
	for k := input.KeyA; k < input.MouseLeft; k++ {
		key := libraryKeys()[k]
		frame.held[k], frame.pressed[k] = ebiten.IsKeyPressed(key), inpututil.IsKeyJustPressed(key)
		frame.released[k] = inpututil.IsKeyJustReleased(key)
	}
	h.read(&frame, &h.queue)
	frame.report(&h.queue)
}
