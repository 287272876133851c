//go:build !linux || !(amd64 || arm64)

package x11

// Window knows nothing and does nothing on this system.
type Window struct{}

// Watch returns nil.
func Watch(string) *Window { return nil }

// Close does nothing.
func (*Window) Close() {}

// Fullscreen is never known.
func (*Window) Fullscreen() (on, known bool) { return false, false }

// SetFullscreen does nothing.
func (*Window) SetFullscreen(bool) {}
