package view

import (
	"image"
	"image/draw"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/mullion/mullion/engine"
	"github.com/mullion/mullion/engine/app"
	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/input"
	"github.com/mullion/mullion/games/vitrail/view/internal/kit"
)

// liftTime is how long the dusk of the opening takes to fade from the first screen.
const liftTime = 250 * time.Millisecond

// opening is the time from the window's first frame until there are sprites to draw with. The client has not started
// yet, so no match runs unseen and no screen has to do without art.
type opening struct {
	bake func(pixelsPerUnit float32) *kit.FirstCast
	prepared
}

// prepared is what takes too long to make in the client's first frame. It is zero until the opening is over.
type prepared struct {
	cast *kit.FirstCast
	// titleMatch is the first of those behind the title.
	titleMatch *engine.Local
}

func (o *opening) prepare(pixelsPerUnit float32) prepared {
	return prepared{titleMatch: newTitleMatch(1), cast: o.bake(pixelsPerUnit)}
}

// precede returns back ends that show the opening before the frames of the client.
func (o *opening) precede(backends []gfx.Backend) []gfx.Backend {
	wrapped := slices.Clone(backends)
	for i, backend := range backends {
		wrapped[i].Run = func(config gfx.WindowConfig, frame func(gfx.Window) bool) error {
			return backend.Run(config, o.before(frame, o.startBake(config)))
		}
	}
	return wrapped
}

// startBake bakes while the window opens, for the size that was asked for. If it turns out larger, the kit brings
// finer sprites soon after.
func (o *opening) startBake(config gfx.WindowConfig) <-chan prepared {
	baked := make(chan prepared, 1)
	go func() { baked <- o.prepare(float32(config.Height) / gfx.Height) }()
	return baked
}

func (o *opening) before(frame func(gfx.Window) bool, baked <-chan prepared) func(gfx.Window) bool {
	var c *gfx.Canvas
	white := whiteTexture()
	return func(window gfx.Window) bool {
		// A page goes on showing its last picture, and hearing its events. To draw the same dusk again would take the
		// only thread from the baker, and in a slow browser nearly all of it.
		keepsDusk := runtime.GOOS == "js" && c != nil
		if o.cast == nil && (keepsDusk || len(baked) > 0) {
			o.prepared = <-baked
			white.Free()
		}
		if o.cast != nil {
			return frame(window)
		}
		if c == nil {
			c = gfx.NewCanvas(window)
		}
		c.Begin()
		c.Triangles(white, nil, nil) // or the canvas would make a sheet for glyphs, and never free it
		kit.DrawDusk(c, 1)
		c.Flush()
		return true
	}
}

func whiteTexture() *gfx.Texture {
	picture := image.NewRGBA(image.Rect(0, 0, 4, 4))
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	texture := gfx.NewTexture(picture)
	texture.MarkWhite(1, 1)
	return texture
}

// handOver gives a client that is starting what it needs. If there was no opening, it makes that now.
func (o *opening) handOver(a *app.App) prepared {
	if o.cast == nil {
		return o.prepare(a.Canvas.PixelsPerUnit())
	}
	ignoreEarlyPresses(a)
	liftDusk(a)
	return o.prepared
}

// ignoreEarlyPresses keeps what the window has gathered during the opening from the first scene, which nobody had
// seen. The app still learns of it, so a key that is held steers, and F11 works.
func ignoreEarlyPresses(a *app.App) {
	// This push changes nothing, but no scene gets input while a change waits.
	cancel := app.Subscribe(a, func(input.Event) { a.Scenes.Push(a.Scenes.Top()) })
	heed := sync.OnceFunc(func() {
		cancel()
		if !a.Focused() {
			a.Scenes.Handle(input.FocusEvent{}) // a match pauses
		}
	})
	a.OnPoll(func(time.Duration) { heed() })
}

func liftDusk(a *app.App) {
	left := liftTime
	a.OnPoll(func(elapsed time.Duration) { left = max(left-elapsed, 0) })
	a.OnDraw(func(c *gfx.Canvas) {
		if left > 0 {
			kit.DrawDusk(c, float32(left)/float32(liftTime))
		}
	})
}
