//go:build !js && !darwin

package ebiten

// returnKeyboard has work only on macOS.
func returnKeyboard() {}
