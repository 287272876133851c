// Package overlay lets a package of rules show its state in the inspector, though neither imports the other.
// The package adds a [Layer] to its world in Setup, and the inspector draws whichever it finds there.
package overlay

import "github.com/mullion/mullion/ecs"

// A Point is a place in the game's own units.
type Point struct{ X, Y float32 }

// A Color is 0xRRGGBBAA, not premultiplied.
type Color uint32

// Selected is the color of the entity that the inspector has on show.
const Selected Color = 0xffffffff

// A Pen draws through the view's camera. Places and radii are in the game's units, and widths in the canvas's, so
// lines are as thick at any zoom. It keeps no slice.
type Pen interface {
	// Bounds returns the corners of a box that holds all that is on the screen.
	Bounds() (least, most Point)
	Line(from, to Point, width float32, color Color)
	Outline(corners []Point, width float32, color Color)
	// Fill takes a convex polygon.
	Fill(corners []Point, color Color)
	Circle(center Point, radius, width float32, color Color)
	// Dot marks a place. Its width does not follow the zoom either.
	Dot(at Point, width float32, color Color)
}

// A Layer is what one package shows. It is called between ticks, and must not change the world's state.
type Layer interface {
	Draw(pen Pen, selected ecs.Entity)
	// Pick returns the entity that a click at a place selects, or zero.
	Pick(at Point) ecs.Entity
}

// An Edited is a [Layer] whose package must hear when the inspector has changed an entity.
type Edited interface{ Edited(e ecs.Entity) }

// layers is an unnamed resource, and so in no save.
type layers []Layer

// Add puts a layer over those that w has.
func Add(w *ecs.World, layer Layer) {
	all := ecs.Resource[layers](w)
	*all = append(*all, layer)
}

// Layers returns those of w, from the bottom up.
func Layers(w *ecs.World) []Layer { return *ecs.Resource[layers](w) }
