//go:build !js

package sdl2

import (
	"cmp"
	"fmt"
	"os"
	"reflect"

	"github.com/ebitengine/purego"
)

// Values from SDL's headers.
const (
	initVideo          = 0x20
	initGameController = 0x2000

	windowCentred    = 0x2fff0000
	windowHidden     = 0x8
	windowResizable  = 0x20
	windowDense      = 0x2000
	windowFullscreen = 0x1001 // at the desktop's own resolution

	rendererAccelerated = 2
	rendererVSync       = 4

	formatRGBA    = 0x16762004 // ABGR8888: bytes in the order R, G, B, A on little-endian machines
	textureStatic = 0
	filterNearest = 0
	filterLinear  = 1

	blendOne                 = 2
	blendOneMinusSourceAlpha = 6
	blendAdd                 = 1
)

// SDL's own objects.
type (
	windowHandle   uintptr
	rendererHandle uintptr
	textureHandle  uintptr
	padHandle      uintptr
	surfaceHandle  uintptr
)

type rect struct{ x, y, w, h int32 }

type vertex struct {
	x, y       float32
	r, g, b, a uint8
	u, v       float32
}

type displayMode struct {
	_            [3]int32 // format, width and height
	refreshHertz int32
	_            uintptr
}

// library holds the C function SDL_X in each field X.
type library struct {
	Init                  func(flags uint32) int32
	Quit                  func()
	SetHint               func(name, value string) int32
	GetError              func() string
	GetCurrentVideoDriver func() string
	GetCurrentDisplayMode func(display int32, mode *displayMode) int32

	CreateWindow          func(title string, x, y, width, height int32, flags uint32) windowHandle
	ShowWindow            func(windowHandle)
	DestroyWindow         func(windowHandle)
	GetWindowSize         func(w windowHandle, width, height *int32)
	GetWindowFlags        func(windowHandle) uint32
	GetWindowDisplayIndex func(windowHandle) int32
	SetWindowFullscreen   func(w windowHandle, flags uint32) int32
	SetWindowIcon         func(windowHandle, surfaceHandle)
	GetClipboardText      func() *byte
	SetClipboardText      func(string) int32
	Free                  func(*byte) `symbol:"free"`

	CreateRGBSurfaceWithFormatFrom func(pixels *byte, width, height, depth, rowBytes int32, format uint32) surfaceHandle
	FreeSurface                    func(surfaceHandle)

	CreateRenderer        func(w windowHandle, driver int32, flags uint32) rendererHandle
	DestroyRenderer       func(rendererHandle)
	GetRendererOutputSize func(r rendererHandle, width, height *int32) int32
	SetRenderDrawColor    func(r rendererHandle, red, green, blue, alpha uint8) int32
	RenderClear           func(rendererHandle) int32
	RenderSetClipRect     func(rendererHandle, *rect) int32
	RenderGeometry        func(r rendererHandle, t textureHandle, vertices *vertex, vertexCount int32, indices *uint32, indexCount int32) int32
	RenderFlush           func(rendererHandle) int32
	RenderPresent         func(rendererHandle)

	CreateTexture          func(r rendererHandle, format uint32, access, width, height int32) textureHandle
	DestroyTexture         func(textureHandle)
	UpdateTexture          func(t textureHandle, area *rect, pixels *byte, rowBytes int32) int32
	ComposeCustomBlendMode func(source, target, operation, sourceAlpha, targetAlpha, alphaOperation int32) uint32
	SetTextureBlendMode    func(t textureHandle, mode uint32) int32
	SetTextureScaleMode    func(t textureHandle, filter int32) int32

	PollEvent          func(*event) int32
	GetTouchDeviceType func(device int64) int32
	GetKeyFromScancode func(scancode int32) int32
	EventState         func(kind uint32, state int32) uint8
	StartTextInput     func()
	StopTextInput      func()
	SetTextInputRect   func(*rect)

	GameControllerOpen          func(device int32) padHandle
	GameControllerClose         func(padHandle)
	GameControllerGetButton     func(p padHandle, button int32) uint8
	GameControllerGetAxis       func(p padHandle, axis int32) int16
	JoystickGetDeviceInstanceID func(device int32) int32
}

func load() (*library, error) {
	file, remedy := systemLibrary()
	file = cmp.Or(os.Getenv("MULLION_SDL2"), file)
	handle, err := openLibrary(file)
	if err != nil {
		return nil, fmt.Errorf("the sdl2 back end needs the library %s: %s, or choose another back end (%w)", file, remedy, err)
	}
	sdl := new(library)
	for field, function := range reflect.ValueOf(sdl).Elem().Fields() {
		name := "SDL_" + cmp.Or(field.Tag.Get("symbol"), field.Name)
		address, err := findSymbol(handle, name)
		if err != nil {
			return nil, fmt.Errorf("the sdl2 back end needs SDL 2.0.18 or later, and %s has no %s", file, name)
		}
		purego.RegisterFunc(function.Addr().Interface(), address)
	}
	return sdl, nil
}

func (sdl *library) failed(doing string) error {
	return fmt.Errorf("SDL2 could not %s: %s", doing, sdl.GetError())
}
