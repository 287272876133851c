//go:build !android

package hush

import "github.com/ebitengine/purego"

// SoundLibraries stops ALSA and JACK, where they are installed, from printing a line for every
// device that they try and do not find. Failures still come back as errors.
func SoundLibraries() {
	// Any C function that ignores its arguments will do as a handler, and is safe on any thread.
	ignore, err := purego.Dlsym(purego.RTLD_DEFAULT, "getpid")
	if err != nil {
		return
	}
	for library, setter := range map[string]string{
		"libasound.so.2": "snd_lib_error_set_handler",
		"libjack.so.0":   "jack_set_error_function",
	} {
		// Left open: unloading the library would forget the handler.
		if handle, err := purego.Dlopen(library, purego.RTLD_LAZY); err == nil {
			if set, err := purego.Dlsym(handle, setter); err == nil {
				purego.SyscallN(set, ignore)
			}
		}
	}
}
