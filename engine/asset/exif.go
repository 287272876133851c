package asset

import (
	"bytes"
	"encoding/binary"
	"image"
)

// exifOrientation returns how a camera was held, from 1 (upright) to 8. A JPEG that does not say is upright.
func exifOrientation(jpeg []byte) int {
	const exifMarker, scanMarker = 0xe1, 0xda
	for rest := jpeg[2:]; len(rest) >= 4 && rest[0] == 0xff && rest[1] != scanMarker; {
		if rest[1] == 0xff { // padding
			rest = rest[1:]
			continue
		}
		end := 2 + int(binary.BigEndian.Uint16(rest[2:]))
		if end < 4 || end > len(rest) {
			break
		}
		if tiff, ok := bytes.CutPrefix(rest[4:end], []byte("Exif\x00\x00")); ok && rest[1] == exifMarker {
			return tiffOrientation(tiff)
		}
		rest = rest[end:]
	}
	return 1
}

func tiffOrientation(tiff []byte) int {
	const orientationTag, entryBytes = 0x112, 12
	if len(tiff) < 8 {
		return 1
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := order.Uint32(tiff[4:])
	if directory > uint32(len(tiff)-2) {
		return 1
	}
	entries := tiff[directory+2:]
	for range min(int(order.Uint16(tiff[directory:])), len(entries)/entryBytes) {
		if order.Uint16(entries) == orientationTag {
			return int(order.Uint16(entries[8:]))
		}
		entries = entries[entryBytes:]
	}
	return 1
}

// turnUpright undoes an EXIF orientation.
func turnUpright(from *image.RGBA, orientation int) *image.RGBA {
	if orientation < 2 || orientation > 8 {
		return from
	}
	transposed := orientation >= 5
	mirrorX := orientation%4 >= 2
	mirrorY := orientation == 3 || orientation == 4 || orientation >= 7
	size := from.Rect.Size()
	if transposed {
		size.X, size.Y = size.Y, size.X
	}
	to := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			u, v := x, y
			if mirrorX {
				u = size.X - 1 - x
			}
			if mirrorY {
				v = size.Y - 1 - y
			}
			if transposed {
				u, v = v, u
			}
			to.SetRGBA(x, y, from.RGBAAt(u, v))
		}
	}
	return to
}
