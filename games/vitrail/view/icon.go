package view

import (
	"bytes"
	_ "embed"
	"image"
	"image/png"
)

//go:embed icon.png
var iconPNG []byte

func icon() image.Image {
	picture, _ := png.Decode(bytes.NewReader(iconPNG)) // it is whole, being embedded
	return picture
}
