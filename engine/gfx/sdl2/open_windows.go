package sdl2

import "syscall"

func systemLibrary() (file, remedy string) { return "SDL2.dll", "put it beside the program" }

func openLibrary(file string) (uintptr, error) {
	handle, err := syscall.LoadLibrary(file)
	return uintptr(handle), err
}

func findSymbol(library uintptr, name string) (uintptr, error) {
	return syscall.GetProcAddress(syscall.Handle(library), name)
}
