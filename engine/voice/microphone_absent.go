//go:build !voice || !cgo

package voice

// Without a codec, a Chat never asks for a microphone.
func systemMicrophones() Microphones { return nil }
