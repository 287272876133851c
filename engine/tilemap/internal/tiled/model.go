// Package tiled reads Tiled's files, and knows where on the screen their parts lie. Rules see it through tilemap,
// in fixed point, and mapview draws it.
//
// Its floats are the same on every processor: they are parsed, bounded, and never multiplied and added without a
// conversion in between, which keeps Go from fusing the two.
package tiled

import (
	"image"
	"image/color"
	"io/fs"
)

// Map is a map with its tilesets and templates resolved.
type Map struct {
	Grid
	// Name is the map's file in Files.
	Name  string
	Files fs.FS
	// Sources lists the files that were read, the map's own first.
	Sources []string

	Class      string
	Properties Properties
	Infinite   bool
	// Cells is the map's extent. That of an infinite map is made of the blocks that hold tiles.
	Cells                    image.Rectangle
	Background               color.NRGBA
	ParallaxOrigin           Point
	DrawsUpward, DrawsToLeft bool
	// Layers is in drawing order, with each group before its members.
	Layers []*Layer
	// Tiles holds those that the map shows, and the frames of their animations. The first is nil, for an empty cell.
	Tiles []*Tile
}

// Handle is embedded in a public type, so that mapview can reach what lies behind it and games cannot.
type Handle[T any] struct{ target *T }

func (h Handle[T]) behind() *T { return h.target }

// HandleOf returns a handle of target.
func HandleOf[T any](target *T) Handle[T] { return Handle[T]{target} }

// Behind returns the target of whatever embeds a [Handle].
func Behind[T any](public interface{ behind() *T }) *T { return public.behind() }

// LayerKind says what a layer holds.
type LayerKind uint8

// The kinds of layer.
const (
	TileLayer LayerKind = iota
	ObjectLayer
	ImageLayer
	GroupLayer
)

// Layer is a layer, with the visibility, offset, parallax, opacity and tint of its groups applied.
type Layer struct {
	Kind        LayerKind
	Name, Class string
	Properties  Properties
	// Group is the index of the group that holds the layer, or -1.
	Group            int
	Visible          bool
	Offset, Parallax Point
	// Tint is red, green, blue and opacity, from 0 to 1 and not premultiplied.
	Tint [4]float64
	// Adds says that the layer's light is added to what lies beneath.
	Adds bool

	Blocks

	Objects []*Object
	// SortsByY says that objects are drawn from the top down, and not in their order.
	SortsByY bool
	// Color is that of the editor's outlines.
	Color color.NRGBA

	Picture          *Picture
	RepeatX, RepeatY bool
}

// Picture is a picture that a file names or holds.
type Picture struct {
	// Name is a path from the top of the file system, and NamedBy the file that holds it.
	Name, NamedBy string
	// Content is set, and Name is not, if the picture is embedded.
	Content []byte
	// Size is what the file says, which may be nothing.
	Size image.Point
	// Transparent is the colour to leave out, if its alpha is not zero.
	Transparent color.NRGBA
}

// Tileset is a sheet that is cut into tiles, or a collection of pictures.
type Tileset struct {
	Name string
	// Sheet is nil in a collection.
	Sheet            *Picture
	TileSize, Offset image.Point
	Margin, Spacing  int
	// Anchor is the part of a tile object's width and height that lies before its position.
	Anchor                 Point
	FillsCell, KeepsAspect bool
	// ShapeGrid is the grid that the tiles' collision shapes were drawn on.
	ShapeGrid Grid

	tiles map[int]*Tile
}

// Tile is one tile of a tileset.
type Tile struct {
	Set        *Tileset
	ID         int
	Class      string
	Properties Properties
	// Picture is nil if a collection lacks the tile.
	Picture *Picture
	// Part is a collection's tile within its picture. Empty means all of it.
	Part   image.Rectangle
	Frames []Frame
	Shapes []*Object
	// Index is the tile's place in [Map.Tiles], or 0.
	Index uint32
	// shown says that a cell or an object has the tile, and not only an animation.
	shown bool
}

// Frame is one step of an animation.
type Frame struct {
	Tile         *Tile
	Milliseconds int
}

// Size returns the tile's size in pixels, as the files state it.
func (t *Tile) Size() image.Point {
	switch {
	case !t.Part.Empty():
		return t.Part.Size()
	case t.Set.Sheet == nil && t.Picture != nil && t.Picture.Size.X > 0 && t.Picture.Size.Y > 0:
		return t.Picture.Size
	}
	return image.Pt(max(t.Set.TileSize.X, 1), max(t.Set.TileSize.Y, 1))
}

// Shape is the form of an object.
type Shape uint8

// The shapes.
const (
	Rectangle Shape = iota
	Ellipse
	Capsule
	Dot
	Polygon
	Polyline
	Label
)

// Object is a member of an object layer, or a tile's collision shape. Its template is applied.
type Object struct {
	ID          int
	Name, Class string
	// Properties holds the object's own, and then its template's.
	Properties [2]Properties
	Visible    bool
	// Position and Points are as saved: along the grid's axes, on an isometric map.
	Position, Size   Point
	Degrees, Opacity float64
	Shape            Shape
	Points           []Point
	// Least and Most are the corners of the box round Points and the origin.
	Least, Most Point
	Cell        Cell
	Text        *Text
}

// Text is what a text object shows.
type Text struct {
	Words                            string
	Size                             int
	Color                            color.NRGBA
	Wrap, Bold, Underline, StrikeOut bool
	// Anchor is 0, 0.5 or 1 on each axis, from the top left.
	Anchor Point
}
