//go:build unix

package sdl2

import (
	"runtime"

	"github.com/ebitengine/purego"
)

func systemLibrary() (file, remedy string) {
	if runtime.GOOS == "darwin" {
		return "libSDL2-2.0.0.dylib", "run `brew install sdl2` and set MULLION_SDL2 to that file"
	}
	return "libSDL2-2.0.so.0", "install SDL2 (libsdl2-2.0-0 on Debian)"
}

func openLibrary(file string) (uintptr, error) { return purego.Dlopen(file, purego.RTLD_NOW) }

func findSymbol(library uintptr, name string) (uintptr, error) { return purego.Dlsym(library, name) }
