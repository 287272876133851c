package kit

import (
	"time"

	"github.com/mullion/mullion/engine/atlas"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/games/vitrail/internal/state"
	"github.com/mullion/mullion/games/vitrail/view/internal/art"
)

const (
	// A background that nobody asks for is freed after keepTime, or at once if more than maxSceneries are baked.
	keepTime, maxSceneries = 5 * time.Second, 3
	// dawnTime is how long a background that came late takes to fade in.
	dawnTime = 500 * time.Millisecond
)

// densities are in pixels to a unit.
type densities struct{ cast, scenery float32 }

// densitiesFor keeps the cast just within a texture that is 2048 wide and 1024, 2048 or 4096 high.
func densitiesFor(pixelsPerUnit float32) densities {
	switch {
	case pixelsPerUnit < 0.76:
		return densities{0.85, 0.63}
	case pixelsPerUnit < 1.3:
		return densities{1.28, 0.95}
	default:
		return densities{1.79, 1.25}
	}
}

// baked is a sheet and its sprites. The zero value is nothing.
type baked[T any] struct {
	art     *T
	texture *gfx.Texture
	density float32
}

func (b *baked[T]) free() {
	if b.texture != nil {
		b.texture.Free()
	}
	*b = baked[T]{}
}

// take puts fresh art in place, and sends it to the window before the next bake can use the memory readied for that.
func (b *baked[T]) take(c *gfx.Canvas, fresh baked[T]) {
	b.free()
	*b = fresh
	c.Triangles(b.texture, nil, nil)
}

func bakeCast(density float32) baked[art.Cast] {
	var palettes []art.Palette
	for mode := range ColourModes() {
		palettes = append(palettes, ColourMode(mode).Palette())
	}
	sheet := atlas.NewBackgroundSheet(density)
	cast := art.NewCast(sheet, palettes)
	readyHeap(len(sheet.Bake().Pix))
	texture, _, _ := cast.Glow.Texel(0, 0)
	return baked[art.Cast]{cast, texture, density}
}

func bakeScenery(theme state.Theme, density float32) baked[art.Scenery] {
	sheet := atlas.NewBackgroundSheet(density)
	scenery := art.NewScenery(sheet, theme)
	readyHeap(len(sheet.Bake().Pix))
	texture, _, _ := scenery.Layers[0].Props[0].Sprite.Texel(0, 0)
	return baked[art.Scenery]{&scenery, texture, density}
}

// need is how much a background has been wanted since the last update.
type need uint8

const (
	unwanted need = iota
	soon
	onScreen
)

// background is one theme's scenery, if it is baked.
type background struct {
	baked[art.Scenery]
	need need
	idle time.Duration
	// dusk is 1 while the screen waits for it, and then fades to 0.
	dusk float32
}

// oven bakes one sheet at a time on another goroutine. Until one is done, the art that it replaces stays in use.
type oven struct {
	cast        baked[art.Cast]
	backgrounds [art.Themes]background
	// done is nil unless a sheet is under way. It brings the function that puts the sheet in its place.
	done chan func(*gfx.Canvas)
}

func (o *oven) ask(theme state.Theme, n need) *background {
	b := &o.backgrounds[theme]
	b.need, b.idle = max(b.need, n), 0
	if b.art == nil && n == onScreen {
		b.dusk = 1
	}
	return b
}

func (o *oven) update(c *gfx.Canvas, elapsed time.Duration) {
	select {
	case place := <-o.done:
		place(c)
		o.done = nil
	default:
	}
	if o.done == nil {
		o.startNext(densitiesFor(c.PixelsPerUnit()))
	}
	o.freeSpare()
	for i := range o.backgrounds {
		b := &o.backgrounds[i]
		if b.need == unwanted {
			b.idle += elapsed
		}
		b.need, b.dusk = unwanted, Unit(b.dusk-float32(elapsed)/float32(dawnTime))
	}
}

// startNext bakes what is on the screen before what may be soon.
func (o *oven) startNext(want densities) {
	if !o.startScenery(onScreen, want.scenery) && !o.startCast(want.cast) {
		o.startScenery(soon, want.scenery)
	}
}

func (o *oven) startScenery(n need, density float32) (started bool) {
	for theme := range art.Themes {
		if b := &o.backgrounds[theme]; b.need == n && b.density != density {
			start(o, &b.baked, func() baked[art.Scenery] { return bakeScenery(theme, density) })
			return true
		}
	}
	return false
}

func (o *oven) startCast(density float32) (started bool) {
	if o.cast.density != density {
		start(o, &o.cast, func() baked[art.Cast] { return bakeCast(density) })
	}
	return o.done != nil
}

func start[T any](o *oven, place *baked[T], bake func() baked[T]) {
	done := make(chan func(*gfx.Canvas), 1)
	o.done = done
	go func() {
		result := bake()
		done <- func(c *gfx.Canvas) { place.take(c, result) }
	}()
}

func (o *oven) freeSpare() {
	var stalest *background
	count := 0
	for i := range o.backgrounds {
		if b := &o.backgrounds[i]; b.art != nil {
			count++
			if b.need == unwanted && (stalest == nil || b.idle > stalest.idle) {
				stalest = b
			}
		}
	}
	if stalest != nil && (count > maxSceneries || stalest.idle > keepTime) {
		stalest.free()
	}
}
