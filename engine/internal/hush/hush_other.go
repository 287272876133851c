//go:build !linux || android

package hush

// SoundLibraries does nothing: only Linux's are noisy.
func SoundLibraries() {}
