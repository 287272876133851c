package asset

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/png" // every game's pictures; other kinds are the game's to import
	"io"
	"io/fs"
)

const (
	maxPictureBytes = 256 << 20
	maxSidePixels   = 16384
	maxPixels       = 8192 * 8192
)

// Decode reads a picture as premultiplied pixels, from (0, 0), the way up that a JPEG's EXIF data asks for. It knows
// PNG, and each kind whose decoder the program imports, such as image/jpeg. A picture over 16,384 pixels a side, or
// over 8,192 by 8,192 in all, is refused before it is decoded. Errors name the file.
func Decode(fsys fs.FS, name string) (*image.RGBA, error) {
	data, err := readFile(fsys, name, maxPictureBytes)
	if err != nil {
		return nil, err
	}
	picture, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return picture, nil
}

func decode(data []byte) (*image.RGBA, error) {
	size, kind, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case errors.Is(err, image.ErrFormat):
		return nil, unknownKind(data)
	case err != nil:
		return nil, damaged(err)
	case size.Width < 1 || size.Height < 1:
		return nil, errors.New("the picture has no pixels")
	case max(size.Width, size.Height) > maxSidePixels || size.Width*size.Height > maxPixels:
		return nil, fmt.Errorf("a picture of %d by %d pixels is over the limit of %d a side and %d in all",
			size.Width, size.Height, maxSidePixels, maxPixels)
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, damaged(err)
	}
	if kind == "jpeg" {
		return turnUpright(premultiply(decoded), exifOrientation(data)), nil
	}
	return premultiply(decoded), nil
}

func damaged(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the picture is cut short")
	}
	return fmt.Errorf("the picture cannot be decoded: %w", err)
}

// unknownKind says what to do about a file that no linked decoder takes.
func unknownKind(data []byte) error {
	has := func(at int, magic string) bool { return bytes.HasPrefix(data[min(at, len(data)):], []byte(magic)) }
	unlinked := func(kind, decoder string) error {
		return fmt.Errorf("this program has no %s decoder: add import _ %q, or save the picture as PNG", kind, decoder)
	}
	switch {
	case len(data) == 0:
		return errors.New("the file is empty")
	case has(0, "\xff\xd8"):
		return unlinked("JPEG", "image/jpeg")
	case has(0, "GIF8"):
		return unlinked("GIF", "image/gif")
	case has(0, "BM"):
		return unlinked("BMP", "golang.org/x/image/bmp")
	case has(8, "WEBP"):
		return unlinked("WebP", "golang.org/x/image/webp")
	case has(0, "II*\x00"), has(0, "MM\x00*"):
		return unlinked("TIFF", "golang.org/x/image/tiff")
	case has(4, asepriteMagic):
		return errors.New(asepriteRemedy)
	case has(0, "version https://git-lfs"):
		return errors.New("this is a Git LFS pointer in place of the picture: run git lfs pull")
	}
	return errors.New("not a picture of a known kind: save it as PNG, or import a package that calls image.RegisterFormat for it")
}

const (
	asepriteMagic  = "\xe0\xa5" // after four bytes of length
	asepriteRemedy = "this is Aseprite's own file: use File, Export Sprite Sheet, with JSON Data, and load the .json"
)

// premultiply rounds to the nearest level, where package draw would darken what is partly clear.
func premultiply(from image.Image) *image.RGBA {
	area := from.Bounds()
	if ready, ok := from.(*image.RGBA); ok && area.Min == (image.Point{}) {
		return ready
	}
	to := image.NewRGBA(image.Rectangle{Max: area.Size()})
	var at func(x, y int) color.RGBA
	switch from := from.(type) {
	case *image.NRGBA:
		at = func(x, y int) color.RGBA { return multiply(from.NRGBAAt(x, y)) }
	case *image.Paletted:
		var palette [256]color.RGBA
		for i, c := range from.Palette[:min(len(from.Palette), len(palette))] {
			palette[i] = multiply(color.NRGBAModel.Convert(c).(color.NRGBA))
		}
		at = func(x, y int) color.RGBA { return palette[from.ColorIndexAt(x, y)] }
	default:
		draw.Draw(to, to.Rect, from, area.Min, draw.Src)
		return to
	}
	for y := range area.Dy() {
		for x := range area.Dx() {
			to.SetRGBA(x, y, at(area.Min.X+x, area.Min.Y+y))
		}
	}
	return to
}

func multiply(c color.NRGBA) color.RGBA {
	by := func(level uint8) uint8 { return uint8((uint32(level)*uint32(c.A) + 127) / 255) }
	return color.RGBA{R: by(c.R), G: by(c.G), B: by(c.B), A: c.A}
}
