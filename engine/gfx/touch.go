package gfx

// TouchScreen is a [Window] that may be a phone's or a tablet's.
type TouchScreen interface {
	// MadeForTouch reports whether a finger is the device's main pointer. Menus are then larger.
	MadeForTouch() bool
}
