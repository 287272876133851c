package testenv

import "image"

// InkDifference returns the share of the light pixels of two pictures that have none within a pixel in the other,
// once their top left corners meet. It is 1 if either is all dark.
func InkDifference(a, b image.Image) float64 {
	inks, strays := [2]map[image.Point]bool{inkOf(a), inkOf(b)}, 0
	if len(inks[0]) == 0 || len(inks[1]) == 0 {
		return 1
	}
	for i, ink := range inks {
		for p := range ink {
			near := false
			for step := range 9 {
				near = near || inks[1-i][p.Add(image.Pt(step%3-1, step/3-1))]
			}
			if !near {
				strays++
			}
		}
	}
	return float64(strays) / float64(len(inks[0])+len(inks[1]))
}

func inkOf(picture image.Image) map[image.Point]bool {
	var points []image.Point
	bounds := picture.Bounds()
	corner := bounds.Max
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			if red, _, _, _ := picture.At(x, y).RGBA(); red > 0x7fff {
				points, corner = append(points, image.Pt(x, y)), image.Pt(min(corner.X, x), min(corner.Y, y))
			}
		}
	}
	ink := map[image.Point]bool{}
	for _, p := range points {
		ink[p.Sub(corner)] = true
	}
	return ink
}
