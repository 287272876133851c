//go:build !js

package sdl2

import (
	"fmt"
	"image"
	"image/draw"
	"os"
	"runtime"
	"time"
	"unsafe"

	"github.com/mullion/mullion/engine/gfx"
	"github.com/mullion/mullion/engine/gfx/internal/fullscreen"
)

const assumedRefreshHertz = 60

// macOS opens windows only on the first thread, and only init can keep the main goroutine there.
func init() { runtime.LockOSThread() }

func run(config gfx.WindowConfig, frame func(gfx.Window) bool) error {
	sdl, err := load()
	if err != nil {
		return err
	}
	sdl.SetHint("SDL_NO_SIGNAL_HANDLERS", "1") // a C handler on a goroutine's stack would crash
	sdl.SetHint("SDL_WINDOWS_DPI_SCALING", "1")
	sdl.SetHint("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0") // by place, as input.PadButton has them
	sdl.SetHint("SDL_IME_SHOW_UI", "1")                      // the system draws the candidates
	sdl.SetHint("SDL_IME_SUPPORT_EXTENDED_TEXT", "1")
	sdl.SetHint("SDL_TOUCH_MOUSE_EVENTS", "0")
	defer sdl.Quit()
	if sdl.Init(initVideo|initGameController) != 0 {
		return fmt.Errorf("%w: %w", gfx.ErrNoDisplay, sdl.failed("start"))
	}
	// With no display SDL succeeds, and draws where nobody can see.
	if sdl.GetCurrentVideoDriver() == "offscreen" && os.Getenv("SDL_VIDEODRIVER") == "" {
		return fmt.Errorf("%w: SDL2 found none", gfx.ErrNoDisplay)
	}

	// To make a renderer SDL may replace the window, so it stays hidden until then.
	flags := uint32(windowHidden | windowResizable | windowDense)
	if config.Fullscreen {
		flags |= windowFullscreen
	}
	w := &window{sdl: sdl}
	w.handle = sdl.CreateWindow(config.Title, windowCentred, windowCentred, int32(config.Width), int32(config.Height), flags)
	if w.handle == 0 {
		return sdl.failed("open a window")
	}
	defer sdl.DestroyWindow(w.handle)
	if config.Icon != nil {
		w.setIcon(config.Icon)
	}
	// SDL's software renderer cannot blend premultiplied colours.
	w.renderer = sdl.CreateRenderer(w.handle, -1, rendererAccelerated|rendererVSync)
	if w.renderer == 0 {
		return sdl.failed("find OpenGL, Direct3D or Metal")
	}
	defer w.closeRenderer()
	sdl.ShowWindow(w.handle)
	w.fullscreen = fullscreen.New(config, w.isFullscreen, w.setFullscreen)
	defer w.fullscreen.Close()
	return w.loop(frame)
}

func (w *window) setIcon(icon image.Image) {
	size := icon.Bounds().Size()
	pixels := image.NewNRGBA(image.Rectangle{Max: size})
	draw.Draw(pixels, pixels.Rect, icon, icon.Bounds().Min, draw.Src)
	surface := w.sdl.CreateRGBSurfaceWithFormatFrom(unsafe.SliceData(pixels.Pix), int32(size.X), int32(size.Y), 32, int32(pixels.Stride), formatRGBA)
	w.sdl.SetWindowIcon(w.handle, surface)
	w.sdl.FreeSurface(surface)
	runtime.KeepAlive(pixels) // the surface borrowed them
}

func (w *window) loop(frame func(gfx.Window) bool) error {
	w.sdl.SetRenderDrawColor(w.renderer, 0, 0, 0, 0xff)
	w.measure()
	for w.err == nil {
		start := time.Now()
		w.poll()
		if w.closed {
			break
		}
		w.sdl.RenderClear(w.renderer)
		if !frame(w) {
			break
		}
		w.sdl.RenderPresent(w.renderer)
		// A hidden window, or a driver that ignores vsync, returns at once. The sleep stops a
		// little short of a refresh, so that it never holds up a driver that does wait.
		time.Sleep(w.refresh*9/10 - time.Since(start))
	}
	return w.err
}

// measure reads what changes when the window is resized or moved to another display.
func (w *window) measure() {
	var width, height int32
	w.sdl.GetWindowSize(w.handle, &width, &height)
	w.sdl.GetRendererOutputSize(w.renderer, &w.width, &w.height)
	w.density = float32(w.width) / float32(max(width, 1))

	var mode displayMode
	w.sdl.GetCurrentDisplayMode(w.sdl.GetWindowDisplayIndex(w.handle), &mode)
	w.refresh = time.Second / time.Duration(max(mode.refreshHertz, assumedRefreshHertz))
}
