package pack

import (
	"bytes"
	_ "embed"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"

	"golang.org/x/image/draw"
)

const (
	maxIconSide  = 4096
	maxIconBytes = 64 << 20
)

//go:embed icon.png
var plainIcon []byte

type icon struct{ image.Image }

// loadIcon reads a PNG. For an empty path it returns the engine's own.
func loadIcon(path string) (icon, error) {
	if path == "" {
		return decodeIcon(plainIcon)
	}
	source, err := os.Open(path)
	if err != nil {
		return icon{}, fmt.Errorf("cannot read the icon: %w", err)
	}
	defer source.Close()
	var loaded icon
	data, err := io.ReadAll(io.LimitReader(source, maxIconBytes))
	if err == nil {
		loaded, err = decodeIcon(data)
	}
	if err != nil {
		return icon{}, fmt.Errorf("the icon %s must be a PNG of at most %d pixels a side: %w", path, maxIconSide, err)
	}
	return loaded, nil
}

func decodeIcon(data []byte) (icon, error) {
	size, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return icon{}, err
	}
	if max(size.Width, size.Height) > maxIconSide {
		return icon{}, fmt.Errorf("it has %d by %d", size.Width, size.Height)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	return icon{picture}, err
}

// sized returns the icon in the middle of a square. A small one is taken for pixel art, and keeps its edges.
func (i icon) sized(side int) image.Image {
	const largestPixelArt = 64
	size := i.Bounds().Size()
	longest := max(size.X, size.Y)
	var scaler draw.Scaler = draw.CatmullRom
	if longest <= min(side, largestPixelArt) {
		scaler = draw.NearestNeighbor
	}
	size = size.Mul(side).Div(longest)
	square := image.NewRGBA(image.Rect(0, 0, side, side))
	area := image.Rectangle{Max: size}.Add(square.Rect.Max.Sub(size).Div(2))
	scaler.Scale(square, area, i.Image, i.Bounds(), draw.Src, nil)
	return square
}

func (i icon) png(side int) []byte {
	var data bytes.Buffer
	_ = png.Encode(&data, i.sized(side)) // it fails only for an empty picture, or with its writer
	return data.Bytes()
}
