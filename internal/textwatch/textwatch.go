// Package textwatch lets a test see each line of text that a canvas draws.
package textwatch

import "image"

// Watcher is a window that is told of text.
type Watcher interface {
	// WantsText is asked before each line, since telling of one allocates.
	WantsText() bool
	SawText(Line)
}

// Line is one line of text as it was drawn.
type Line struct {
	Text string
	// Box is the line's width by the height of its capitals, and Clip is the canvas's clip, both in pixels.
	Box, Clip image.Rectangle
	// Size is the em, in canvas units.
	Size float32
	// Cut says that it ends in an ellipsis.
	Cut bool
}
