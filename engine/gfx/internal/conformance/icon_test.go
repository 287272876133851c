package conformance

import (
	"image"
	"image/color"
	"strings"
	"testing"
)

// testIcon does not start at the origin, and one of its pixels is half clear.
func testIcon() image.Image {
	icon := image.NewNRGBA(image.Rect(5, 5, 7, 6))
	icon.Set(5, 5, color.NRGBA{R: 0xff, G: 0x80, A: 0xff})
	icon.Set(6, 5, color.NRGBA{B: 0xff, A: 0x80})
	return icon
}

func TestBackendsGiveTheWindowItsIcon(t *testing.T) {
	for _, backend := range backends() {
		t.Run(backend.Name, func(t *testing.T) {
			s := open(t, backend)
			s.Wait("the icon", func() bool {
				property, _ := s.tool("xprop", "-name", "Conformance", "-f", "_NET_WM_ICON", "32x", "_NET_WM_ICON").Output()
				return strings.Contains(string(property), "0x2, 0x1, 0xffff8000, 0x80")
			})
		})
	}
}
